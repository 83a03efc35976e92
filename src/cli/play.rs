//! `sokoban [SOURCE]`: opens the levels, and starts the game.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow};

use super::args::{self, Play};
use super::selection::{self, LevelRange};
use crate::library::{Home, Library, OpenError, Source};
use crate::tui;

pub(super) fn run(Play { source, level }: &Play) -> Result<ExitCode> {
    let home = Home::find()?;
    let source = source.as_deref().map(|path| open(&home, path)).transpose()?;
    if let (Some(source), &Some(number)) = (&source, level) {
        selection::select(source, Some(LevelRange { first: number, last: number }))?;
    }
    tui::run(&home, source, *level).map(ExitCode::from)
}

fn open(home: &Home, path: &Path) -> Result<Source> {
    Library::new(home).open(path).map_err(|error| match (&error, args::mistyped_command(path)) {
        (OpenError::Unknown { nearest: None, .. }, Some(advice)) => anyhow!(advice),
        _ => error.into(),
    })
}
