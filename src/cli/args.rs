//! The one definition of the command line. Help, the man page and completions come from it.

use std::env;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;

use super::selection::LevelRange;
use crate::formats::{MovesError, parse_moves};
use crate::generator::Difficulty;
use crate::rules::Direction;

const SOURCE: &str =
    "A level file, a folder, a zip archive, - for standard input, or a pack's name";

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
  1    a level is unsolvable, or a solution is wrong
  2    bad usage, input that is unreadable or past a limit, or an invalid level
  3    a level got no answer within its limits
  130  stopped by Ctrl-C

Environment:
  SOKOBAN_HOME    one folder for settings, progress and imported packs")]
pub(super) struct Arguments {
    #[command(flatten)]
    pub play: Play,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Prove the fewest pushes of levels, or report the best found within the limits
    #[command(after_help = "\
Examples:
  sokoban solve first-steps --level 1-5
  sokoban solve levels.sok --any --time-limit 10 --format sok > solved.sok
  sokoban solve first-steps --level 1 --after r --format json
  echo '[[\"S\",\"B\",\".\",\"T\"]]' | sokoban solve - --format pushes")]
    Solve(Solve),
    /// Show the packs, or the levels of a source
    #[command(after_help = "\
Examples:
  sokoban list
  sokoban list first-steps --format json")]
    List(List),
    /// Replay solutions, and say where a wrong one fails
    #[command(after_help = "\
Examples:
  sokoban verify solved.sok
  echo '6#|#@-$.#|6#' | sokoban verify - --moves rR")]
    Verify(Verify),
    /// Shorten your solutions; the result is never worse
    #[command(after_help = "\
Examples:
  sokoban optimize solved.sok --format sok > shorter.sok
  echo '6#|#@-$.#|6#' | sokoban optimize - --moves rlrR")]
    Optimize(Optimize),
    /// Make new levels, and print them as a SOK collection
    #[command(after_help = "\
Examples:
  sokoban generate --difficulty easy --count 10 --seed 7 > ten.sok
  sokoban generate | sokoban -")]
    Generate(Generate),
    /// Copy levels into your library, where every command finds them by name
    #[command(after_help = "\
Examples:
  sokoban import levels.sok
  sokoban import more-levels.zip")]
    Import {
        /// A level file, a folder or a zip archive
        path: PathBuf,
    },
    /// Take an imported pack out of your library; your progress in it is kept
    #[command(after_help = "\
Examples:
  sokoban remove levels")]
    Remove {
        /// The name that `sokoban list` shows
        pack: String,
    },
    /// Print the levels that you have solved, with your solutions, as a SOK collection
    #[command(after_help = "\
Examples:
  sokoban export > mine.sok
  sokoban export first-steps")]
    Export {
        /// Only the levels of this file, folder, archive or pack
        source: Option<PathBuf>,
    },
    /// Print a completion script for a shell
    #[command(after_help = "\
Examples:
  sokoban completions bash > ~/.local/share/bash-completion/completions/sokoban
  sokoban completions fish > ~/.config/fish/completions/sokoban.fish")]
    Completions {
        /// The shell that the script is for
        shell: Shell,
    },
    /// Print the manual page
    #[command(after_help = "\
Examples:
  sokoban man | man -l -")]
    Man,
}

#[derive(Debug, Args)]
pub(super) struct Play {
    #[arg(help = SOURCE)]
    pub source: Option<PathBuf>,
    /// The level to open, counted from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub level: Option<usize>,
}

/// Some levels of a source.
#[derive(Debug, Args)]
pub(super) struct Levels {
    #[arg(help = SOURCE)]
    pub source: PathBuf,
    /// Only this level or range of levels, counted from 1
    #[arg(long, value_name = "N|A-B", allow_negative_numbers = true)]
    pub level: Option<LevelRange>,
}

#[derive(Debug, Args)]
pub(super) struct Solve {
    #[command(flatten)]
    pub levels: Levels,
    /// Play these moves (l, u, r, d) first, and solve from there
    #[arg(long, value_name = "MOVES", value_parser = Steps::parse)]
    pub after: Option<Steps>,
    /// Stop at the first solution
    #[arg(long)]
    pub any: bool,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Debug, Args)]
