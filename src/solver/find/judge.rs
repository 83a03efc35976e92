//! The deadlock tests of the finders, the cheapest first.

use rustc_hash::FxHashMap;

use super::corrals::Corrals;
use super::course::Course;
use super::hauls::Haul;
use super::knob;
use crate::solver::bounds::{Distances, Matching, Targets};
use crate::solver::deadlocks::frozen_among;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{CellSet, State, Way};

/// With more sets of frozen boxes than this, their tables are forgotten.
const MOST_WALLINGS: usize = 512;

pub struct Judge<'a> {
    course: Course<'a>,
    /// For each set of frozen boxes, the level with those as walls.
    wallings: FxHashMap<CellSet, (Distances, Matching)>,
    corrals: Corrals<'a>,
    shifts: Vec<crate::solver::space::Shift>,
}

impl<'a> Judge<'a> {
    pub fn new(course: Course<'a>, budget: &Budget) -> Self {
        Self { course, wallings: FxHashMap::default(), corrals: Corrals::new(course, budget), shifts: Vec::new() }
    }

    /// Whether the boxes next to the one just hauled show that `state` is dead.
    pub fn is_plainly_dead(&self, haul: Haul, state: &State) -> bool {
        let Course { problem, maze, way, .. } = self.course;
        way == Way::Push && problem.is_fatal(haul.last_shift(maze, way), state)
    }

    pub fn is_dead(&mut self, state: &State, region: &CellSet, budget: &mut Budget) -> Result<bool, Stop> {
        let Course { maze, way, live, .. } = self.course;
        if knob!("PEEL", 2) >> way as u32 & 1 == 1 {
            let stuck = self.immovable(state, region, budget)?;
            return Ok(self.is_unmatched(state, stuck, budget)? || knob!("CORRAL", 1) >> way as u32 & 1 == 1 && self.corrals.any_dead(state, region, budget)?);
        }
        match way {
            Way::Push => Ok(self.is_unmatched(state, frozen_among(maze, live, &state.boxes), budget)?
                || knob!("CORRAL", 1) == 1 && self.corrals.any_dead(state, region, budget)?),
            Way::Pull => self.is_unmatched(state, maze.empty_set(), budget),
        }
    }

    /// The boxes that never move: those left when each that can be shifted is taken off the board.
    fn immovable(&mut self, state: &State, region: &CellSet, budget: &mut Budget) -> Result<CellSet, Stop> {
        let Course { maze, way, live, .. } = self.course;
        let (mut left, mut region) = (state.boxes.clone(), region.clone());
        loop {
            budget.work(2 * maze.flood_effort())?;
            way.list_shifts(maze, &left, &region, live, &mut self.shifts);
            self.shifts.iter().for_each(|shift| left.remove(shift.from));
            if self.shifts.is_empty() || left.is_empty() {
                return Ok(left);
            }
            region = maze.region(&left, state.player);
        }
    }

    /// Whether the boxes cannot each have a target of their own, given that `frozen` never move.
    fn is_unmatched(&mut self, state: &State, frozen: CellSet, budget: &mut Budget) -> Result<bool, Stop> {
        let Course { maze, targets, .. } = self.course;
        if !frozen.is_subset(targets.cells) {
            return Ok(true);
        }
        let state = State { boxes: &state.boxes - &frozen, player: state.player };
        if let Some((distances, matching)) = self.wallings.get_mut(&frozen) {
            return Ok(matching.bound(distances, &state, budget)?.is_none());
        }
        if self.wallings.len() >= MOST_WALLINGS {
            self.wallings.clear();
        }
        let targets = Targets { cells: &(targets.cells - &frozen), ..targets };
        let distances = Distances::new(maze, &(maze.floor() - &frozen), targets, budget)?;
        let mut matching = Matching::new(&distances);
        let bound = matching.bound(&distances, &state, budget)?;
        self.wallings.insert(frozen, (distances, matching));
        Ok(bound.is_none())
    }
}
