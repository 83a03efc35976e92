//! Where a nogood holds.

use proptest::prelude::*;

use super::conflict::Conflict;
use super::nogood::Nogood;
use super::subproblem::{Scope, Subproblem};
use super::*;
use crate::rules::random::crowded_position;
use crate::rules::{Position, Square, drawn};
use crate::solver::meter::Budget;
use crate::solver::space::{CellSet, Maze, State, Way};
use crate::solver::tests::graph::Graph;
use crate::solver::tests::{config, with_problem};

/// No position wastes less than the nogoods of a search from `start` say, sums included. Returns
/// how many waste just so much.
fn check_nogoods(start: &Position) -> Option<usize> {
    with_problem(start, |problem, findings, meter| {
        let Problem { maze, distances, .. } = problem;
        let prices = &Prices::new(distances, problem.start, meter).unwrap().unwrap();
        let waste = &mut Waste::new(maze, prices, findings);
        let nogoods = &mut Nogoods::new(maze, None, meter.lease());
        let _ = ends::bound_waste(problem, waste, nogoods, meter)
            .and_then(|()| restarts::until_proven(problem, waste, nogoods, meter));
        let budget = Budget::unlimited();
        let meter = &mut Meter::new(&budget);
        let is_exact = |&(position, left): &(&Position, u32)| {
            let state = State::of(maze, position).unwrap();
            let heights: u32 = state.boxes.iter().map(|it| prices.height(it, state.player)).sum();
            let waste = left + prices.of_goals().iter().sum::<u32>() - heights;
            let mut exceeds = |slack| nogoods.recall(&state, slack, meter).unwrap().is_some();
            assert!(!exceeds(waste), "{position}");
            waste.checked_sub(1).is_some_and(exceeds)
        };
        Graph::new(start).solvable().filter(is_exact).count()
    })
}

#[test]
fn nogoods_tell_the_exact_waste_of_some_positions() {
    let position = drawn(
        "------
         ------
         @$$-..
         ------
         ------",
    );
    assert!(check_nogoods(&position) > Some(0));
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn nogoods_hold_in_every_position(start in crowded_position()) {
        check_nogoods(&start);
    }
}

#[test]
fn boxes_are_a_fence_only_if_their_pushes_are_legal_and_go_inward() {
    with_problem(&drawn("@$-$-.."), |problem, _, meter| {
        let Problem { maze, distances, start, .. } = problem;
        let prices = &Prices::new(distances, start, meter).unwrap().unwrap();
        let subproblem = &Subproblem::whole(problem, prices);
        let conflict = Conflict::open(subproblem, start, 0);
        let is_fence = |column, goes_inward| {
            let boxes = maze.set_of([maze.cell(Square::new(0, column))]);
            conflict.fence(boxes, |_| goes_inward).is_some()
        };
        assert_eq!(
            [is_fence(1, true), is_fence(1, false), is_fence(3, true)],
            [true, false, false]
        );
    })
    .unwrap();
}

#[test]
fn nogoods_are_kept_only_for_a_scope_that_counts_all_their_waste() {
    let position = drawn("@$-.");
    let (maze, budget) = (&Maze::new(position.board()), Budget::unlimited());
    let (state, meter) = (State::of(maze, &position).unwrap(), &mut Meter::new(&budget));
    let (all, none) = (maze.goals(), &maze.empty_set());
    let scope = |way, exits: &CellSet, uncounted: &CellSet| Scope {
        way,
        exits: exits.clone(),
        uncounted: uncounted.clone(),
    };
    for (next, is_kept) in [
        (scope(Way::Push, all, all), true),
        (scope(Way::Push, none, none), true),
        (scope(Way::Pull, all, all), false),
        (scope(Way::Push, maze.floor(), all), false),
        (scope(Way::Push, all, maze.floor()), false),
    ] {
        let mut nogoods = Nogoods::new(maze, None, meter.lease());
        nogoods.serve(scope(Way::Push, all, all), meter);
        nogoods.learn(&Nogood::new(state.boxes.clone(), 2), state.player).unwrap();
        nogoods.serve(next, meter);
        assert_eq!(nogoods.recall(&state, 0, meter).unwrap().is_some(), is_kept);
    }
}
