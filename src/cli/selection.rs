//! Opens a SOURCE, and picks the levels that `--level` names.

use std::fmt;
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::Args;

use super::exit::Exit;
use super::{output, usage};
use crate::library::{Entry, Home, Library, Source};

pub(super) const SOURCE: &str =
    "A level file, a folder, an archive, - for standard input, a pack's name, or a board";

/// The flag that picks some levels of a source.
#[derive(Debug, Args)]
pub(super) struct Levels {
    /// Only these levels, counted from 1: 7, 1-10, 18- or 1,3
    #[arg(long, value_name = "N|A-B", value_delimiter = ',', value_parser = level_range)]
    #[arg(allow_negative_numbers = true, requires = "source")]
    level: Vec<(usize, Option<usize>)>,
}

impl Levels {
    /// The levels that are named, or all of them, each once and in their order.
    pub(super) fn select<'a>(&self, source: &'a Source) -> Result<Vec<Entry<'a>>> {
        for number in self.level.iter().flat_map(|&(first, last)| [Some(first), last]).flatten() {
            one(source, number)?;
        }
        let is_named = |&Entry { number, .. }: &Entry| {
            self.level
                .iter()
                .any(|&(first, last)| (first..=last.unwrap_or(number)).contains(&number))
        };
        Ok(source.levels().filter(|entry| self.level.is_empty() || is_named(entry)).collect())
    }
}

fn level_range(text: &str) -> Result<(usize, Option<usize>), &'static str> {
    match usage::range(text) {
        Some((first, Some(last))) if first > last => {
            Err("a range goes from the lower number to the higher")
        }
        range => {
            range.ok_or("give a level's number, such as 7, or several, such as 1-10, 18- or 1,3")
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
        if problem.is_about_solutions() {
            output::warn(problem);
        } else {
            output::complain(problem);
            exit = Exit::BadInput;
        }
    }
    exit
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
