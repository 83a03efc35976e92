//! The commands. A file holds the arguments of one or two, their help and what they do.

mod analyze;
pub(super) mod edit;
mod explain;
mod export;
mod generate;
mod import;
mod list;
mod manual;
mod optimize;
mod picture;
pub(super) mod play;
mod solve;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use super::exit::{Exit, Interrupt};

/// In the order in which the help lists them.
#[derive(Debug, Subcommand)]
pub(super) enum Command {
    Solve(solve::Solve),
    Analyze(analyze::Analyze),
    Explain(explain::Explain),
    List(list::List),
    Verify(verify::Verify),
    Optimize(optimize::Optimize),
    Generate(generate::Generate),
    Picture(picture::Picture),
    Import(import::Import),
    Remove(import::Remove),
    Export(export::Export),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    /// `program` is the definition of the whole command line.
    pub(super) fn run(&self, program: clap::Command) -> Result<Exit> {
        let interrupt = Interrupt::watch()?;
        match self {
            Self::Solve(arguments) => solve::run(arguments, interrupt),
            Self::Analyze(arguments) => analyze::run(arguments, interrupt),
            Self::Explain(arguments) => explain::run(arguments, interrupt),
            Self::List(arguments) => list::run(arguments),
            Self::Verify(arguments) => verify::run(arguments),
            Self::Optimize(arguments) => optimize::run(arguments, interrupt),
            Self::Generate(arguments) => generate::run(arguments, interrupt),
            Self::Picture(arguments) => picture::run(arguments, interrupt),
            Self::Import(arguments) => import::import(arguments, &program, interrupt),
            Self::Remove(arguments) => import::remove(arguments),
            Self::Export(arguments) => export::run(arguments),
            Self::Completions(arguments) => manual::completions(arguments, program),
            Self::Man(_) => manual::man(program),
        }
    }
}
