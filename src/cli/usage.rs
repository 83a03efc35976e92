//! Reads the values that several flags take, and tells a command from a SOURCE and from a slip.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;

use super::output;

/// Reads one of `all` by its `name`.
pub(super) fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).map(move |word| {
        *all.iter().find(|&&it| name(it).eq_ignore_ascii_case(&word)).expect("clap has checked it")
    })
}

/// The ends of `7`, `1-10` or `18-`.
pub(super) fn range<T: FromStr>(text: &str) -> Option<(T, Option<T>)> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let last = Some(last.trim()).filter(|last| !last.is_empty()).map(str::parse).transpose();
    first.trim().parse().ok().zip(last.ok())
}

/// A mistyped command is taken for a SOURCE, and `error` would blame what follows it.
pub(super) fn clarified(mut program: clap::Command, error: clap::Error) -> clap::Error {
    let first = env::args_os().nth(1).map(PathBuf::from).filter(|_| error.use_stderr());
    let has_escape = |word: OsString| word.to_string_lossy().contains(char::is_control);
    match first.and_then(|word| mistyped_command(&program, &word)) {
        Some(message) => program.error(ErrorKind::InvalidSubcommand, message),
        // Clap quotes a bad argument as it is, with any escapes in it.
        None if error.use_stderr() && env::args_os().any(has_escape) => {
            let message = output::harmless(&error.to_string());
            clap::Error::raw(error.kind(), message.trim_start_matches("error: "))
        }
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
