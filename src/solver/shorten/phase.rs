//! A stretch of the pushes that a section leaves as they are.

use crate::solver::space::{CellSet, Maze, Shift};

pub struct Phase {
    /// The boxes that are not free, before `pushes`.
    pub fixed: CellSet,
    pub pushes: Vec<Shift>,
    /// The cells that `pushes` take the box or the player to.
    pub swept: CellSet,
}

impl Phase {
    pub fn new(maze: &Maze, fixed: CellSet) -> Self {
        Self { fixed, pushes: Vec::new(), swept: maze.empty_set() }
    }

    /// Returns this phase, and begins the next in its place.
    pub fn close(&mut self, maze: &Maze) -> Self {
        let mut fixed = self.fixed.clone();
        self.pushes.iter().for_each(|push| fixed.carry(push.from, push.to));
        std::mem::replace(self, Self::new(maze, fixed))
    }
}
