//! `sokoban [SOURCE]` and `sokoban practice`: each opens the levels, and starts the game.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::Args;

use crate::cli::selection::{self, SOURCE};
use crate::cli::usage;
use crate::library::{Home, Library, OpenError, Source};
use crate::tui;

/// Play; the word `play` may be left out
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban play
  sokoban play first-steps --level 5")]
pub struct Play {
    #[arg(help = SOURCE)]
    source: Option<PathBuf>,
    /// The level to open, counted from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    level: Option<usize>,
}

/// Practise the positions in which you went wrong
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban practice")]
pub struct Practice;

pub fn practise() -> Result<ExitCode> {
    tui::run(&Home::find()?, tui::Start::Practice).map(ExitCode::from)
}

pub fn run(Play { source, level }: &Play, program: &clap::Command) -> Result<ExitCode> {
    let home = Home::find()?;
    let source = source.as_deref().map(|path| open(&home, path, program)).transpose()?;
    if let (Some(source), &Some(number)) = (&source, level) {
        selection::one(source, number)?;
    }
    tui::run(&home, tui::Start::Play { source, level: *level }).map(ExitCode::from)
}

fn open(home: &Home, path: &Path, program: &clap::Command) -> Result<Source> {
    Library::new(home).open(path).map_err(|error| {
        match (&error, usage::mistyped_command(program, path)) {
            (OpenError::Unknown { nearest: None, .. }, Some(advice)) => anyhow!(advice),
            _ => error.into(),
        }
    })
}
