//! Builds each table of dead groups once the search has cost twice what the table will.

use crate::solver::deadlocks::{DeadGroups, Destination};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::Maze;

/// For the `ENDS` of the level that one search heads for. The cheapest table comes first.
pub struct GroupBuilder<'a, const ENDS: usize> {
    maze: &'a Maze,
    ends: [Destination<'a>; ENDS],
    /// No table is built before this effort.
    due: u64,
}

impl<'a, const ENDS: usize> GroupBuilder<'a, ENDS> {
    pub fn new(maze: &'a Maze, ends: [Destination<'a>; ENDS]) -> Self {
        Self { maze, ends, due: 0 }
    }

    pub fn build_if_due(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if meter.effort() < self.due {
            return Ok(());
        }
        let tables = self.ends.into_iter().filter_map(|end| {
            let size = end.dead_groups.next_size(end.distances)?;
            Some((2 * DeadGroups::effort(size, self.maze, end.distances), size, end))
        });
        match tables.min_by_key(|&(due, ..)| due) {
            Some((due, size, end)) if due <= meter.effort() => {
                match end.dead_groups.build(size, self.maze, end.distances, meter) {
                    // The search may well need less room than the table.
                    Err(Stop::Memory) => self.due = u64::MAX,
                    built => built?,
                }
            }
            Some((due, ..)) => self.due = due,
            None => self.due = u64::MAX,
        }
        Ok(())
    }
}
