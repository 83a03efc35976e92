//! `sokoban export`: the player's solutions, as a level file.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::mine::Mine;
use crate::cli::{output, selection};
use crate::formats::{Level, StoredGame};
use crate::game::title;
use crate::store::{LevelId, LevelName, Store};
use crate::words::counted;

/// Print the levels that you have solved, with your solutions, as a SOK collection
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban export > mine.sok
  sokoban export first-steps
  sokoban export --lines > all-my-work.sok")]
pub struct Export {
    /// Only the levels of this file, folder, archive or pack
    source: Option<PathBuf>,
    /// Also your lines, bookmarks and games in play, as snapshots
    #[arg(long)]
    lines: bool,
}

pub fn run(Export { source, lines }: &Export) -> Result<Exit> {
    let (mine, mut header) = (Mine::open()?, String::new());
    let with_work = |level| with_work(level, &mine.store, *lines);
    let (levels, mut exit): (Vec<Level>, _) = match source {
        None => {
            let levels = from_progress(&mine.store, *lines).into_iter();
            (levels.filter_map(with_work).collect(), Exit::Success)
        }
        Some(path) => {
            let (source, exit) = selection::open(path)?;
            let levels = source.levels().map(|entry| entry.level.clone());
            let levels: Vec<Level> = levels.filter_map(with_work).collect();
            if let ([pack], [_, ..]) = (&source.packs[..], &levels[..]) {
                header = pack.header().to_string();
            }
            (levels, exit)
        }
    };
    exit.worsen(mine.close("export"));
    Ok(exit.after(print(&header, &levels, if *lines { "level" } else { "solved level" }))?)
}

fn print(header: &str, levels: &[Level], noun: &str) -> io::Result<()> {
    let mut out = output::results();
    write!(out, "{header}")?;
    levels.iter().try_for_each(|level| write!(out, "{level}"))?;
    out.flush()?;
    output::remark(format_args!("Exported {}", counted(levels.len(), noun)));
    Ok(())
}

/// The solved levels, and after them those that are only begun. Progress holds the board too, so
/// a level outlives its pack.
fn from_progress(store: &Store, with_begun: bool) -> Vec<Level> {
    let solved = store.all_results().into_iter().map(|results| (results.start, results.name));
    let played = if with_begun { store.played() } else { Vec::new() };
    let begun = played.into_iter().filter(|(start, _)| !store.is_solved(LevelId::of(start)));
    let level = |(start, LevelName { pack, title })| {
        let mut level = Level::new(title, &start);
        level.notes = if pack.is_empty() { pack } else { format!("Pack: {pack}") };
        level
    };
    solved.chain(begun).map(level).collect()
}

/// `level` with the player's games in place of those that its file stores, if there are any.
fn with_work(mut level: Level, store: &Store, with_lines: bool) -> Option<Level> {
    let start = level.position().ok()?;
    let id = LevelId::of(&start);
    level.games = if store.is_solved(id) { solutions(id, store) } else { Vec::new() };
    level.reverse_games.clear();
    if with_lines {
        level.games.extend(store.resume(&start).snapshots());
    }
    if level.games.is_empty() {
        return None;
    }
    // Stars rest on it.
    if let Some(par) = store.summary(id).par.filter(|_| level.field("Par").is_none()) {
        level.notes = format!("{}\nPar: {par}", level.notes).trim_start().to_owned();
    }
    Some(level)
}

/// The best first, under titles that say so.
fn solutions(id: LevelId, store: &Store) -> Vec<StoredGame> {
    let Some(results) = store.results(id) else { return Vec::new() };
    let bests = results.solutions().into_iter().map(|(title, it)| (title.to_owned(), it.clone()));
    let others =
        store.solutions(id).into_iter().filter(|it| results.reached().all(|best| best != *it));
    let others = others.map(|it| (title("Solution", it.helped), it.solution));
    bests.chain(others).map(|(title, solution)| StoredGame::new(title, solution.moves())).collect()
}
