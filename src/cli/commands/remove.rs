//! `sokoban remove`: takes a pack out of the library.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::selection;

/// Take an imported pack out of your library; your progress in it is kept
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban remove levels")]
pub struct Remove {
    /// The name that `sokoban list` shows
    pack: String,
}

pub fn run(Remove { pack }: &Remove) -> Result<Exit> {
    let name = selection::library()?.remove(pack)?;
    writeln!(io::stdout(), "Removed {name}; your progress in it is kept")?;
    Ok(Exit::Success)
}
