//! The features of a position. Less is better in each.

use crate::solver::space::{Connectivity, MacroMove};

/// How far a position is from the end, by a packing order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Progress {
    /// Boxes that must be got out of where they are before packing goes on.
    pub strays: u32,
    /// Boxes still to be packed or parked.
    pub steps: u32,
}

impl Progress {
    pub fn new(strays: usize, steps: usize) -> Self {
        Self { strays: strays as u32, steps: steps as u32 }
    }
}

/// The coarse features. Positions that agree in them compete with each other, and no others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureCell {
    pub progress: Progress,
    pub connectivity: Connectivity,
}

impl FeatureCell {
    /// Where a search begins: any position improves on it.
    pub const WORST: Self = Self {
        progress: Progress { strays: u32::MAX, steps: u32::MAX },
        connectivity: Connectivity { regions: u32::MAX, loops: u32::MAX },
    };

    /// Whether it is as good as `other` in every feature.
    pub fn dominates(self, other: Self) -> bool {
        self.progress.strays <= other.progress.strays
            && self.progress.steps <= other.progress.steps
            && self.connectivity.regions <= other.connectivity.regions
            && self.connectivity.loops <= other.connectivity.loops
    }
}

/// All the features, the weightiest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub feature_cell: FeatureCell,
    /// What decides between otherwise equal positions.
    pub detail: u32,
}

/// A macro move, and the score of the position that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub score: Score,
    pub macro_move: MacroMove,
}
