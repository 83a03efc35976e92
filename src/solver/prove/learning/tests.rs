//! Where a nogood holds, and what a plan is good for.

use super::nogood::Nogood;
use super::*;
use crate::rules::{Square, drawn};
use crate::solver::bounds::Scope;
use crate::solver::meter::Budget;
use crate::solver::plain;
use crate::solver::space::{CellSet, Maze, State, Way};
use crate::solver::tests::with_problem;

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
