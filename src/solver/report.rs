//! What a search has found out.

use std::time::Duration;

use super::limits::StopCause;
use crate::rules::{Metric, Pushes, Solution};

/// What a search knows, at its end or so far, and what that cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What is known about the position.
    pub outcome: Outcome,
    /// Positions examined.
    pub nodes: u64,
    /// Time on the clock.
    pub elapsed: Duration,
    /// What stopped the search short of its aim; `None` if it met the aim, or is still going on.
    pub stopped_by: Option<StopCause>,
    pub(crate) bounds: Bounds,
}

/// What every solution is proven to need at least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    /// It is `None` if there is no solution.
    pub pushes: Option<u32>,
    pub moves: u32,
}

impl Bounds {
    fn of(self, metric: Metric) -> Option<u32> {
        match metric {
            Metric::Pushes => self.pushes,
            Metric::Moves => Some(self.pushes?.max(self.moves)),
        }
    }
}

impl Report {
    /// The report of a position whose `shortest` solution, or that there is none, was proven before.
    pub(crate) fn proven(shortest: Option<Solution>) -> Self {
        let bounds = Bounds { pushes: shortest.as_ref().map(|it| it.pushes().0), moves: 0 };
        let outcome = Outcome::new(shortest, bounds, Metric::Pushes);
        Self { outcome, nodes: 0, elapsed: Duration::ZERO, stopped_by: None, bounds }
    }

    /// The moves or the pushes that every solution needs at least; `None` if there is no solution.
    pub fn lower_bound(&self, metric: Metric) -> Option<u32> {
        self.bounds.of(metric)
    }

    /// Whether the answer is final by `metric`: no solution beats this one, or there is none.
    pub fn is_proven(&self, metric: Metric) -> bool {
        let count = self.outcome.solution().map(|solution| solution.metrics().count(metric));
        count == self.lower_bound(metric)
    }

    /// The report of both searches together. This one set out from the solution of `earlier`.
    pub(crate) fn joined_with(self, earlier: &Self, metric: Metric) -> Self {
        let both = self.bounds.pushes.zip(earlier.bounds.pushes);
        let bounds = Bounds {
            pushes: both.map(|(one, other)| one.max(other)),
            moves: self.bounds.moves.max(earlier.bounds.moves),
        };
        Self {
            outcome: Outcome::new(self.outcome.solution().cloned(), bounds, metric),
            nodes: self.nodes + earlier.nodes,
            elapsed: self.elapsed + earlier.elapsed,
            stopped_by: self.stopped_by,
            bounds,
        }
    }
}

/// What is known about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It is proven that no solution has fewer pushes than this one or, if the aim was
    /// [`FewestMoves`](crate::Aim::FewestMoves), fewer moves.
    Optimal(Solution),
    /// There is a solution, and perhaps a shorter one.
    Solved {
        /// The shortest solution found.
        solution: Solution,
        /// No solution has fewer pushes than this.
        lower_bound: Pushes,
    },
    /// It is proven that there is no solution.
    Unsolvable,
    /// No solution was found within the limits.
    Unknown {
        /// No solution has fewer pushes than this.
        lower_bound: Pushes,
    },
}

impl Outcome {
    /// What the `best` solution found and the `bounds` come to, where `metric` ranks solutions.
    pub(crate) fn new(best: Option<Solution>, bounds: Bounds, metric: Metric) -> Self {
        let is_minimum =
            |solution: &Solution| bounds.of(metric) >= Some(solution.metrics().count(metric));
        match (best, bounds.pushes.map(Pushes)) {
            (_, None) => Self::Unsolvable,
            (Some(solution), _) if is_minimum(&solution) => Self::Optimal(solution),
            (Some(solution), Some(lower_bound)) => Self::Solved { solution, lower_bound },
            (None, Some(lower_bound)) => Self::Unknown { lower_bound },
        }
    }

    /// The shortest solution found.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Optimal(solution) | Self::Solved { solution, .. } => Some(solution),
            Self::Unsolvable | Self::Unknown { .. } => None,
        }
    }
}
