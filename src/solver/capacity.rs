//! How many positions a best-first search can hold, for the memory benchmark.

use crate::rules::Position;
use crate::solver::knowledge::Knowledge;
use crate::solver::limits::Limits;
use crate::solver::meter::{Budget, Meter, Stop};
use crate::solver::prove::Frontier;
use crate::solver::space::{Keys, State};

/// The positions stored when a search of `position` has filled `bytes`; `None` if it ends sooner.
pub fn positions_that_fit(position: &Position, bytes: usize) -> Option<usize> {
    let limits = Limits { memory: bytes, time: None, ..Limits::default() };
    let budget = Budget::of(&limits);
    let meter = &mut Meter::new(&budget);
    let knowledge = Knowledge::new(position.board(), meter).ok()?;
    let start = State::of(&knowledge.maze, position)?;
    let problem = knowledge.problem(&start);
    let keys = Keys::new(problem.maze, problem.distances.live());
    let mut frontier = Frontier::new(problem.maze, &keys, problem.into(), None, meter);
    frontier.add_root(start.clone(), meter).ok()?;
    let mut reached = Vec::new();
    while frontier.lowest_cost().is_some() {
        if frontier.advance(u32::MAX, &mut reached, meter) == Err(Stop::Memory) {
            return Some(frontier.stored());
        }
    }
    None
}
