//! The command line: arguments, output and exit codes.

mod answer;
mod args;
mod batch;
mod exit;
mod export;
mod generate;
mod interrupt;
mod list;
mod manual;
mod output;
mod packs;
mod play;
mod progress;
mod selection;
mod solve;
mod verify;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use self::args::{Arguments, Command};
use self::exit::Exit;
use self::interrupt::Interrupt;

/// Runs the program on the arguments of this process. It is public only for `main`.
pub fn run() -> ExitCode {
    let arguments = Arguments::from_process();
    let result = match arguments.command {
        None => play::run(&arguments.play),
        Some(command) => run_command(command).map(ExitCode::from),
    };
    result.unwrap_or_else(|error| {
        if error
            .downcast_ref()
            .is_some_and(|error: &io::Error| error.kind() == ErrorKind::BrokenPipe)
        {
            return Exit::Success.into();
        }
        output::complain(format_args!("{error:#}"));
        Exit::BadInput.into()
    })
}

fn run_command(command: Command) -> anyhow::Result<Exit> {
    let interrupt = Interrupt::watch()?;
    match command {
        Command::Solve(arguments) => solve::solve(&arguments, interrupt),
        Command::Optimize(arguments) => solve::optimize(&arguments, interrupt),
        Command::List(arguments) => list::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments, interrupt),
        Command::Import { path } => packs::import(&path),
        Command::Remove { pack } => packs::remove(&pack),
        Command::Export { source } => export::run(source.as_deref()),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
    }
}
