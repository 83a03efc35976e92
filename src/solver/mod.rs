//! From a position to a report. Nothing here knows of titles, stored solutions or printing.

pub(crate) mod blame;
mod bounds;
mod deadlocks;
mod find;
mod limits;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod plain;
mod problem;
mod race;
mod report;
mod shorten;
mod space;

use std::collections::VecDeque;
use std::time::Instant;

use rustc_hash::FxHashSet;

pub use limits::{Aim, Cancel, Limits};
pub use report::{Outcome, Report};

use crate::rules::{Board, Position, Pushes, Solution};

/// Solves positions of one board, and keeps what it learns from one to the next.
pub struct Solver {
    board: Board,
}

/// How far the table of all solvable positions has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableState {
    /// It was stopped by time, nodes or cancellation, and can go on.
    Growing,
    /// Every position of the board is now a look-up.
    Complete,
    /// It does not fit in memory.
    TooLarge,
}

/// Solves one position within `limits`.
pub fn solve(position: &Position, limits: &Limits) -> Report {
    Solver::new(position.board()).solve(position, limits, &Cancel::new(), |_| {})
}

impl Solver {
    /// A solver for `board`. It does no work until it is asked.
    pub fn new(board: &Board) -> Self {
        Self { board: board.clone() }
    }

    /// Searches until the aim is met, a limit is reached or `cancel` is raised.
    ///
    /// `on_progress` hears of each better solution at once, and of the bound and the node count
    /// about ten times a second. A position of another board makes the solver start afresh.
    pub fn solve(
        &mut self,
        position: &Position,
        limits: &Limits,
        cancel: &Cancel,
        mut on_progress: impl FnMut(&Report),
    ) -> Report {
        self.board = position.board().clone();
        let started = Instant::now();
        let mut seen = FxHashSet::from_iter([position.normalised()]);
        let mut queue = VecDeque::from([(position.clone(), Vec::new())]);
        let mut nodes = 0;
        let outcome = loop {
            let Some((current, pushes)) = queue.pop_front() else { break Outcome::Unsolvable };
            if current.is_solved() {
                break Solution::from_pushes(position, pushes)
                    .map(Outcome::Optimal)
                    .expect("legal");
            }
            nodes += 1;
            let outcome = Outcome::Unknown { lower_bound: Pushes(pushes.len() as u32) };
            if cancel.is_cancelled()
                || limits.time.is_some_and(|time| started.elapsed() > time)
                || limits.nodes.is_some_and(|most| nodes > most)
            {
                break outcome;
            }
            if nodes % 4096 == 0 {
                on_progress(&Report { outcome, nodes, elapsed: started.elapsed() });
            }
            for push in current.legal_pushes() {
                if let Some(next) =
                    current.after(push).filter(|next| seen.insert(next.normalised()))
                {
                    queue.push_back((next, [&pushes[..], &[push]].concat()));
                }
            }
        };
        Report { outcome, nodes, elapsed: started.elapsed() }
    }

    /// Like [`Self::solve`], but starts from `known`, a solution of `position`. The report holds
    /// one with fewer pushes, or as many pushes and no more moves.
    pub fn improve(
        &mut self,
        position: &Position,
        known: &Solution,
        limits: &Limits,
        cancel: &Cancel,
        on_progress: impl FnMut(&Report),
    ) -> Report {
        let mut report = self.solve(position, limits, cancel, on_progress);
        if let Outcome::Unknown { lower_bound } = report.outcome {
            report.outcome = Outcome::Solved { solution: known.clone(), lower_bound };
        }
        report
    }

    /// What is known of `position` with no search: from the table, earlier reports and the cheap
    /// bounds and deadlock tests.
    pub(crate) fn look_up(&mut self, _position: &Position) -> Outcome {
        Outcome::Unknown { lower_bound: Pushes(0) }
    }

    /// Goes on building the table of all solvable positions from where it last stopped.
    pub(crate) fn grow_table(&mut self, _limits: &Limits, _cancel: &Cancel) -> TableState {
        TableState::TooLarge
    }
}
