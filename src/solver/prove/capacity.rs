//! How many positions a best-first search can hold, for the memory benchmark.

use super::frontier::Frontier;
use crate::rules::Position;
use crate::solver::knowledge::Knowledge;
use crate::solver::race::{Memory, Race, Stop};
use crate::solver::space::Keys;
use crate::solver::{Cancel, Limits};

/// The positions stored when a search of `position` has filled `bytes`; `None` if it ends sooner.
pub fn positions_that_fit(position: &Position, bytes: usize) -> Option<usize> {
    let limits = Limits { memory: bytes, time: None, ..Limits::default() };
    let race = Race::new(position, &limits, &Cancel::new(), &Memory::default());
    let budget = &mut race.budget();
    let knowledge = Knowledge::new(position.board(), budget).ok()?;
    let start = knowledge.maze.state(position)?;
    let problem = knowledge.problem(&start);
    let keys = Keys::new(problem.maze, problem.distances.live());
    let mut frontier = Frontier::new(problem.maze, &keys, problem.into(), None, budget);
    frontier.add_root(start.clone(), budget).ok()?;
    let mut reached = Vec::new();
    while frontier.waiting() > 0 {
        if frontier.advance(u32::MAX, &mut reached, budget) == Err(Stop::Memory) {
            return Some(frontier.stored());
        }
    }
    None
}
