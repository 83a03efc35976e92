//! The matching again, with boxes that are frozen on targets counted as walls.
//!
//! Such boxes never move, so the rest of the solution is played on a board that has walls there.
//! Detours round them raise the bound, and a target that they seal off proves the position dead.

use rustc_hash::FxHashMap;

use super::{Distances, Matching, Targets};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{CellSet, Maze, State};

pub struct FrozenWalls<'a> {
    maze: &'a Maze,
    targets: Targets<'a>,
    /// The tables are forgotten when they cover this many cells, over all sets of frozen boxes.
    most_cells: usize,
    known: FxHashMap<CellSet, (Distances, Matching)>,
}

impl<'a> FrozenWalls<'a> {
    pub fn new(maze: &'a Maze, targets: Targets<'a>, meter: &Meter) -> Self {
        let most_cells = (meter.lease().limit() / 4096).min(1 << 17);
        Self { maze, targets, most_cells, known: FxHashMap::default() }
    }

    /// The bound for `state`, whose `frozen` boxes never move; `None` if it is dead.
    pub fn bound(
        &mut self,
        state: &State,
        frozen: &CellSet,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        let Self { maze, targets, .. } = *self;
        if !frozen.is_subset(targets.cells) {
            return Ok(None);
        }
        let loose = State { boxes: &state.boxes - frozen, player: state.player };
        if let Some((distances, matching)) = self.known.get_mut(frozen) {
            return matching.bound(distances, &loose, meter);
        }
        if self.known.len() * maze.size() >= self.most_cells {
            self.known.clear();
        }
        let targets = Targets { cells: &(targets.cells - frozen), ..targets };
        let distances = Distances::new(maze, &(maze.floor() - frozen), targets, meter)?;
        let mut matching = Matching::new(&distances);
        let bound = matching.bound(&distances, &loose, meter)?;
        self.known.insert(frozen.clone(), (distances, matching));
        Ok(bound)
    }
}
