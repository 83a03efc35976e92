//! The search by moves, judged by a plain search over single moves.

use std::num::NonZeroUsize;

use proptest::prelude::*;

use super::*;
use crate::formats::Collection;
use crate::rules::random::{any_direction, any_position, crowded_position, solvable_in};
use crate::rules::{Solution, drawn};
use crate::solver::length::Length;
use crate::solver::{Aim, Cancel, Limits, Report, Solver, TableState, moves, portfolio, solve};

const AIMS: [Aim; 2] = [Aim::FewestMoves, Aim::FewestPushesThenMoves];

fn shortest(start: &Position, metric: Metric) -> Option<Length> {
    plain::shortest(start, metric).map(|(first, second)| Length { first, second })
}

fn aiming_at(aim: Aim) -> Limits {
    Limits { aim, ..Limits::untimed() }
}

#[track_caller]
fn assert_shortest(report: &Report, metric: Metric, shortest: Option<Length>) {
    assert!(report.is_proven(metric), "{report:?}");
    assert_eq!(report.outcome.solution().map(|it| Length::of(metric, it)), shortest);
}

/// Whatever is claimed along the way is true.
#[track_caller]
fn assert_sound(report: &Report, position: &Position) {
    for metric in [Metric::Pushes, Metric::Moves] {
        if let Some(shortest) = shortest(position, metric) {
            assert!(report.lower_bound(metric).unwrap() <= shortest.first, "{report:?}");
        }
    }
}

/// Runs `search` as the second leg, with no solution to set out from.
fn second_leg(
    position: &Position,
    limits: &Limits,
    search: impl Fn(Problem, &Findings),
) -> Option<Report> {
    let first = Findings::new(position, Budget::of(limits));
    let findings = first.second_leg().unwrap();
    with_problem(position, |problem, _, _| search(problem, &findings)).map(|()| findings.report())
}

fn prove(problem: Problem, findings: &Findings) {
    let _ = moves::search_both_ways(problem, findings, &mut Meter::new(findings.budget()));
}

fn check_prover(position: &Position) {
    for aim in AIMS {
        if let Some(shortest) = shortest(position, aim.metric())
            && let Some(report) = second_leg(position, &aiming_at(aim), prove)
        {
            assert_shortest(&report, aim.metric(), Some(shortest));
        }
    }
}

#[test]
fn the_fewest_moves_may_take_more_pushes() {
    let file = include_bytes!("../../../tests/cases/fewest-pushes-not-moves.xsb");
    let position = Collection::read("case", file).unwrap().levels[0].position().unwrap();
    let [by_moves, by_pushes] = AIMS.map(|aim| solve(&position, &aiming_at(aim)));
    let metrics = |report: &Report| report.outcome.solution().unwrap().metrics();
    assert!(metrics(&by_moves).moves < metrics(&by_pushes).moves);
    assert!(metrics(&by_moves).pushes > metrics(&by_pushes).pushes);
    assert!(by_moves.is_proven(Metric::Moves) && !by_moves.is_proven(Metric::Pushes));
    assert!(matches!(by_moves.outcome, Outcome::Optimal(_)));
    assert!(by_pushes.is_proven(Metric::Pushes) && !by_pushes.is_proven(Metric::Moves));
}

/// Entering the corral at once keeps the pushes, but means walking back for the near box.
#[test]
fn a_corral_may_wait_for_the_sake_of_the_walk() {
    let position = drawn(".$@----$-.");
    let report = solve(&position, &aiming_at(Aim::FewestMoves));
    assert_eq!(report.outcome.solution().unwrap().to_string(), "LrrrrrRR");
}

#[test]
fn of_equally_short_solutions_the_one_with_fewer_box_lines_wins() {
    let position = drawn("-------\n-@$----\n-------\n-----.-\n-------");
    let steps = crate::formats::parse_moves("RRurDldRurD").unwrap();
    let known = Solution::replay(&position, steps).unwrap();
    let limits = aiming_at(Aim::FewestPushesThenMoves);
    let report =
        Solver::new(position.board()).improve(&position, &known, &limits, &Cancel::new(), |_| {});
    assert_eq!(report.outcome.solution().unwrap().to_string(), "RRRurDD");
}

