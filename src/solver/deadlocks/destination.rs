//! What is known of one end of the level.

use super::freeze::{freezes, frozen_around};
use super::groups::DeadGroups;
use crate::solver::bounds::Distances;
use crate::solver::space::{CellSet, Maze, Shift, State, Way};

/// How far states are from one end of the level, and which cannot reach it.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub distances: &'a Distances,
    pub dead_groups: &'a DeadGroups,
}

impl Destination<'_> {
    /// Whether `shift`, which landed on a live cell, has formed a dead group among `boxes`. Only
    /// pushes freeze a box.
    #[inline]
    pub fn is_fatal(self, maze: &Maze, shift: Shift, boxes: &CellSet) -> bool {
        self.distances.way() == Way::Push && freezes(maze, self.distances.live(), boxes, shift.to)
            || self.dead_groups.completed_by(shift, boxes).is_some()
    }

    /// The dead group, if any, that `shift` has formed among `boxes`.
    pub fn dead_group(self, maze: &Maze, shift: Shift, boxes: &CellSet) -> Option<CellSet> {
        if let Some(group) = self.dead_groups.completed_by(shift, boxes) {
            return Some(maze.set_of(group.into_iter().chain([shift.to])));
        }
        if self.distances.way() == Way::Pull {
            return None;
        }
        let frozen = frozen_around(maze, self.distances.live(), boxes, shift.to)?;
        (!frozen.is_subset(maze.goals())).then_some(frozen)
    }

    /// The legal shifts of `state` after which the box, alone, could still get there.
    pub fn shifts(self, maze: &Maze, state: &State) -> Vec<Shift> {
        let (Self { distances, .. }, region, mut shifts) = (self, state.region(maze), Vec::new());
        distances.way().list_shifts(maze, &state.boxes, &region, distances.live(), &mut shifts);
        shifts.retain(|&shift| distances.nearest(distances.places(shift).1) < Distances::FAR);
        shifts
    }
}
