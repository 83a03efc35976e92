//! The solver held against the plain search, and each rule shown on a drawn board.

mod certificates;
mod limits;
mod moves;
mod properties;
mod rules;
pub(super) mod sharing;

use super::findings::Findings;
use super::knowledge::Knowledge;
use super::meter::{Budget, Meter, Stop};
use super::problem::Problem;
use super::space::State;
use super::{Outcome, plain};
use crate::rules::{Metric, Position, Pushes};

type Search = fn(Problem, &Findings, &mut Meter) -> Result<(), Stop>;

/// Runs `test` on `position` made ready for search, unless it is decided without one.
pub(super) fn with_problem<T>(
    position: &Position,
    test: impl FnOnce(Problem, &Findings, &mut Meter) -> T,
) -> Option<T> {
    let findings = &Findings::new(position, Budget::unlimited());
    let meter = &mut Meter::new(findings.budget());
    let mut knowledge = Knowledge::new(position.board(), meter).unwrap();
    let start = State::of(&knowledge.maze, position).filter(|_| !position.is_solved())?;
    knowledge.recall(&start, findings, meter).unwrap();
    (!findings.budget().is_over()).then(|| test(knowledge.problem(&start), findings, meter))
}

/// What `search` proves by itself.
fn outcome_of(search: Search, position: &Position) -> Option<Outcome> {
    with_problem(position, |problem, findings, meter| {
        let _ = search(problem, findings, meter);
        findings.outcome()
    })
}

fn state_of(problem: Problem, position: &Position) -> State {
    State::of(problem.maze, position).unwrap()
}

#[track_caller]
fn assert_exact(outcome: &Outcome, fewest: Option<Pushes>) {
    assert!(outcome.is_proven(), "{outcome:?}");
    assert_eq!(outcome.lower_bound(), fewest);
}
