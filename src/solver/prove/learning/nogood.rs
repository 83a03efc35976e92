//! A group of boxes, with the waste that it must cause.

use crate::solver::bounds::Distances;
use crate::solver::prove::certificate::Grounds;
use crate::solver::space::{CellSet, Maze};

/// With the player where it is, every way of taking these boxes to targets wastes at least so much,
/// even with the board to themselves. A box's waste counts until it first reaches an exit, so a
/// nogood stays true for a subproblem with fewer exits.
#[derive(Clone, Debug)]
pub struct Nogood {
    pub boxes: CellSet,
    pub waste: u32,
    /// Empty also for a dead group, and for what the matching shows.
    pub grounds: Grounds,
}

impl Nogood {
    /// The waste of boxes that cannot reach the targets at all.
    pub const DEAD: u32 = Distances::FAR / 2;

    pub fn new(boxes: CellSet, waste: u32) -> Self {
        Self { boxes, waste, grounds: Grounds::new() }
    }

    pub fn none(maze: &Maze) -> Self {
        Self::new(maze.empty_set(), 0)
    }

    pub fn dead(boxes: CellSet) -> Self {
        Self::new(boxes, Self::DEAD)
    }

    /// Covers one more case, which `other` rules out.
    pub fn include(&mut self, other: &Self) {
        self.boxes |= &other.boxes;
        self.waste = self.waste.min(other.waste);
    }
}
