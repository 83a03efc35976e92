//! `sokoban export`: the player's solutions, as a level file.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::{output, selection};
use crate::formats::{Level, StoredGame};
use crate::library::Home;
use crate::store::{LevelId, Results, Store};
use crate::words::counted;

/// Print the levels that you have solved, with your solutions, as a SOK collection
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban export > mine.sok
  sokoban export first-steps")]
pub struct Export {
    /// Only the levels of this file, folder, archive or pack
    source: Option<PathBuf>,
}

pub fn run(Export { source }: &Export) -> Result<Exit> {
    // Whatever the store cannot read is missing from the backup.
    let (tell, troubles) = mpsc::channel();
    let store = Store::open(&Home::find()?.data, move |trouble| _ = tell.send(trouble));
    let mut header = String::new();
    let (levels, mut exit): (Vec<Level>, _) = match source {
        None => (store.all_results().iter().map(from_results).collect(), Exit::Success),
        Some(path) => {
            let (source, exit) = selection::open(path)?;
            let solved = source.levels().filter_map(|entry| if_solved(entry.level, &store));
            let levels: Vec<Level> = solved.collect();
            if let ([pack], [_, ..]) = (&source.packs[..], &levels[..]) {
                header = pack.header().to_string();
            }
            (levels, exit)
        }
    };
    for trouble in troubles.try_iter() {
        output::warn(format_args!("the export is incomplete. {trouble}"));
        exit.worsen(Exit::BadInput);
    }
    Ok(exit.after(print(&header, &levels))?)
}

fn print(header: &str, levels: &[Level]) -> io::Result<()> {
    let mut out = output::results();
    write!(out, "{header}")?;
    levels.iter().try_for_each(|level| write!(out, "{level}"))?;
    out.flush()?;
    output::remark(format_args!("Exported {}", counted(levels.len(), "solved level")));
    Ok(())
}

/// Progress holds the board too, so a level outlives its pack.
fn from_results(results: &Results) -> Level {
    let mut level = Level::new(&results.name.title, &results.start);
    level.notes = format!("Pack: {}", results.name.pack);
    level.games = games(results);
    level
}

/// `level` with the player's solutions in place of those that its file stores.
fn if_solved(level: &Level, store: &Store) -> Option<Level> {
    let id = LevelId::of(&level.position().ok()?);
    let results = store.is_solved(id).then(|| store.results(id))??;
    let mut level = level.clone();
    level.games = games(&results);
    Some(level)
}

fn games(results: &Results) -> Vec<StoredGame> {
    let solutions = results.solutions().into_iter();
    solutions.map(|(title, solution)| StoredGame::new(title, solution.moves())).collect()
}
