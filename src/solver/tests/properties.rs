//! Random positions, judged by the plain search. `PROPTEST_CASES` sets how many.

use std::num::NonZeroUsize;

use proptest::prelude::*;

use super::graph::Graph;
use super::*;
use crate::formats::Collection;
use crate::rules::random::{any_direction, crowded_position, solvable_in};
use crate::solver::bounds::{Distances, FrozenWalls, Matching, Prices, Targets};
use crate::solver::deadlocks::{DeadGroups, corral_pushes, freezes, frozen_among};
use crate::solver::space::{Shift, Way};
use crate::solver::{Aim, Cancel, Limits, Solver, TableState, portfolio, prove, solve};

fn legal_pushes(problem: Problem, state: &State) -> Vec<Shift> {
    let (maze, mut pushes) = (problem.maze, Vec::new());
    Way::Push.list_shifts(maze, &state.boxes, &state.region(maze), maze.floor(), &mut pushes);
    pushes
}

pub(super) fn build_all(
    groups: &DeadGroups,
    problem: Problem,
    distances: &Distances,
    meter: &mut Meter,
) {
    while let Some(size) = groups.next_size(distances) {
        groups.build(size, problem.maze, distances, meter).unwrap();
    }
}

/// No rule calls a solvable position dead, and a corral keeps one of the best pushes.
fn check_deadlocks(problem: Problem, graph: &Graph, meter: &mut Meter) {
    let (maze, live) = (problem.maze, problem.distances.live());
    build_all(problem.dead_groups, problem, problem.distances, meter);
    for (position, left) in graph.solvable().filter(|&(_, left)| left > 0) {
        let state = state_of(problem, position);
        assert!(state.boxes.is_subset(live), "{position}");
        assert!(frozen_among(maze, live, &state.boxes).is_subset(maze.goals()), "{position}");
        let mut pushes = legal_pushes(problem, &state);
        assert_eq!(pushes.len(), position.legal_pushes().len());
        pushes.retain(|push| live.contains(push.to));
        for &push in &pushes {
            let boxes = state.after(push).boxes;
            let fatal = freezes(maze, live, &boxes, push.to)
                || problem.dead_groups.completed_by(push, &boxes).is_some();
            assert!(!fatal || graph.left_after(problem, position, push).is_none(), "{position}");
        }
        corral_pushes(maze, live, &state, &state.region(maze), &mut pushes);
        let best = pushes.iter().filter_map(|&it| graph.left_after(problem, position, it)).min();
        assert_eq!(best, Some(left - 1), "{position}");
    }
}

/// No bound is too high, and the matching after a push equals a fresh one.
fn check_bounds(problem: Problem, graph: &Graph, meter: &mut Meter) {
    let Problem { maze, distances, .. } = problem;
    let (mut matching, mut walls) =
        (Matching::new(distances), FrozenWalls::new(maze, Targets::goals(maze), meter));
    for (position, left) in graph.solvable() {
        let state = state_of(problem, position);
        let frozen = frozen_among(maze, distances.live(), &state.boxes);
        if frozen != state.boxes {
            assert!(walls.bound(&state, &frozen, meter).unwrap().unwrap() <= left);
        }
        assert!(matching.bound(distances, &state, meter).unwrap().unwrap() <= left, "{position}");
        for push in legal_pushes(problem, &state) {
            let fresh = Matching::new(distances).bound(distances, &state.after(push), meter);
            assert_eq!(
                matching.bound_after(distances, distances.places(push)),
                fresh.unwrap(),
                "{position}"
            );
        }
    }
}

/// The same for the way back to the start.
fn check_way_back(problem: Problem, graph: &Graph, meter: &mut Meter) {
    let (maze, groups) = (problem.maze, DeadGroups::default());
    let back = Distances::new(maze, maze.floor(), Targets::start(problem.start), meter).unwrap();
    let mut matching = Matching::new(&back);
    build_all(&groups, problem, &back, meter);
    for (position, &depth) in graph.positions.iter().zip(&graph.depth) {
        let state = state_of(problem, position);
        assert!(matching.bound(&back, &state, meter).unwrap().unwrap() <= depth, "{position}");
        for push in legal_pushes(problem, &state) {
            let pull = Way::Pull.shift(maze, push.to, push.direction.opposite());
            assert_eq!(groups.completed_by(pull, &state.boxes), None, "{position}");
        }
    }
}