pub(super) struct Optimize {
    #[command(flatten)]
    pub solutions: Solutions,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Debug, Args)]
pub(super) struct Verify {
    #[command(flatten)]
    pub solutions: Solutions,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    pub format: ListFormat,
}

/// The solutions that a source stores, or one that is typed.
#[derive(Debug, Args)]
pub(super) struct Solutions {
    #[command(flatten)]
    pub levels: Levels,
    /// A solution (l, u, r, d) of one level, in place of the stored ones
    #[arg(long, value_parser = Steps::parse)]
    pub moves: Option<Steps>,
}

#[derive(Debug, Args)]
pub(super) struct Search {
    /// Time for each level; may be a fraction
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    pub time_limit: Duration,
    /// Memory for the whole process [default: a quarter of the machine's, at most 4096]
    #[arg(long, value_name = "MIB")]
    pub memory_limit: Option<NonZeroUsize>,
    /// Positions to examine for each level [default: no limit]
    #[arg(long, value_name = "N")]
    pub node_limit: Option<u64>,
    /// Cores to use [default: all]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    pub format: AnswerFormat,
}

#[derive(Debug, Args)]
pub(super) struct List {
    #[arg(help = SOURCE)]
    pub source: Option<PathBuf>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    pub format: ListFormat,
}

#[derive(Debug, Args)]
pub(super) struct Generate {
    /// How hard the levels are
    #[arg(long, default_value = "medium", value_parser = difficulty())]
    pub difficulty: Difficulty,
    /// How many levels to make
    #[arg(long, value_name = "N", default_value = "1")]
    pub count: NonZeroUsize,
    /// The same seed gives the same levels [default: a random one, named in the output]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum AnswerFormat {
    /// For people to read
    #[default]
    Text,
    /// One object a line
    Json,
    /// One line a level: the proven minimum, -1 if there is no solution, or ?
    Pushes,
    /// The levels with their solutions, as a level file
    Sok,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum ListFormat {
    /// For people to read
    #[default]
    Text,
    /// One object a line
    Json,
}

/// Moves as typed: read, but not yet played.
#[derive(Clone, Debug)]
pub(super) struct Steps(pub Vec<Direction>);

impl Steps {
    fn parse(text: &str) -> Result<Self, MovesError> {
        parse_moves(text).map(Self)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    // Longer than anyone waits, and short enough to add to any clock.
    const CENTURY: f64 = 100.0 * 365.0 * 24.0 * 3600.0;
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.min(CENTURY))),
        _ => Err("give a number of seconds, such as 10 or 0.5"),
    }
}

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    let names = Difficulty::ALL.iter().map(|difficulty| difficulty.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Difficulty>())
}

impl Arguments {
    /// Ends the process on bad usage, and after printing help or the version.
    pub(super) fn from_process() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // A mistyped command is taken for a SOURCE, and the error would blame what follows it.
            let first = env::args_os().nth(1).map(PathBuf::from).filter(|_| error.use_stderr());
            match first.as_deref().and_then(mistyped_command) {
                Some(message) => {
                    Self::command().error(ErrorKind::InvalidSubcommand, message).exit()
                }
                None => error.exit(),
            }
        })
    }
}

/// Whether `word`, as the first argument, would name a command and not a SOURCE.
pub(super) fn is_command(word: &str) -> bool {
    word == "help" || Command::has_subcommand(word)
}

/// What to say if `word` is no file, and nearly the name of a command.
pub(super) fn mistyped_command(word: &Path) -> Option<String> {
    let typed = word.to_str().filter(|typed| !typed.starts_with('-') && !word.exists())?;
    let program = Arguments::command();
    let names = program.get_subcommands().map(clap::Command::get_name);
    let (slips, name) = names.map(|name| (strsim::damerau_levenshtein(typed, name), name)).min()?;
    (1..=name.len() / 4)
        .contains(&slips)
        .then(|| format!("there is no command or pack {typed:?}; did you mean `sokoban {name}`?"))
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
