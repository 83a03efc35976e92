//! Tells a command from a SOURCE, and a mistyped command from both.

use std::env;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;

/// A mistyped command is taken for a SOURCE, and `error` would blame what follows it.
pub(super) fn clarified(mut program: clap::Command, error: clap::Error) -> clap::Error {
    let first = env::args_os().nth(1).map(PathBuf::from).filter(|_| error.use_stderr());
    match first.and_then(|word| mistyped_command(&program, &word)) {
        Some(message) => program.error(ErrorKind::InvalidSubcommand, message),
        None => error,
    }
}

/// Whether `word`, as the first argument, would name a command and not a SOURCE.
pub(super) fn is_command(program: &clap::Command, word: &str) -> bool {
    word == "help" || program.find_subcommand(word).is_some()
}

/// What to say if `word` is no file, and nearly the name of a command.
pub(super) fn mistyped_command(program: &clap::Command, word: &Path) -> Option<String> {
    let typed = word.to_str().filter(|typed| !typed.starts_with('-') && !word.exists())?;
    let names = program.get_subcommands().map(clap::Command::get_name);
    let (slips, name) = names.map(|name| (strsim::damerau_levenshtein(typed, name), name)).min()?;
    (1..=name.len() / 4)
        .contains(&slips)
        .then(|| format!("there is no command or pack {typed:?}; did you mean `sokoban {name}`?"))
}
