//! The solver held against the plain search, and each rule shown on a drawn board.

mod certificates;
pub(super) mod graph;
mod limits;
mod moves;
mod properties;
mod rejoining;
mod rules;

use proptest::test_runner::{Config, RngSeed};

use super::findings::Findings;
use super::knowledge::Knowledge;
use super::meter::{Budget, Meter, Stop};
use super::problem::Problem;
use super::prove::certificate::Certificate;
use super::space::State;
use super::{Outcome, plain};
use crate::rules::{Metric, Position, Pushes};

type Search = fn(Problem, Option<&Certificate>, &Findings, &mut Meter) -> Result<(), Stop>;

/// So many seeded cases, unless `PROPTEST_CASES` asks for another number.
pub(super) fn config(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1263), ..Config::default() }
}

/// `position` beside its mirror image, with the player between them.
pub(super) fn mirrored(position: &Position) -> Position {
    let text = position.to_string().replace('@', " ").replace('+', ".");
    let rows = text.lines().enumerate().map(|(number, row)| {
        let half = format!("{:4.4}", row);
        let middle = if number == 2 { '@' } else { '#' };
        format!("#{half}{middle}{}#\n", half.chars().rev().collect::<String>())
    });
    crate::rules::drawn(&rows.collect::<String>())
}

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
        let _ = search(problem, None, findings, meter);
        findings.outcome()
    })
}

fn state_of(problem: Problem, position: &Position) -> State {
    State::of(problem.maze, position).unwrap()
}

#[track_caller]
fn assert_exact(outcome: &Outcome, fewest: Option<Pushes>) {
    assert!(matches!(outcome, Outcome::Optimal(_) | Outcome::Unsolvable), "{outcome:?}");
    assert_eq!(outcome.solution().map(|solution| solution.pushes()), fewest);
}
