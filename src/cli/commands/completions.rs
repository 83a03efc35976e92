//! `sokoban completions`: a script for a shell, made from the help.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

use crate::cli::exit::Exit;

/// Print a completion script for a shell
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban completions bash > ~/.local/share/bash-completion/completions/sokoban
  sokoban completions fish > ~/.config/fish/completions/sokoban.fish")]
pub struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

pub fn run(&Completions { shell }: &Completions, mut program: clap::Command) -> Result<Exit> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "sokoban", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}
