//! Where a nogood holds, and what a packing plan is good for.

use proptest::prelude::*;

use super::conflict::Conflict;
use super::nogood::Nogood;
use super::ordering::MoveOrdering;
use super::subproblem::Subproblem;
use super::*;
use crate::rules::random::{crowded_position, solvable_in};
use crate::rules::{Position, Square, drawn};
use crate::solver::bounds::Scope;
use crate::solver::meter::Budget;
use crate::solver::plain;
use crate::solver::space::{CellSet, Maze, State, Way};
use crate::solver::tests::graph::Graph;
use crate::solver::tests::{config, mirrored, sharing, with_problem};

/// No position wastes less than `nogoods` say. Returns how many waste just so much.
fn check_nogoods(
    problem: Problem,
    prices: &Prices,
    nogoods: &mut Nogoods,
    graph: &Graph,
    meter: &mut Meter,
) -> usize {
    let is_exact = |&(position, left): &(&Position, u32)| {
        let state = State::of(problem.maze, position).unwrap();
        let waste = prices.waste_within(left, &state);
        let mut exceeds = |slack| nogoods.recall(&state, slack, meter).unwrap().is_some();
        assert!(!exceeds(waste), "{position}");
        waste.checked_sub(1).is_some_and(exceeds)
    };
    graph.solvable().filter(is_exact).count()
}

/// Searches from several positions in turn, and checks what each leaves for the next, images and
/// sums included.
fn check_shared_nogoods(start: &Position) -> usize {
    let (graph, budget, mut exact) = (&Graph::new(start), Budget::unlimited(), 0);
    let (mut knowledge, meter) = (sharing::knowledge_of(start), &mut Meter::new(&budget));
    // A box that is walled off is answered without a search.
    if State::of(&knowledge.maze, start).is_none() {
        return 0;
    }
    let unsolved = graph.positions.iter().filter(|position| !position.is_solved());
    // Those near the start are less often dead at a glance.
    for (variant, position) in unsolved.step_by(3).take(5).enumerate() {
        sharing::learn(&mut knowledge, position, variant);
        let state = State::of(&knowledge.maze, position).unwrap();
        let problem = knowledge.problem(&state);
        let Some(prices) = &prices_to_share(problem, meter).unwrap() else { continue };
        let exchange = Exchange::new(problem.shared_nogoods, budget.memory());
        let nogoods = &mut Nogoods::sharing(problem.maze, exchange, meter.lease());
        nogoods.serve(Subproblem::whole(problem, prices).scope(), meter).unwrap();
        exact += check_nogoods(problem, prices, nogoods, graph, meter);
    }
    exact
}

/// Blames the rivals in every position, and checks that wherever else they stand together.
fn check_rivals(start: &Position) -> Option<usize> {
    with_problem(start, |problem, _, meter| {
        let (maze, graph) = (problem.maze, &Graph::new(start));
        let prices = &Prices::new(problem.distances, problem.start, meter).unwrap().unwrap();
        let mut ordering = MoveOrdering::new(problem, prices, &[], meter).unwrap();
        let nogoods = &mut Nogoods::new(maze, None, meter.lease());
        for state in graph.positions.iter().map(|position| State::of(maze, position).unwrap()) {
            for slack in [0, 2] {
                if let Some(rivals) = ordering.rivals(&state, slack, meter).unwrap() {
                    nogoods.learn(&rivals, state.player, meter).unwrap();
                }
            }
        }
        check_nogoods(problem, prices, nogoods, graph, meter)
    })
}

#[test]
fn nogoods_and_rivals_tell_the_exact_waste_of_some_positions() {
    let position = drawn(
        "------
         ------
         @$$-..
         ------
         ------",
    );
    assert!(check_shared_nogoods(&position) > 0);
    assert!(check_rivals(&drawn("-----------\n-.-$-@-$-.-\n-----------")) > Some(0));
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn shared_nogoods_and_rivals_hold_in_every_position(start in crowded_position()) {
        check_shared_nogoods(&start);
        check_rivals(&start);
    }
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn mirror_images_of_nogoods_hold_in_every_position(half in solvable_in(4, 4, 1..=2)) {
        check_shared_nogoods(&mirrored(&half));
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
        prices: vec![0],
        exits: exits.clone(),
        uncounted: uncounted.clone(),
    };
    for (next, is_kept) in [
        (scope(Way::Push, all, all), true),
        (scope(Way::Push, none, none), true),
        (scope(Way::Pull, all, all), false),
        (Scope { prices: vec![2], ..scope(Way::Push, all, all) }, false),
        (scope(Way::Push, maze.floor(), all), false),
        (scope(Way::Push, all, maze.floor()), false),
    ] {
        let mut nogoods = Nogoods::new(maze, None, meter.lease());
        nogoods.serve(scope(Way::Push, all, all), meter).unwrap();
        nogoods.learn(&Nogood::new(state.boxes.clone(), 2), state.player, meter).unwrap();
        nogoods.serve(next, meter).unwrap();
        assert_eq!(nogoods.recall(&state, 0, meter).unwrap().is_some(), is_kept);
    }
}

#[test]
fn a_nogood_holds_for_its_mirror_image_if_the_prices_are_symmetric_too() {
    let position = drawn(".-$@$-.");
    let (maze, budget) = (&Maze::new(position.board()), Budget::unlimited());
    let (start, meter) = (State::of(maze, &position).unwrap(), &mut Meter::new(&budget));
    let [left, right] = [2, 4].map(|column| maze.set_of([maze.cell(Square::new(0, column))]));
    for (prices, is_mirrored) in [(vec![1, 1], true), (vec![1, 3], false)] {
        let mut nogoods = Nogoods::new(maze, None, meter.lease());
        let (exits, uncounted) = (maze.empty_set(), maze.empty_set());
        nogoods.serve(Scope { way: Way::Push, prices, exits, uncounted }, meter).unwrap();
        nogoods.learn(&Nogood::new(left.clone(), 2), start.player, meter).unwrap();
        let image = State { boxes: right.clone(), player: start.player };
        assert_eq!(nogoods.recall(&image, 0, meter).unwrap().is_some(), is_mirrored);
    }
}

/// To fill either goal the player must stand on the other, so the first box waits further left.
#[test]
fn a_rehearsal_parks_a_box_where_the_backward_end_did() {
    let position = drawn(
        "-------
         --.-.#-
         ###-##-
         ##-$-$-
         ##----@",
    );
    with_problem(&position, |problem, findings, meter| {
        let prices = &Prices::new(problem.distances, problem.start, meter).unwrap().unwrap();
        let (waste, ties) = (&mut Waste::new(problem.maze, prices, findings), TieBreaks::default());
        let nogoods = &mut Nogoods::new(problem.maze, None, meter.lease());
        ends::bound_waste(problem, waste, nogoods, ties, meter).unwrap();
        assert_eq!(waste.zone.waste, 2);
        restarts::rehearse(problem, waste, &waste.zone, ties, meter).unwrap();
        assert_eq!(findings.best_pushes(), plain::fewest_pushes(&position));
    })
    .unwrap();
}
