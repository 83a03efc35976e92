//! Opens a SOURCE, and picks the levels that `--level` names.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, bail};
use clap::Args;

use super::exit::Exit;
use super::output;
use crate::library::{Entry, Home, Library, OpenError, Source};

pub(super) const SOURCE: &str =
    "A level file, a folder, a zip archive, - for standard input, or a pack's name";

/// Some levels of a source.
#[derive(Debug, Args)]
pub(super) struct Levels {
    #[arg(help = SOURCE)]
    pub source: PathBuf,
    /// Only this level or range of levels, counted from 1
    #[arg(long, value_name = "N|A-B", allow_negative_numbers = true)]
    pub level: Option<LevelRange>,
}

/// Level numbers from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LevelRange {
    pub first: usize,
    pub last: usize,
}

impl FromStr for LevelRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Self { first, last }),
            (Ok(_), Ok(_)) => Err("a range goes from the lower number to the higher"),
            _ => Err("give a level's number, such as 7, or a range, such as 1-10"),
        }
    }
}

pub(super) fn library() -> Result<Library> {
    Ok(Library::new(&Home::find()?))
}

/// Opens `path`, and reports the files in it that cannot be read.
pub(super) fn open(path: &Path) -> Result<(Source, Exit)> {
    // A file can be read even where there is no home folder.
    let source = library().unwrap_or_default().open(path)?;
    let exit = report_problems(&source);
    Ok((source, exit))
}

/// Solutions that fit no level cost no level, so they are only a warning.
pub(super) fn report_problems(source: &Source) -> Exit {
    let mut exit = Exit::Success;
    for problem in &source.problems {
        if matches!(problem, OpenError::StraySolutions { .. }) {
            output::warn(problem);
        } else {
            output::complain(problem);
            exit = Exit::BadInput;
        }
    }
    exit
}

/// The levels in `range`, or all of them.
pub(super) fn select(source: &Source, range: Option<LevelRange>) -> Result<Vec<Entry<'_>>> {
    let count = source.levels().count();
    let LevelRange { first, last } = range.unwrap_or(LevelRange { first: 1, last: count });
    match [first, last].into_iter().find(|number| !(1..=count).contains(number)) {
        Some(number) if count == 1 => bail!("there is no level {number}: the only level is 1"),
        Some(number) => bail!("there is no level {number}: the levels are 1 to {count}"),
        None => Ok(source.levels().take(last).skip(first - 1).collect()),
    }
}

/// How a level is called in a line of text: its number, and its title if that says more.
pub(super) struct Name<'a>(pub Entry<'a>);

impl fmt::Display for Name<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Entry { number, level, .. } = self.0;
        write!(formatter, "Level {number}")?;
        if level.title.parse() == Ok(number) {
            Ok(())
        } else {
            write!(formatter, " ({})", level.title)
        }
    }
}
