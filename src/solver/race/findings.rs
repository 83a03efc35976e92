//! The best solution and the best lower bound so far. When they meet, the minimum is proven.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::rules::{Position, Pushes, Solution, Square};
use crate::solver::Outcome;

pub struct Findings {
    start: Position,
    /// A push changes one box's checkerboard colour, so all solutions are odd or all are even.
    parity: u32,
    best: Mutex<Option<Solution>>,
    /// The pushes of `best`, to be read without the lock.
    upper_bound: AtomicU32,
    lower_bound: AtomicU32,
}

impl Findings {
    /// More pushes than any solution has.
    pub const ENDLESS: Pushes = Pushes(u32::MAX);

    pub(super) fn new(start: &Position) -> Self {
        let colour = |square: &Square| u32::from(square.row + square.column) % 2;
        let parity = start.boxes().iter().chain(start.board().goals()).map(colour).sum::<u32>() % 2;
        Self {
            start: start.clone(),
            parity,
            best: Mutex::new(None),
            upper_bound: AtomicU32::new(Self::ENDLESS.0),
            lower_bound: AtomicU32::new(parity),
        }
    }

    /// The position to solve.
    pub fn start(&self) -> &Position {
        &self.start
    }

    fn lock(&self) -> MutexGuard<'_, Option<Solution>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn best(&self) -> Option<Solution> {
        self.lock().clone()
    }

    pub fn best_pushes(&self) -> Option<Pushes> {
        Some(self.upper_bound()).filter(|&pushes| pushes != Self::ENDLESS)
    }

    /// The pushes to beat: those of the best solution, or [`Self::ENDLESS`].
    pub fn upper_bound(&self) -> Pushes {
        Pushes(self.upper_bound.load(SeqCst))
    }

    pub fn lower_bound(&self) -> Pushes {
        Pushes(self.lower_bound.load(SeqCst))
    }

    pub fn is_proven(&self) -> bool {
        self.lower_bound() >= self.upper_bound()
    }

    /// Whether `solution` was better, by pushes and then by moves, and so was kept.
    pub(super) fn offer(&self, solution: Solution) -> bool {
        let mut best = self.lock();
        let better = best.as_ref().is_none_or(|best| solution.length() < best.length());
        if better {
            self.upper_bound.store(solution.pushes().0, SeqCst);
            *best = Some(solution);
        }
        better
    }

    pub(super) fn raise(&self, bound: Pushes) {
        self.lower_bound.fetch_max(bound.0.saturating_add((bound.0 ^ self.parity) & 1), SeqCst);
    }

    pub fn outcome(&self) -> Outcome {
        // Read before the solution: an endless bound speaks of the solutions offered before it.
        let lower_bound = self.lower_bound();
        match self.best() {
            Some(solution) if lower_bound >= solution.pushes() => Outcome::Optimal(solution),
            Some(solution) => Outcome::Solved { solution, lower_bound },
            None if lower_bound == Self::ENDLESS => Outcome::Unsolvable,
            None => Outcome::Unknown { lower_bound },
        }
    }
}