/// A solution's length is the base plus its waste.
fn check_prices(problem: Problem, graph: &Graph, meter: &mut Meter) {
    let prices = Prices::new(problem.distances, problem.start, meter).unwrap().unwrap();
    let (mut position, mut waste) = (graph.positions[0].clone(), 0);
    let Some(fewest) = graph.left[0] else { return };
    for left in (0..fewest).rev() {
        let pushes = legal_pushes(problem, &state_of(problem, &position));
        let is_best = |&push: &Shift| graph.left_after(problem, &position, push) == Some(left);
        let push = pushes.into_iter().find(is_best).unwrap();
        waste += prices.waste(Way::Push, push);
        position = position.after(push.as_push(problem.maze)).unwrap();
    }
    let end = state_of(problem, &position);
    assert_eq!(prices.base() + waste + prices.waste_of_staying(&end.boxes, end.player), fewest);
}

/// The learning search's own bound ends exactly at the minimum, with the dead groups and without.
fn check_learning(position: &Position, fewest: Option<Pushes>) {
    for has_groups in [false, true] {
        with_problem(position, |problem, findings, meter| {
            if has_groups {
                build_all(problem.dead_groups, problem, problem.distances, meter);
            }
            let _ = prove::search_by_learning(problem, None, findings, meter);
            assert_eq!(findings.lower_bound(), fewest.unwrap_or(Findings::ENDLESS), "{position}");
            assert_exact(&findings.outcome(), fewest);
        });
    }
}

/// All strategies at once, without the first try that would end most small levels.
fn check_race(position: &Position, fewest: Option<Pushes>) {
    with_problem(position, |problem, _, _| {
        let limits = Limits { threads: NonZeroUsize::new(2).unwrap(), ..Limits::untimed() };
        let findings = Findings::new(position, Budget::of(&limits));
        portfolio::race(&portfolio::STRATEGIES, problem, &findings, &mut |_| {});
        assert_exact(&findings.outcome(), fewest);
    });
}

/// Generated levels waste far more than random ones, so nogoods get studied and zones matter.
#[test]
fn tangled_levels_agree_with_the_plain_search() {
    let pack = Collection::read("pack", include_bytes!("../../../levels/workshop.sok")).unwrap();
    for position in pack.levels.iter().map(|level| level.position().unwrap()) {
        let fewest = plain::fewest_pushes(&position);
        check_learning(&position, fewest);
        check_race(&position, fewest);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn each_rule_holds_in_every_position(start in crowded_position()) {
        with_problem(&start, |problem, _, meter| {
            let graph = Graph::new(&start);
            check_deadlocks(problem, &graph, meter);
            check_bounds(problem, &graph, meter);
            check_way_back(problem, &graph, meter);
            check_prices(problem, &graph, meter);
        });
    }

    /// What a solver remembers of earlier positions, with the table or without, is true.
    #[test]
    fn a_solver_stays_exact_through_a_game(
        mut position in crowded_position(),
        steps in prop::collection::vec(any_direction(), 30),
        has_table: bool,
    ) {
        let (graph, mut solver) = (Graph::new(&position), Solver::new(position.board()));
        let (limits, cancel) = (Limits::untimed(), Cancel::new());
        if has_table {
            prop_assert_eq!(solver.grow_table(Metric::Pushes, &limits, &cancel), TableState::Complete);
        }
        for direction in steps {
            let _ = position.step(direction);
            let fewest = graph.left[graph.numbers[&position.normalised()]].map(Pushes);
            let known = solver.look_up(&position, Metric::Pushes);
            if has_table || known.is_proven(Metric::Pushes) {
                assert_exact(&known.outcome, fewest);
            }
            assert_exact(&solver.solve(&position, &limits, &cancel, |_| {}).outcome, fewest);
        }
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn each_prover_agrees_with_the_plain_search(position in crowded_position()) {
        let fewest = plain::fewest_pushes(&position);
        for search in [prove::search_forward, prove::search_both_ways] {
            outcome_of(search, &position).inspect(|outcome| assert_exact(outcome, fewest));
        }
        check_learning(&position, fewest);
        check_race(&position, fewest);
        let any = solve(&position, &Limits { aim: Aim::AnySolution, ..Limits::untimed() });
        prop_assert_eq!(any.outcome.solution().is_some(), fewest.is_some());
        prop_assert!(any.lower_bound(Metric::Pushes).map(Pushes) <= fewest || fewest.is_none());
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn symmetry_changes_no_answer(half in solvable_in(4, 4, 1..=2)) {
        let position = mirrored(&half);
        let fewest = plain::fewest_pushes(&position);
        outcome_of(prove::search_both_ways, &position).inspect(|it| assert_exact(it, fewest));
        check_learning(&position, fewest);
    }
}
