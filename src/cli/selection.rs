//! Opens a SOURCE, and picks the levels that `--level` names.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, bail};

use super::args::{Solutions, Steps};
use super::{Exit, output};
use crate::formats::{Level, MovesError};
use crate::library::{Entry, Home, Library, OpenError, Source};
use crate::rules::{Position, ReplayError, Solution};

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

/// Why moves that claim to be a solution are none.
#[derive(Debug, thiserror::Error)]
pub(super) enum WrongSolution {
    #[error(transparent)]
    Unreadable(#[from] MovesError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

impl Solutions {
    /// The levels to look at. It is an error if none has a solution to look at.
    pub(super) fn select<'a>(&self, source: &'a Source) -> Result<Vec<Entry<'a>>> {
        let entries = select(source, self.levels.level)?;
        if self.moves.is_some() && entries.len() > 1 {
            bail!("--moves is a solution of one level: say which with --level N");
        }
        if entries.iter().all(|entry| self.count(entry.level) == 0) {
            let invalid = entries.iter().filter_map(|entry| entry.level.position().err());
            invalid.for_each(output::complain);
            bail!("there are no stored solutions here: give one with --level N --moves MOVES");
        }
        Ok(entries)
    }

    /// How many solutions [`Self::replay`] gives.
    pub(super) fn count(&self, level: &Level) -> usize {
        match self.moves {
            Some(_) => 1,
            None => level.games.iter().filter(|game| game.is_solution()).count(),
        }
    }

    /// Replays the typed solution, or else each one that `level` stores.
    pub(super) fn replay(
        &self,
        level: &Level,
        start: &Position,
    ) -> impl Iterator<Item = Result<Solution, WrongSolution>> {
        let typed = self.moves.iter().map(|Steps(steps)| Ok(steps.clone()));
        let stored = level.games.iter().filter(|game| game.is_solution() && self.moves.is_none());
        let all = typed.chain(stored.map(|game| game.steps()));
        all.map(|steps| Ok(Solution::replay(start, steps?)?))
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
