//! The command line: arguments, output and exit codes.
//!
//! Help, the man page and completions all come from the one definition of the arguments. A new
//! command is a file in `commands`, and its lines in `commands/mod.rs`.

mod analysis;
mod answer;
mod as_mine;
mod backup;
mod batch;
mod commands;
mod exit;
mod limits;
mod output;
mod proofs;
mod requests;
mod saves;
mod search;
mod selection;
mod solutions;
mod usage;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::commands::Command;
use self::commands::edit::{self, Edit};
use self::commands::play::{self, Play, Practice};
use self::exit::Exit;
pub use self::requests::check_any_requests;

/// Play Sokoban in the terminal, with a solver that knows the fewest pushes from any position
#[derive(Debug, Parser)]
#[command(name = "sokoban", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "\
Examples:
  sokoban                          go on where you left off
  sokoban first-steps --level 5    play a level of a pack
  sokoban levels.sok               play a file
  sokoban solve first-steps        prove the fewest pushes of each level

Exit codes:
  0    all is well
  1    a level is unsolvable, or a solution or a proof is wrong
  2    bad usage, input that is unreadable or past a limit, or an invalid level
  3    a level got no answer within its limits
  130  stopped by Ctrl-C

Environment:
  SOKOBAN_HOME    one folder for settings, progress and imported packs")]
struct Arguments {
    #[command(flatten)]
    play: Play,
    #[command(subcommand)]
    command: Option<TopCommand>,
}

/// The game stands apart from the other commands, since it has its own signals and exit codes.
#[derive(Debug, Subcommand)]
enum TopCommand {
    Play(Play),
    Practice(Practice),
    Edit(Edit),
    #[command(flatten)]
    Other(Box<Command>),
}

/// Runs the program on the arguments of this process. It is public only for `main`.
pub fn run() -> ExitCode {
    let program = Arguments::command().mut_subcommands(|command| command.mut_args(in_any_case));
    let matches = program.clone().try_get_matches();
    let arguments = match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => arguments,
        Err(error) => usage::clarified(program, error).exit(),
    };
    let result = match arguments.command.unwrap_or(TopCommand::Play(arguments.play)) {
        TopCommand::Play(arguments) => play::run(&arguments, &program),
        TopCommand::Practice(_) => play::practise(),
        TopCommand::Edit(arguments) => edit::run(&arguments),
        TopCommand::Other(command) => command.run(program).map(ExitCode::from),
    };
    result.unwrap_or_else(|error| {
        // A command that may have more to say than this keeps its code by `Exit::after`.
        if error.downcast_ref::<io::Error>().is_some_and(exit::is_closed_pipe) {
            return Exit::Success.into();
        }
        output::complain(format_args!("{error:#}"));
        Exit::BadInput.into()
    })
}

/// `--format JSON` is `--format json`, and so for every choice among names.
fn in_any_case(argument: clap::Arg) -> clap::Arg {
    let takes_values = argument.get_action().takes_values();
    argument.ignore_case(takes_values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_is_sound_and_every_command_has_examples() {
        Arguments::command().debug_assert();
        for command in Arguments::command().get_subcommands() {
            let examples = command.get_after_help().unwrap().to_string();
            assert!(examples.contains(&format!("sokoban {}", command.get_name())), "{examples}");
        }
    }
}
