//! Whether one set of boxes is dead by itself, and why.

use super::reason::Reason;
use crate::solver::bounds::Distances;
use crate::solver::deadlocks::{DeadAlone, crowd, fence_round, frozen_among};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, State};

/// The board and the player, against which sets of boxes are tried.
pub struct Trial<'a> {
    pub maze: &'a Maze,
    pub distances: &'a Distances,
    pub alone: DeadAlone<'a>,
    pub player: Cell,
}

impl Trial<'_> {
    fn state(&self, boxes: &CellSet) -> State {
        State { boxes: boxes.clone(), player: self.player }
    }

    pub fn proves_dead(
        &mut self,
        boxes: &CellSet,
        effort: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.alone.proves_dead(&self.state(boxes), effort, meter)
    }

    /// The boxes that border floor which the player cannot reach, and the boxes beside those.
    pub fn fences(&self, boxes: &CellSet) -> CellSet {
        let closed = &(self.maze.floor() - boxes) - &self.maze.region(boxes, self.player);
        fence_round(self.maze, boxes, &closed)
    }

    pub fn crowd(&self, boxes: &CellSet) -> Option<CellSet> {
        crowd(self.maze, self.distances, &self.state(boxes))
    }

    pub fn is_stranded(&self, cell: Cell) -> bool {
        self.distances.nearest(self.distances.sides().place(cell, self.player)) >= Distances::FAR
    }

    fn is_frozen(&self, boxes: &CellSet) -> bool {
        !frozen_among(self.maze, self.distances.live(), boxes).is_subset(self.maze.goals())
    }

    pub fn reason(&self, guilty: &CellSet) -> Reason {
        let stuck = frozen_among(self.maze, self.distances.live(), guilty);
        let loose = guilty - &stuck;
        if guilty.len() == 1 {
            Reason::Stranded
        } else if self.is_frozen(guilty) {
            Reason::Frozen
        } else if self.crowd(guilty).is_some() || (!stuck.is_empty() && loose.len() == 1) {
            Reason::NoGoalLeft
        } else if !self.fences(guilty).is_empty() {
            Reason::ClosedOff
        } else {
            Reason::Tangled
        }
    }
}
