//! `sokoban export`: the player's solutions as a level file, or a whole backup.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use rustc_hash::FxHashSet;

use crate::cli::exit::Exit;
use crate::cli::saves::{Saves, levels_of};
use crate::cli::{backup, output, selection};
use crate::formats::{Level, StoredGame};
use crate::library::Source;
use crate::rules::Metric;
use crate::store::{LevelId, Record, Store};
use crate::words::counted;

/// Print your solutions as a SOK collection, or back up your packs and progress
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban export > mine.sok
  sokoban export first-steps
  sokoban export --lines > all-my-work.sok
  sokoban export --output backup.zip")]
pub struct Export {
    /// Only the levels of this file, folder, archive or pack
    source: Option<PathBuf>,
    /// Also your lines, bookmarks and games in play, as snapshots
    #[arg(long)]
    lines: bool,
    /// Write a backup of your packs and all progress, which `import --as-mine` restores
    #[arg(short, long, value_name = "FILE.zip")]
    output: Option<PathBuf>,
}

pub fn run(Export { source, lines, output }: &Export) -> Result<Exit> {
    let saves = Saves::open()?;
    // Those that turn up during this export are reported as they do.
    let damaged = saves.store.damaged_files();
    let (source, mut exit) = match source.as_deref().map(selection::open).transpose()? {
        Some((source, exit)) => (Some(source), exit),
        None => (None, Exit::Success),
    };
    let mut printing = Ok(());
    match output {
        Some(path) => exit.worsen(backup::write(path, source.as_ref(), &saves.store)?),
        None => printing = print(source.as_ref(), &saves.store, *lines),
    }
    for file in damaged {
        output::warn(format_args!(
            "the export is incomplete. It lacks what is damaged in {}: mend or delete that file",
            file.display()
        ));
        exit.worsen(Exit::BadInput);
    }
    exit.worsen(saves.close("export"));
    Ok(exit.after(printing)?)
}

fn print(source: Option<&Source>, store: &Store, with_lines: bool) -> io::Result<()> {
    let levels = match source {
        Some(source) => source.levels().map(|entry| entry.level.clone()).collect(),
        None => levels_of(store, |record| with_lines || !record.solutions.is_empty()),
    };
    let mut out = output::results();
    let mut count = 0;
    for level in levels.into_iter().filter_map(|level| with_work(level, store, with_lines)) {
        if let (0, Some([pack])) = (count, source.map(|source| &source.packs[..])) {
            write!(out, "{}", pack.header())?;
        }
        write!(out, "{level}")?;
        count += 1;
    }
    out.flush()?;
    let noun = if with_lines { "level" } else { "solved level" };
    output::remark(format_args!("Exported {}", counted(count, noun)));
    Ok(())
}

/// `level` with the player's games in place of those that its file stores, if there are any.
fn with_work(mut level: Level, store: &Store, with_lines: bool) -> Option<Level> {
    let start = level.position().ok()?;
    let record = store.record(LevelId::of(&start))?;
    level.games = solutions(&record);
    level.reverse_games.clear();
    if with_lines {
        level.games.extend(store.resume(&start).snapshots());
    }
    // Stars rest on the par.
    if let Some(par) = record.par.filter(|_| level.field("Par").is_none()) {
        level.notes = format!("{}\nPar: {par}", level.notes).trim_start().to_owned();
    }
    (!level.games.is_empty()).then_some(level)
}

/// The best come first, under titles that say so.
fn solutions(record: &Record) -> Vec<StoredGame> {
    let mut ordered = Vec::new();
    for helped in [false, true] {
        let [by_pushes, by_moves] = [Metric::Pushes, Metric::Moves]
            .map(|metric| record.best_among(helped, metric).map(|best| (best, Some(metric))));
        if by_pushes.map(|(best, _)| best) != by_moves.map(|(best, _)| best) {
            ordered.extend(by_pushes.into_iter().chain(by_moves));
        } else {
            ordered.extend(by_pushes.map(|(best, _)| (best, None)));
        }
    }
    ordered.extend(record.solutions.iter().map(|saved| (saved, None)));
    let mut seen = FxHashSet::default();
    ordered.retain(|(saved, _)| seen.insert(saved.key()));
    ordered.into_iter().map(|(saved, best_by)| saved.to_stored(best_by)).collect()
}
