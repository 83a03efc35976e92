//! The commands. Each file holds one, with its arguments, its help and what it does.

mod completions;
pub(super) mod edit;
mod explain;
mod export;
mod generate;
mod import;
mod list;
mod man;
mod optimize;
mod picture;
pub(super) mod play;
mod remove;
mod solve;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use super::exit::Exit;
use super::interrupt::Interrupt;

/// In the order in which the help lists them.
#[derive(Debug, Subcommand)]
pub(super) enum Command {
    Solve(solve::Solve),
    Explain(explain::Explain),
    List(list::List),
    Verify(verify::Verify),
    Optimize(optimize::Optimize),
    Generate(generate::Generate),
    Picture(picture::Picture),
    Import(import::Import),
    Remove(remove::Remove),
    Export(export::Export),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    /// `program` is the definition of the whole command line.
    pub(super) fn run(&self, program: clap::Command) -> Result<Exit> {
        let interrupt = Interrupt::watch()?;
        match self {
            Self::Solve(arguments) => solve::run(arguments, interrupt),
            Self::Explain(arguments) => explain::run(arguments, interrupt),
            Self::List(arguments) => list::run(arguments),
            Self::Verify(arguments) => verify::run(arguments),
            Self::Optimize(arguments) => optimize::run(arguments, interrupt),
            Self::Generate(arguments) => generate::run(arguments, interrupt),
            Self::Picture(arguments) => picture::run(arguments, interrupt),
            Self::Import(arguments) => import::run(arguments, &program, interrupt),
            Self::Remove(arguments) => remove::run(arguments),
            Self::Export(arguments) => export::run(arguments),
            Self::Completions(arguments) => completions::run(arguments, program),
            Self::Man(_) => man::run(program),
        }
    }
}
