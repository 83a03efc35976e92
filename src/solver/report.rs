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
    /// No solution has fewer moves than this.
    pub(crate) least_moves: u32,
}

impl Report {
    /// The moves or the pushes that every solution needs at least; `None` if there is no solution.
    pub fn lower_bound(&self, metric: Metric) -> Option<u32> {
        let Pushes(pushes) = self.outcome.lower_bound()?;
        Some(match metric {
            Metric::Pushes => pushes,
            Metric::Moves => pushes.max(self.least_moves),
        })
    }

    /// Whether the answer is final by `metric`: no solution beats this one, or there is none.
    pub fn is_proven(&self, metric: Metric) -> bool {
        let count = self.outcome.solution().map(|solution| solution.metrics().count(metric));
        count == self.lower_bound(metric)
    }
}

/// What is known about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It is proven that no solution has fewer pushes than this one.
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
    /// The shortest solution found.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Optimal(solution) | Self::Solved { solution, .. } => Some(solution),
            Self::Unsolvable | Self::Unknown { .. } => None,
        }
    }

    /// The pushes that every solution needs at least; `None` if there is no solution.
    pub fn lower_bound(&self) -> Option<Pushes> {
        match self {
            Self::Optimal(solution) => Some(solution.pushes()),
            Self::Solved { lower_bound, .. } | Self::Unknown { lower_bound } => Some(*lower_bound),
            Self::Unsolvable => None,
        }
    }

    /// Whether the answer is final: optimal or unsolvable.
    pub fn is_proven(&self) -> bool {
        matches!(self, Self::Optimal(_) | Self::Unsolvable)
    }
}
