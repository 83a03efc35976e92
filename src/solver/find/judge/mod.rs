//! The dearer deadlock tests, which a finder runs once on each new position.

mod corrals;
#[cfg(test)]
mod tests;

use corrals::Corrals;
use rustc_hash::FxHashMap;

use super::course::Course;
use crate::solver::bounds::{Distances, Matching, Targets};
use crate::solver::deadlocks::frozen_among;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{CellSet, Shift, State, Way};

/// The tables for frozen boxes are forgotten when they cover this many cells in all.
const CELLS_KEPT: usize = 1 << 17;

pub struct Judge<'a> {
    course: Course<'a>,
    /// For each set of frozen boxes, the level with those as walls.
    walled: FxHashMap<CellSet, (Distances, Matching)>,
    corrals: Corrals<'a>,
    shifts: Vec<Shift>,
}

impl<'a> Judge<'a> {
    pub fn new(course: Course<'a>, budget: &Budget) -> Self {
        let corrals = Corrals::new(course.problem, budget);
        Self { course, walled: FxHashMap::default(), corrals, shifts: Vec::new() }
    }

    /// Whether the course cannot be finished from `state`, in which the player has `region`.
    pub fn is_dead(
        &mut self,
        state: &State,
        region: &CellSet,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let Course { maze, way, live, .. } = self.course;
        match way {
            Way::Push => {
                let frozen = frozen_among(maze, live, &state.boxes);
                Ok(self.is_unmatched(state, frozen, budget)?
                    || self.corrals.any_dead(state, region, budget)?)
            }
            Way::Pull => {
                let frozen = self.out_of_reach(state, region.clone(), budget)?;
                self.is_unmatched(state, frozen, budget)
            }
        }
    }

    /// The boxes that are left when, again and again, all that can be shifted are taken off the
    /// board. None of them can be the first of them to move, so none ever does.
    fn out_of_reach(
        &mut self,
        state: &State,
        mut region: CellSet,
        budget: &mut Budget,
    ) -> Result<CellSet, Stop> {
        let (maze, mut left) = (self.course.maze, state.boxes.clone());
        loop {
            budget.work(3 * maze.flood_effort())?;
            self.course.list_shifts(&left, &region, &mut self.shifts);
            self.shifts.iter().for_each(|shift| left.remove(shift.from));
            if self.shifts.is_empty() || left.is_empty() {
                return Ok(left);
            }
            region = maze.region(&left, state.player);
        }
    }

    /// Whether the boxes cannot each have a target of their own, given that `frozen` never move.
    fn is_unmatched(
        &mut self,
        state: &State,
        frozen: CellSet,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let Course { maze, targets, .. } = self.course;
        if !frozen.is_subset(targets.cells) {
            return Ok(true);
        }
        let loose = State { boxes: &state.boxes - &frozen, player: state.player };
        if let Some((distances, matching)) = self.walled.get_mut(&frozen) {
            return Ok(matching.bound(distances, &loose, budget)?.is_none());
        }
        if self.walled.len() * maze.size() >= CELLS_KEPT.min(budget.lease().limit() / 4096) {
            self.walled.clear();
        }
        let targets = Targets { cells: &(targets.cells - &frozen), ..targets };
        let distances = Distances::new(maze, &(maze.floor() - &frozen), targets, budget)?;
        let mut matching = Matching::new(&distances);
        let bound = matching.bound(&distances, &loose, budget)?;
        self.walled.insert(frozen, (distances, matching));
        Ok(bound.is_none())
    }
}
