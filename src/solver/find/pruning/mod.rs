//! The dearer deadlock tests, which a finder runs once on each new position.

mod corrals;
#[cfg(test)]
mod tests;

use corrals::Corrals;

use super::course::Course;
use crate::solver::bounds::FrozenWalls;
use crate::solver::deadlocks::frozen_among;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{CellSet, Shift, State, Way};

pub struct Pruner<'a> {
    course: Course<'a>,
    frozen_walls: FrozenWalls<'a>,
    corrals: Corrals<'a>,
    shifts: Vec<Shift>,
}

impl<'a> Pruner<'a> {
    pub fn new(course: Course<'a>, meter: &Meter) -> Self {
        let corrals = Corrals::new(course.problem, meter);
        let frozen_walls = FrozenWalls::new(course.maze, course.targets, meter);
        Self { course, frozen_walls, corrals, shifts: Vec::new() }
    }

    /// Whether the course cannot be finished from `state`, in which the player has `region`.
    pub fn is_dead(
        &mut self,
        state: &State,
        region: &CellSet,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Course { maze, way, live, .. } = self.course;
        let frozen = match way {
            Way::Push => frozen_among(maze, live, &state.boxes),
            Way::Pull => self.out_of_reach(state, region.clone(), meter)?,
        };
        Ok(self.frozen_walls.bound(state, &frozen, meter)?.is_none()
            || way == Way::Push && self.corrals.any_dead(state, region, meter)?)
    }

    /// The boxes that are left when, again and again, all that can be shifted are taken off the
    /// board. None of them can be the first of them to move, so none ever does.
    fn out_of_reach(
        &mut self,
        state: &State,
        mut region: CellSet,
        meter: &mut Meter,
    ) -> Result<CellSet, Stop> {
        let (maze, mut left) = (self.course.maze, state.boxes.clone());
        loop {
            meter.work(3 * maze.flood_effort())?;
            self.course.list_shifts(&left, &region, &mut self.shifts);
            self.shifts.iter().for_each(|shift| left.remove(shift.from));
            if self.shifts.is_empty() || left.is_empty() {
                return Ok(left);
            }
            region = maze.region(&left, state.player);
        }
    }
}
