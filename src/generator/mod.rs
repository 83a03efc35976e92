//! Makes new levels. Nothing here knows of terminals or clocks.
//!
//! Each style lets designs `evolve`, and judges them by a measure of its own. `rooms`, `maze` and
//! `pattern` read theirs off a `table` of all solvable positions; a `depot` has too many.
//! docs/levels.md has the measures.
//!
//! One level takes thousands of designs, each with other walls. So they are not boards for the
//! solver, which prepares each board at length, but a `room` of a few 128-bit sets of squares. That is why
//! flood fill, distances and macro moves have a small form of their own here.
//!
//! A seed gives the same levels everywhere, because all arithmetic is on integers, the random
//! numbers are ChaCha's, and work is counted in positions.

mod canvas;
mod constraints;
mod depot;
mod evolve;
mod finalist;
mod grid;
pub(crate) mod interest;
mod kind;
mod maze;
mod pattern;
mod room;
mod rooms;
mod table;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::{iter, panic, thread};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

pub use constraints::{ConstraintError, Constraints};
pub use kind::{Difficulty, Style, UnknownDifficulty, UnknownStyle};

use crate::rules::{Position, Pushes};
use crate::solver::Cancel;
use finalist::Finalist;

/// A run ends once this many levels in a row could not be made, or were an earlier one again.
const MOST_FAILURES: usize = 3;
const MOST_REPEATS: usize = 200;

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
    constraints: Constraints,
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
        let constraints = Constraints { size: None, boxes: None, par: None };
        Self { style: Style::Rooms, difficulty, seed, constraints }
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

    /// The series whose levels keep to `constraints`. Choose the style first.
    ///
    /// ```
    /// use sokoban::{Cancel, Constraints, Difficulty, Generator, Pushes};
    ///
    /// let mut constraints = Constraints::default();
    /// constraints.boxes = Some(2);
    /// constraints.par = Some((8, 8));
    /// let generator = Generator::new(Difficulty::Easy, 7).with_constraints(constraints)?;
    /// assert_eq!(generator.level(0, &Cancel::new()).unwrap().par, Pushes(8));
    /// # Ok::<(), sokoban::ConstraintError>(())
    /// ```
    pub fn with_constraints(self, constraints: Constraints) -> Result<Self, ConstraintError> {
        constraints.check(self.style)?;
        Ok(Self { constraints, ..self })
    }

    /// Makes the level at `index` of the series on this thread. It gives `None` if it was
    /// cancelled, or if a few attempts found no level that keeps to the constraints.
    pub fn level(&self, index: u64, cancel: &Cancel) -> Option<GeneratedLevel> {
        self.constraints.check(self.style).ok()?;
        let random = &mut ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(index);
        // The plan of one box is a single step, which leaves nothing to choose by, and a room was
        // chosen among hundreds of starts.
        let (make, finalists): (fn(_, _, &mut _, &_) -> _, _) = match self.style {
            Style::Rooms => (rooms::make, 1),
            Style::Maze => (maze::make, 1),
            Style::Pattern => (pattern::make, 2),
            Style::Depot => (depot::make, 2),
        };
        let attempts = self.constraints.attempts().take_while(|_| !cancel.is_cancelled());
        let made = attempts.filter_map(|attempt| make(self.difficulty, attempt, random, cancel));
        let Finalist { position, par, .. } = finalist::best(made.take(finalists))?;
        (!cancel.is_cancelled()).then_some(GeneratedLevel { position, par })
    }

    /// The first `count` levels of the series, passing over any that is an earlier one rotated or
    /// reflected. `threads` changes only how soon they come. They end early on cancelling, or when
    /// no new level is found that keeps to the constraints.
    pub fn levels(
        &self,
        count: usize,
        threads: NonZeroUsize,
        cancel: &Cancel,
    ) -> impl Iterator<Item = GeneratedLevel> + use<> {
        let generator = *self;
        let cancel = cancel.clone();
        let threads = threads.min(thread::available_parallelism().unwrap_or(threads)).get();
        distinct(count, threads, move |indices| generator.side_by_side(indices, &cancel))
    }

    /// Makes each level on a thread of its own, or on this one if the system gives no more.
    fn side_by_side(&self, indices: Range<u64>, cancel: &Cancel) -> Vec<Option<GeneratedLevel>> {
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
    mut make: impl FnMut(Range<u64>) -> Vec<Option<GeneratedLevel>>,
) -> impl Iterator<Item = GeneratedLevel> {
    let mut seen = FxHashSet::default();
    let mut ready = VecDeque::new();
    let mut next = 0;
    let levels = iter::from_fn(move || {
        // If not even the first level can be made, the caller should hear of it soon.
        let mut failures_left = if seen.is_empty() { 1 } else { MOST_FAILURES };
        let mut repeats_left = MOST_REPEATS;
        while failures_left > 0 && repeats_left > 0 {
            if ready.is_empty() {
                let indices = next..next + batch.min(count - seen.len()) as u64;
                next = indices.end;
                ready.extend(make(indices));
            }
            match ready.pop_front()? {
                // A second start in the same room feels like the same level.
                Some(level) if seen.insert(level.position.board().shape()) => return Some(level),
                Some(_) => repeats_left -= 1,
                None => failures_left -= 1,
            }
        }
        None
    });
    levels.fuse().take(count)
}

#[cfg(test)]
mod tests;
