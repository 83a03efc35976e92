//! Which corrals of a position to search for a deadlock, and how far.

use crate::solver::deadlocks::{Focus, Subsearch, fence_round};
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{CellSet, Maze, State};

/// A corral that has come up `n` times is worth a search of `n` times this many states.
const STATES_PER_QUESTION: usize = 20;
const MOST_STATES: usize = 20_000;

pub struct Corrals<'a> {
    maze: &'a Maze,
    search: Subsearch<'a>,
}

impl<'a> Corrals<'a> {
    pub fn new(problem: Problem<'a>, meter: &Meter) -> Self {
        Self { maze: problem.maze, search: Subsearch::new(problem.maze, problem.into(), meter) }
    }

    /// Whether some corral of `state`, or all of them as one, is dead.
    pub fn any_dead(
        &mut self,
        state: &State,
        region: &CellSet,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let closed = &(self.maze.floor() - region) - &state.boxes;
        let (mut left, mut count) = (closed.clone(), 0);
        while let Some(seed) = left.first() {
            let area = self.maze.region(&state.boxes, seed);
            if self.is_dead(state, &area, meter)? {
                return Ok(true);
            }
            left -= &area;
            count += 1;
        }
        Ok(count > 1 && self.is_dead(state, &closed, meter)?)
    }

    fn is_dead(&mut self, state: &State, area: &CellSet, meter: &mut Meter) -> Result<bool, Stop> {
        let maze = self.maze;
        let fence = State { boxes: fence_round(maze, &state.boxes, area), player: state.player };
        let zone = area | &maze.touching(maze.floor(), area);
        self.search.proves_dead(fence, Focus::Fences(&zone), most_states, meter)
    }
}

/// A corral is searched when first met, and again whenever it has come up four times as often.
fn most_states(asked: u32) -> usize {
    let is_due = asked.is_power_of_two() && asked.ilog2().is_multiple_of(2);
    if is_due { (asked as usize * STATES_PER_QUESTION).min(MOST_STATES) } else { 0 }
}
