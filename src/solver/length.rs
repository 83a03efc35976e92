//! Moves and pushes together, compared as a metric compares them.

use std::ops::{Add, Sub};

use crate::rules::{Metric, Solution};

/// The count that a metric puts first, and the one that breaks its ties. Lengths add, and adding
/// keeps their order, so a shortest-path search can use them as it would use numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length {
    pub first: u32,
    pub second: u32,
}

impl Length {
    /// Longer than any solution. Sums of a few of it do not overflow.
    pub const ENDLESS: Self = Self::of_pushes(1 << 28);
    pub const PUSH: Self = Self::of_pushes(1);

    /// A push counts under both metrics.
    pub const fn of_pushes(pushes: u32) -> Self {
        Self { first: pushes, second: pushes }
    }

    pub const fn of_walk(metric: Metric, steps: u32) -> Self {
        match metric {
            Metric::Pushes => Self { first: 0, second: steps },
            Metric::Moves => Self { first: steps, second: 0 },
        }
    }

    pub fn of(metric: Metric, solution: &Solution) -> Self {
        let (moves, pushes) = (solution.moves().len() as u32, solution.pushes().0);
        Self::of_pushes(pushes) + Self::of_walk(metric, moves - pushes)
    }

    /// Every push is a move, so the moves are the larger count.
    pub fn moves(self) -> u32 {
        self.first.max(self.second)
    }

    pub fn pushes(self) -> u32 {
        self.first.min(self.second)
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { first: self.first + other.first, second: self.second + other.second }
    }
}

/// `other` must be a part of `self`.
impl Sub for Length {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { first: self.first - other.first, second: self.second - other.second }
    }
}