#[test]
fn of_equally_short_walks_the_one_with_the_fewest_turns_wins() {
    let position = drawn("@#--\n----\n#---\n#---\n##-$\n###.");
    let known = Solution::replay(&position, crate::formats::parse_moves("drdrdrD").unwrap());
    let (limits, mut solver) = (aiming_at(Aim::FewestMoves), Solver::new(position.board()));
    let report = solver.improve(&position, &known.unwrap(), &limits, &Cancel::new(), |_| {});
    assert_eq!(report.outcome.solution().unwrap().to_string(), "drrrddD");
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_prover_agrees_with_the_plain_search(position in crowded_position()) {
        check_prover(&position);
    }

    #[test]
    fn a_whole_search_agrees_with_it_too(position in prop_oneof![any_position(), crowded_position()]) {
        for aim in AIMS {
            let report = solve(&position, &aiming_at(aim));
            assert_shortest(&report, aim.metric(), shortest(&position, aim.metric()));
        }
    }
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn symmetry_changes_no_answer(half in solvable_in(4, 4, 1..=1), steps in prop::collection::vec(any_direction(), 0..3)) {
        let mut position = mirrored(&half);
        let _ = position.play(steps);
        check_prover(&position);
    }

    #[test]
    fn a_search_that_is_cut_off_claims_no_more_than_is_true(position in crowded_position(), nodes in 0..150_u64) {
        for aim in AIMS {
            let limits = Limits { nodes: Some(nodes), ..aiming_at(aim) };
            assert_sound(&solve(&position, &limits), &position);
        }
    }

    #[test]
    fn a_known_solution_is_improved_to_the_shortest(position in solvable_in(5, 5, 2..=3)) {
        let known = solve(&position, &aiming_at(Aim::AnySolution)).outcome.solution().cloned().unwrap();
        for aim in AIMS {
            let mut solver = Solver::new(position.board());
            let report = solver.improve(&position, &known, &aiming_at(aim), &Cancel::new(), |_| {});
            assert_shortest(&report, aim.metric(), shortest(&position, aim.metric()));
        }
    }

    /// Without the first try, which would end most small levels.
    #[test]
    fn the_race_agrees_with_the_plain_search(position in crowded_position()) {
        let limits = Limits { threads: NonZeroUsize::new(2).unwrap(), ..aiming_at(Aim::FewestMoves) };
        let Some(any) = solve(&position, &aiming_at(Aim::AnySolution)).outcome.solution().cloned() else { return Ok(()) };
        let race = |problem: Problem, findings: &Findings| {
            findings.offer(any.clone());
            portfolio::race(&portfolio::BY_MOVES, problem, findings, &mut |_| {});
        };
        if let Some(report) = second_leg(&position, &limits, race) {
            assert_shortest(&report, Metric::Moves, shortest(&position, Metric::Moves));
        }
    }

    /// The tablebase grows a little after each step, and is complete for the last.
    #[test]
    fn the_tablebase_is_right_all_through_a_game(
        mut position in crowded_position(),
        steps in prop::collection::vec(any_direction(), 8),
    ) {
        let (mut solver, cancel) = (Solver::new(position.board()), Cancel::new());
        let mut limits = Limits { nodes: Some(3), ..aiming_at(Aim::FewestMoves) };
        for (index, direction) in steps.into_iter().enumerate() {
            let _ = position.step(direction);
            limits.nodes = limits.nodes.filter(|_| index < 6).map(|nodes| nodes * 3);
            let is_complete = solver.grow_table(Metric::Moves, &limits, &cancel) == TableState::Complete;
            let (known, shortest) = (solver.look_up(&position, Metric::Moves), shortest(&position, Metric::Moves));
            prop_assert!(is_complete || index < 6);
            if is_complete {
                assert_shortest(&known, Metric::Moves, shortest);
            } else if let Some(shortest) = shortest {
                prop_assert!(known.lower_bound(Metric::Moves).unwrap() <= shortest.first);
            }
        }
    }
}
