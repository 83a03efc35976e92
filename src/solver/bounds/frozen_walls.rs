//! The matching again, with boxes that are frozen on goals counted as walls.
//!
//! Such boxes never move, so the rest of the solution is played on a board that has walls there.
//! Detours round them raise the bound, and a goal that they seal off proves the position dead.

use rustc_hash::FxHashMap;

use super::{Distances, Matching, Targets};
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{CellSet, Maze, State};

/// The tables of this many cells, over all sets of frozen boxes, are kept at once.
const CELLS_KEPT: usize = 1 << 20;

#[derive(Default)]
pub struct FrozenWalls {
    known: FxHashMap<CellSet, (Distances, Matching)>,
}

impl FrozenWalls {
    /// The bound for `state`, whose `frozen` boxes are all on goals; `None` if it is dead.
    pub fn bound(
        &mut self,
        maze: &Maze,
        state: &State,
        frozen: &CellSet,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Stop> {
        if !self.known.contains_key(frozen) {
            let room = CELLS_KEPT.min(budget.lease().limit() / 2048);
            if self.known.len() * maze.size() >= room {
                self.known.clear();
            }
            let goals = maze.goals() - frozen;
            let targets = Targets { cells: &goals, ..Targets::goals(maze) };
            let distances = Distances::new(maze, &(maze.floor() - frozen), targets, budget)?;
            let matching = Matching::new(&distances);
            self.known.insert(frozen.clone(), (distances, matching));
        }
        let Some((distances, matching)) = self.known.get_mut(frozen) else { return Ok(Some(0)) };
        matching.bound(
            distances,
            &State { boxes: &state.boxes - frozen, player: state.player },
            budget,
        )
    }
}
