//! `sokoban import` and `sokoban remove`: packs go into the library, and out of it.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::exit::{Exit, Interrupt};
use crate::cli::{as_mine, backup, output, selection, usage};
use crate::library::Imported;
use crate::words::counted;

/// Copy levels into your library, where every command finds them by name
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban import levels.sok
  sokoban import more-levels.zip
  sokoban import mine.sok --as-mine")]
pub struct Import {
    /// A level file, a folder or an archive
    path: PathBuf,
    /// Also take its solutions and snapshots as your own; none replaces a better one
    #[arg(long)]
    as_mine: bool,
}

pub fn import(arguments: &Import, program: &clap::Command, interrupt: Interrupt) -> Result<Exit> {
    if let Some(backup) = backup::open(&arguments.path) {
        return backup::restore(backup, arguments.as_mine);
    }
    let library = selection::library()?;
    let (source, mut exit) = selection::open(&arguments.path)?;
    ensure!(
        !(arguments.as_mine && source.holds_progress),
        "this is a backup: to take its progress, give the name of the zip file itself"
    );
    for entry in source.levels() {
        if let Err(error) = entry.level.position() {
            output::complain(format_args!("level {}: {error}", entry.number));
            exit = Exit::BadInput;
        }
    }
    // Nothing is printed until all is in, so that a closed pipe cannot stop the import halfway.
    let mut report = String::new();
    for (pack, imported) in source.packs.iter().zip(library.import(&source.packs)) {
        match imported {
            Ok(Imported::Already(name)) => {
                report += &format!("{name} is in your library already\n")
            }
            Ok(Imported::Updated(name)) => {
                report +=
                    &format!("{name} is in your library already, and has gained what was new\n")
            }
            Ok(Imported::New(name)) => {
                if name != pack.name {
                    output::warn(format_args!("other levels have the name {}", pack.name));
                }
                let levels = counted(pack.levels.len(), "level");
                let escape = if usage::is_command(program, &name) { "-- " } else { "" };
                report +=
                    &format!("Imported {levels} as {name}; to play: sokoban {escape}{name}\n");
            }
            Err(error) => {
                output::complain(error);
                exit = Exit::BadInput;
            }
        }
    }
    if arguments.as_mine {
        let (taken, outcome) = as_mine::take(&source, &interrupt.into_cancel())?;
        report += &taken;
        exit.worsen(outcome);
    }
    Ok(exit.after(io::stdout().write_all(report.as_bytes()))?)
}

/// Take an imported pack out of your library; its file and your progress are kept
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban remove levels")]
pub struct Remove {
    /// The name that `sokoban list` shows
    pack: String,
}

pub fn remove(Remove { pack }: &Remove) -> Result<Exit> {
    let (name, place) = selection::library()?.remove(pack)?;
    output::remark(format_args!("Its levels are set aside in {}", place.display()));
    writeln!(io::stdout(), "Removed {name}; your progress in it is kept")?;
    Ok(Exit::Success)
}
