//! Opens a SOURCE, and picks the levels that `--level` names.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, anyhow};
use clap::Args;

use super::exit::Exit;
use super::output;
use crate::library::{Entry, Home, Library, OpenError, Source};

pub(super) const SOURCE: &str =
    "A level file, a folder, an archive, - for standard input, a pack's name, or a board";

/// Some levels of a source.
#[derive(Debug, Args)]
pub(super) struct Levels {
    #[arg(help = SOURCE)]
    pub source: PathBuf,
    /// Only these levels, counted from 1: 7, 1-10, 18- or 1,3
    #[arg(long, value_name = "N|A-B", allow_negative_numbers = true)]
    pub level: Option<LevelRanges>,
}

/// The level numbers that `--level` names. Like all arguments they last as long as the process.
#[derive(Clone, Copy, Debug)]
pub(super) struct LevelRanges(&'static [LevelRange]);

/// Level numbers from `first` to `last`, both included, or else to the end.
#[derive(Clone, Copy, Debug)]
struct LevelRange {
    first: usize,
    last: Option<usize>,
}

impl LevelRanges {
    fn contains(self, number: usize) -> bool {
        self.0.iter().any(|range| (range.first..=range.last.unwrap_or(number)).contains(&number))
    }
}

impl FromStr for LevelRanges {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self(text.split(',').map(str::parse).collect::<Result<Vec<_>, _>>()?.leak()))
    }
}

impl FromStr for LevelRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        let last = Some(last.trim()).filter(|last| !last.is_empty()).map(str::parse).transpose();
        match (first.trim().parse(), last) {
            (Ok(first), Ok(last)) if last.is_none_or(|last| first <= last) => {
                Ok(Self { first, last })
            }
            (Ok(_), Ok(_)) => Err("a range goes from the lower number to the higher"),
            _ => Err("give a level's number, such as 7, or several, such as 1-10, 18- or 1,3"),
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

/// The levels in `ranges`, or all of them, each once and in their order.
pub(super) fn select(source: &Source, ranges: Option<LevelRanges>) -> Result<Vec<Entry<'_>>> {
    let Some(ranges) = ranges else { return Ok(source.levels().collect()) };
    for number in ranges.0.iter().flat_map(|range| [Some(range.first), range.last]).flatten() {
        one(source, number)?;
    }
    Ok(source.levels().filter(|entry| ranges.contains(entry.number)).collect())
}

/// The level with this number.
pub(super) fn one(source: &Source, number: usize) -> Result<Entry<'_>> {
    let found = source.levels().find(|entry| entry.number == number);
    found.ok_or_else(|| match source.levels().count() {
        1 => anyhow!("there is no level {number}: the only level is 1"),
        count => anyhow!("there is no level {number}: the levels are 1 to {count}"),
    })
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
