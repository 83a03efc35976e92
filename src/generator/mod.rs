//! Makes new levels. Nothing here knows of terminals or clocks.
//!
//! A level begins as a `plan`: a size, a symmetry and a number of boxes. Rooms in that plan
//! `evolve`. The `judge` builds each room's `table` of all solvable positions, and keeps the start
//! of most `interest`. The winner gets a `trim`. docs/levels.md has the measure and its calibration.
//!
//! A seed gives the same levels everywhere, because all arithmetic is on integers, the random
//! numbers are ChaCha's, and work is counted in positions.

mod difficulty;
mod distances;
mod evolve;
mod grid;
pub(crate) mod interest;
mod judge;
mod likeness;
mod plan;
mod room;
mod squares;
mod table;
mod trim;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::{iter, panic, thread};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

pub use difficulty::{Difficulty, UnknownDifficulty};
pub(crate) use likeness::Likeness;

use crate::rules::{Position, Pushes};
use crate::solver::Cancel;
use judge::{Draft, Judge};
use plan::Plan;

/// A new level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GeneratedLevel {
    /// Its start.
    pub position: Position,
    /// The fewest pushes that solve it, proven by a search of all its solvable positions.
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
    /// The series that `seed` stands for.
    pub const fn new(difficulty: Difficulty, seed: u64) -> Self {
        Self { difficulty, seed }
    }

    /// Makes the level at `index` of the series on this thread; `None` if it was cancelled.
    pub fn level(&self, index: u64, cancel: &Cancel) -> Option<GeneratedLevel> {
        let recipe = self.difficulty.recipe();
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(index);
        loop {
            let plan = Plan::draw(&recipe, &mut random);
            let mut judge = Judge::new(&recipe, &plan);
            let winner = evolve::evolve(&mut judge, recipe.work, &mut random, cancel);
            if cancel.is_cancelled() {
                return None;
            }
            if let Some(draft) = winner.filter(|draft| draft.interest.par.0 >= recipe.least_par) {
                return Some(trim::trim(draft, &mut judge).into());
            }
        }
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

    /// Makes each level on a thread of its own.
    fn side_by_side(&self, indices: Range<u64>, cancel: &Cancel) -> Option<Vec<GeneratedLevel>> {
        thread::scope(|scope| {
            let makers: Vec<_> =
                indices.map(|index| scope.spawn(move || self.level(index, cancel))).collect();
            let made = makers.into_iter().map(|maker| maker.join());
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

impl From<Draft> for GeneratedLevel {
    /// The player starts in the open and off the goals, where it hides nothing.
    fn from(Draft { room, start, interest, .. }: Draft) -> Self {
        let openness = |&square: &squares::Squares| {
            (!square.meets(room.goals), (room.grid.beside(square) & start.region).count())
        };
        let player = start.region.iter().max_by_key(openness).unwrap_or_default();
        Self { position: room.position(start.boxes, player), par: interest.par }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;
    use crate::solver::{Limits, Outcome, solve};

    fn run(difficulty: Difficulty, count: usize, threads: usize) -> Vec<GeneratedLevel> {
        let threads = NonZeroUsize::new(threads).unwrap();
        Generator::new(difficulty, 1).levels(count, threads, &Cancel::new()).collect()
    }

    fn check(level: &GeneratedLevel, difficulty: Difficulty) {
        let (GeneratedLevel { position, par }, recipe) = (level, difficulty.recipe());
        assert!(position.board().width().max(position.board().height()) <= 11, "{level:?}");
        assert!(recipe.boxes.contains(&(position.boxes().len() as u32)), "{level:?}");
        assert!((recipe.least_par..=*recipe.most_par.end()).contains(&par.0), "{level:?}");
        let outcome = solve(position, &Limits { time: None, ..Limits::default() }).outcome;
        assert!(matches!(outcome, Outcome::Optimal(best) if best.pushes() == *par), "{level:?}");
    }

    #[test]
    fn levels_keep_to_their_difficulty_and_the_solver_confirms_their_par() {
        for (difficulty, count) in [(Difficulty::Easy, 30), (Difficulty::Hard, 1)] {
            let levels = run(difficulty, count, 1);
            assert_eq!(levels.len(), count);
            levels.iter().for_each(|level| check(level, difficulty));
        }
        check(&daily_level(20_000, &Cancel::new()).unwrap(), Difficulty::Medium);
    }

    #[test]
    fn threads_do_not_change_a_run() {
        assert_eq!(run(Difficulty::Easy, 5, 1), run(Difficulty::Easy, 5, 2));
    }

    /// Fails on a machine that would make other levels, and after any change to the series.
    #[test]
    fn a_seed_gives_the_same_level_everywhere() {
        let level = Generator::new(Difficulty::Easy, 1).level(0, &Cancel::new()).unwrap();
        let expected = drawn(
            "########
             #@ # ..#
             # $ $  ##
             ## #    #
             -#.$    #
             -########",
        );
        assert_eq!(level.position, expected);
        assert_ne!(Generator::new(Difficulty::Easy, 2).level(0, &Cancel::new()), Some(level));
    }

    #[test]
    fn a_run_passes_over_mirror_images_whatever_its_batch() {
        let series = ["@$.", ".$@", "@\n$\n.", "@$-.", ".-$@", "@$--.", "@$---."]
            .map(|picture| GeneratedLevel { position: drawn(picture), par: Pushes(0) });
        for batch in 1..=4 {
            let make = |at: Range<u64>| Some(series[at.start as usize..at.end as usize].to_vec());
            let run: Vec<_> = distinct(3, batch, make).collect();
            assert_eq!(run, [0, 3, 5].map(|index| series[index].clone()));
        }
    }

    #[test]
    fn cancelling_gives_no_level() {
        let (generator, cancel) = (Generator::new(Difficulty::Hard, 1), Cancel::new());
        cancel.cancel();
        assert_eq!(generator.level(0, &cancel), None);
        assert_eq!(generator.levels(9, NonZeroUsize::MIN, &cancel).count(), 0);
    }
}
