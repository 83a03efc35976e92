//! The solver held against the plain search, and each rule shown on a drawn board.

mod limits;
mod properties;
mod rules;

use super::knowledge::Knowledge;
use super::problem::Problem;
use super::race::{Budget, Race, Stop};
use super::space::State;
use super::{Outcome, plain};
use crate::rules::{Position, Pushes};

type Search = fn(Problem, &mut Budget) -> Result<(), Stop>;

/// Runs `test` on `position` made ready for search, unless it is decided without one.
fn with_problem<T>(position: &Position, test: impl FnOnce(Problem, &mut Budget) -> T) -> Option<T> {
    let race = Race::unlimited(position);
    let budget = &mut race.budget();
    let mut knowledge = Knowledge::new(position.board(), budget).unwrap();
    let start = knowledge.maze.state(position).filter(|_| !position.is_solved())?;
    knowledge.recall(&start, budget).unwrap();
    (!race.is_over()).then(|| test(knowledge.problem(&start), budget))
}

/// What `search` proves by itself.
fn outcome_of(search: Search, position: &Position) -> Option<Outcome> {
    with_problem(position, |problem, budget| {
        let _ = search(problem, budget);
        budget.race().findings().outcome()
    })
}

fn state_of(problem: Problem, position: &Position) -> State {
    problem.maze.state(position).unwrap()
}

#[track_caller]
fn assert_exact(outcome: &Outcome, fewest: Option<Pushes>) {
    assert!(outcome.is_proven(), "{outcome:?}");
    assert_eq!(outcome.lower_bound(), fewest);
}
