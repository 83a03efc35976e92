//! A position made ready for search, with what is known of its board.

use super::bounds::Distances;
use super::deadlocks::{DeadGroups, Destination};
use super::space::{Maze, State};
use crate::rules::Push;

/// What every strategy starts from. The start is unsolved. Except in a search for a proof, it
/// passes the cheap deadlock tests, and only a search by moves may meet a lone box.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub maze: &'a Maze,
    /// Distances to the goals, by pushes.
    pub distances: &'a Distances,
    /// Grows while the race goes on.
    pub dead_groups: &'a DeadGroups,
    pub start: &'a State,
    /// The latest solution of another position of the board. It is empty if there is none.
    pub earlier: &'a [Push],
}

impl<'a> From<Problem<'a>> for Destination<'a> {
    fn from(problem: Problem<'a>) -> Self {
        Self { distances: problem.distances, dead_groups: problem.dead_groups }
    }
}
