//! A limit ends a search, and never turns into an answer.

use std::time::Duration;

use super::*;
use crate::rules::drawn;
use crate::solver::{Aim, Cancel, Limits, Solver, StopCause, portfolio, solve};

fn tangle() -> Position {
    drawn(
        "############
         #....#     #
         #.... $ $  #
         #.  #$ $ $ #
         ## ## $    #
         #   $ # $  #
         # #    $ @ #
         #    #     #
         ############",
    )
}

/// Rows of boxes, each two pushes below its goal, and too many for a matching.
fn field() -> Position {
    let strip = [". ", "  ", "$ ", "  "].map(|signs| format!("# {}#\n", signs.repeat(40))).concat();
    drawn(&format!("{}#@", strip.repeat(12)))
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), time: None, ..Limits::default() }
}

#[test]
fn a_node_limit_holds_and_gives_the_same_run_each_time() {
    let [one, other] = [(); 2].map(|()| solve(&tangle(), &nodes(800)));
    assert!((700..=800).contains(&one.nodes), "{}", one.nodes);
    assert_eq!((one.nodes, one.outcome), (other.nodes, other.outcome));
}

#[test]
fn a_search_says_which_limit_stopped_it() {
    let stopped_by = |limits| solve(&tangle(), &limits).stopped_by;
    assert_eq!(stopped_by(nodes(10)), Some(StopCause::Nodes));
    assert_eq!(
        stopped_by(Limits { time: Some(Duration::ZERO), ..nodes(10) }),
        Some(StopCause::Time)
    );
    assert_eq!(stopped_by(Limits { memory: 100, ..nodes(10) }), Some(StopCause::Memory));
    for aim in [Aim::AnySolution, Aim::FewestPushes, Aim::FewestMoves, Aim::FewestPushesThenMoves] {
        for easy in ["@-$-.", "@*", "@.$", "@$-.\n-$-."] {
            assert_eq!(
                solve(&drawn(easy), &Limits { aim, ..nodes(1000) }).stopped_by,
                None,
                "{aim:?} {easy}"
            );
        }
    }
}

#[test]
fn a_thread_that_cannot_start_is_reported_and_the_others_go_on() {
    with_problem(&tangle(), |problem, _, _| {
        let findings = Findings::new(&tangle(), Budget::of(&nodes(50)));
        let mut strategies = portfolio::STRATEGIES;
        strategies[0].1.stack = usize::MAX / 4;
        portfolio::race(&strategies, problem, &findings, &mut |_| {});
        let report = findings.final_report();
        assert_eq!((report.stopped_by, report.nodes), (Some(StopCause::Threads), 50));
    })
    .unwrap();
}

#[test]
fn more_threads_run_more_variants_if_there_is_memory_for_them() {
    with_problem(&tangle(), |problem, _, _| {
        let entrants = |threads: usize, memory| {
            let limits = Limits { threads: threads.try_into().unwrap(), memory, ..nodes(50) };
            let findings = Findings::new(&tangle(), Budget::of(&limits));
            portfolio::entrants(&portfolio::STRATEGIES, problem, &findings).len()
        };
        let [one, few, many] = [1, 8, 32].map(|threads| entrants(threads, usize::MAX));
        assert!(one < few && few < many && many > 32);
        assert_eq!(entrants(32, 64 << 20), one);
    })
    .unwrap();
}

#[test]
fn turns_fall_the_same_way_with_no_node_limit() {
    let any = |nodes| Limits { nodes, time: None, aim: Aim::AnySolution, ..Limits::default() };
    let [free, bounded] = [None, Some(u64::MAX)].map(|nodes| solve(&tangle(), &any(nodes)));
    assert_eq!(free.nodes, bounded.nodes);
}

#[test]
fn no_limit_makes_a_level_unsolvable_or_a_bound_too_high() {
    let position = tangle();
    let solved = solve(&position, &nodes(100_000)).outcome;
    let enough = solved.solution().unwrap().pushes();
    let memories = (0..24).map(|power| Limits { memory: 1 << power, ..nodes(1_000) });
    let no_time = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    for limits in memories.chain([no_time, nodes(0), nodes(1), nodes(100)]) {
        let bound = solve(&position, &limits).lower_bound(Metric::Pushes);
        assert!(bound.is_some_and(|bound| bound <= enough.0), "{limits:?}");
    }
}

#[test]
fn cancelling_stops_the_preparation_and_spoils_no_later_search() {
    let (position, cancel) = (field(), Cancel::new());
    let mut solver = Solver::new(position.board());
    cancel.cancel();
    let report = solver.solve(&position, &Limits::default(), &cancel, |_| {});
    assert!(matches!(report.outcome, Outcome::Unknown { .. }) && report.nodes == 0);
    assert_eq!(report.stopped_by, Some(StopCause::Cancel));
    let report = solver.solve(&position, &nodes(1), &Cancel::new(), |_| {});
    assert_eq!(report.lower_bound(Metric::Pushes), Some(2 * 40 * 12));
}
