//! The features of a position. Less is better in each.

use super::hauls::{Clutter, Haul};

/// The coarse features. Positions that agree in them compete with each other, and no others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Niche {
    /// Boxes that following the plan would shut out.
    pub strays: u16,
    /// Steps of the plan still to take.
    pub steps: u16,
    pub regions: u16,
    pub loops: u16,
}

/// All the features, the weightiest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub niche: Niche,
    /// Pairs of boxes of which one bars the other's way.
    pub hotspots: u16,
    /// What decides between otherwise equal positions.
    pub detail: u32,
}

impl Niche {
    pub fn new(strays: usize, steps: usize, clutter: Clutter) -> Self {
        let Clutter { regions, loops } = clutter;
        Self { strays: strays as u16, steps: steps as u16, regions, loops }
    }
}

/// A haul, and the score of the position that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub score: Score,
    pub haul: Haul,
}
