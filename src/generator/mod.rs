//! Makes new levels. Nothing here knows of terminals or clocks.
//!
//! Each style lets designs `evolve`, and judges them by a measure of its own. `rooms`, `maze` and
//! `pattern` read theirs off a `table` of all solvable positions; a `depot` has too many.
//! docs/levels.md has the measures.
//!
//! One level takes thousands of designs, each with other walls. So they are not boards for the
//! solver, which prepares each board at length, but a `room` of a few 128-bit `squares`. That is why
//! flood fill, distances and macro moves have a small form of their own here.
//!
//! A seed gives the same levels everywhere, because all arithmetic is on integers, the random
//! numbers are ChaCha's, and work is counted in positions.

mod canvas;
mod chance;
mod depot;
mod difficulty;
mod distances;
mod evolve;
mod finalist;
mod grid;
pub(crate) mod interest;
mod likeness;
mod maze;
mod pattern;
mod room;
mod rooms;
mod squares;
mod style;
mod table;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::{iter, panic, thread};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

pub use difficulty::{Difficulty, UnknownDifficulty};
pub(crate) use likeness::Likeness;
pub use style::{Style, UnknownStyle};

use crate::rules::{Position, Pushes};
use crate::solver::Cancel;
use finalist::Finalist;

/// A new level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GeneratedLevel {
    /// Its start.
    pub position: Position,
    /// The fewest pushes that solve it, which are proven.
    pub par: Pushes,
}

/// An endless series of levels. It is the same on every machine, but may change with a release.
///
/// ```
/// use sokoban::{Cancel, Difficulty, Generator, Pushes};
///
/// let level = Generator::new(Difficulty::Easy, 7).level(0, &Cancel::new()).unwrap();
/// assert!(level.par >= Pushes(10));
/// println!("{}", level.position);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generator {
    style: Style,
    difficulty: Difficulty,
    seed: u64,
}

/// The level of the day that is `day` days after 1970-01-01; `None` if it was cancelled.
///
/// It is the same on every machine, but may change with a release.
pub fn daily_level(day: u64, cancel: &Cancel) -> Option<GeneratedLevel> {
    const SEED: u64 = u64::from_be_bytes(*b"everyday");
    Generator::new(Difficulty::Medium, SEED).level(day, cancel)
}

impl Generator {
    /// The series that `seed` stands for, in the default style.
    pub const fn new(difficulty: Difficulty, seed: u64) -> Self {
        Self { style: Style::Rooms, difficulty, seed }
    }

    /// The series of the same difficulty and seed in `style`.
    ///
    /// ```
    /// use sokoban::{Cancel, Difficulty, Generator, Style};
    ///
    /// let mazes = Generator::new(Difficulty::Easy, 7).with_style(Style::Maze);
    /// assert_eq!(mazes.level(0, &Cancel::new()).unwrap().position.boxes().len(), 1);
    /// ```
    #[must_use]
    pub const fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Makes the level at `index` of the series on this thread; `None` if it was cancelled.
    pub fn level(&self, index: u64, cancel: &Cancel) -> Option<GeneratedLevel> {
        let random = &mut ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(index);
        let attempt = match self.style {
            Style::Rooms => {
                let (position, par) = rooms::make(self.difficulty, random, cancel)?;
                return Some(GeneratedLevel { position, par });
            }
            Style::Maze => maze::attempt,
            Style::Pattern => pattern::attempt,
            Style::Depot => depot::attempt,
        };
        // The plan of one box is a single step, which leaves nothing to choose by.
        let finalists = if self.style == Style::Maze { 1 } else { 2 };
        let Finalist { position, par, .. } =
            finalist::best(finalists, || attempt(self.difficulty, random, cancel), cancel)?;
        Some(GeneratedLevel { position, par })
    }

    /// The first `count` levels of the series, passing over any that is an earlier one rotated or
    /// reflected. `threads` changes only how soon they come. Cancelling ends them early.
    pub fn levels(
        &self,
        count: usize,
        threads: NonZeroUsize,
        cancel: &Cancel,
    ) -> impl Iterator<Item = GeneratedLevel> + use<> {
        let (generator, cancel) = (*self, cancel.clone());
        let threads = threads.min(thread::available_parallelism().unwrap_or(threads)).get();
        distinct(count, threads, move |indices| generator.side_by_side(indices, &cancel))
    }

    /// Makes each level on a thread of its own, or on this one if the system gives no more.
    fn side_by_side(&self, indices: Range<u64>, cancel: &Cancel) -> Option<Vec<GeneratedLevel>> {
        thread::scope(|scope| {
            let makers = Vec::from_iter(indices.map(|index| {
                let make = move || self.level(index, cancel);
                thread::Builder::new().spawn_scoped(scope, make).map_err(|_| make)
            }));
            let made = makers.into_iter().map(|maker| match maker {
                Ok(thread) => thread.join(),
                Err(make) => Ok(make()),
            });
            made.map(|level| level.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect()
        })
    }
}

/// The first `count` unlike levels of the series that `make` gives, asking for `batch` at a time.
fn distinct(
    count: usize,
    batch: usize,
    mut make: impl FnMut(Range<u64>) -> Option<Vec<GeneratedLevel>>,
) -> impl Iterator<Item = GeneratedLevel> {
    let (mut seen, mut ready, mut next) = (FxHashSet::default(), VecDeque::new(), 0);
    iter::from_fn(move || {
        while ready.is_empty() && seen.len() < count {
            let indices = next..next + batch.min(count - seen.len()) as u64;
            next = indices.end;
            let levels = make(indices)?.into_iter();
            ready.extend(levels.filter(|level| seen.insert(Likeness::of(level.position.board()))));
        }
        ready.pop_front()
    })
}

#[cfg(test)]
mod tests;
