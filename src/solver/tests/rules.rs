//! Each rule at work on a board drawn for it.

use super::*;
use crate::rules::{Direction, Solution, Square, drawn};
use crate::solver::bounds::{Distances, FrozenWalls, Matching, Targets};
use crate::solver::deadlocks::{DeadGroups, corral_pushes, frozen_among};
use crate::solver::space::{Keys, Maze, Way};
use crate::solver::{Cancel, Limits, Solver, prove, solve};

/// Runs `test` on a drawn position, however dead it is.
fn on<T>(picture: &str, test: impl FnOnce(&Maze, &Distances, &State, &mut Meter) -> T) -> T {
    let position = drawn(picture);
    let (maze, budget) = (Maze::new(position.board()), Budget::unlimited());
    let meter = &mut Meter::new(&budget);
    let distances = Distances::new(&maze, maze.floor(), Targets::goals(&maze), meter).unwrap();
    test(&maze, &distances, &State::of(&maze, &position).unwrap(), meter)
}

fn matching_bound(picture: &str) -> Option<u32> {
    on(picture, |_, distances, state, meter| {
        Matching::new(distances).bound(distances, state, meter).unwrap()
    })
}

fn frozen_boxes(picture: &str) -> usize {
    on(picture, |maze, distances, state, _| {
        frozen_among(maze, distances.live(), &state.boxes).len()
    })
}

#[test]
fn a_box_by_a_wall_without_a_goal_is_dead() {
    let picture = "
        ######
        # $  #
        #@ . #
        ######";
    assert_eq!(matching_bound(picture), None);
}

#[test]
fn the_distance_depends_on_the_players_side() {
    let behind = "
        #########
        ######  #
        #. $ @  #
        #########";
    let in_front = "
        #########
        #####   #
        #.@$    #
        #####   #
        #########";
    assert_eq!(matching_bound(behind), Some(2));
    assert_eq!(matching_bound(in_front), Some(8));
}

#[test]
fn two_boxes_cannot_share_the_only_goal_that_they_reach() {
    let picture = "
        ########
        # $ $ .#
        #@  .  #
        #      #
        ########";
    assert_eq!(matching_bound(picture), None);
}

#[test]
fn neighbours_by_a_wall_freeze_but_not_in_the_open() {
    let by_a_wall = "
        ########
        #. $$ .#
        #@     #
        ########";
    let in_the_open = "
        ########
        #      #
        #      #
        #. $$ .#
        #      #
        #@     #
        ########";
    assert_eq!((frozen_boxes(by_a_wall), frozen_boxes(in_the_open)), (2, 0));
}

#[test]
fn boxes_frozen_on_goals_can_seal_off_another_goal() {
    let picture = "
        #########
        #.**  $@#
        ####    #
        #########";
    assert!(matching_bound(picture).is_some());
    on(picture, |maze, distances, state, meter| {
        let frozen = frozen_among(maze, distances.live(), &state.boxes);
        assert_eq!(
            FrozenWalls::new(maze, Targets::goals(maze), meter).bound(state, &frozen, meter),
            Ok(None)
        );
    });
}

#[test]
fn a_corral_that_must_open_is_opened_first() {
    let picture = "
        ##########
        ####     #
        #. $  $ .#
        ####  @  #
        ##########";
    on(picture, |maze, distances, state, _| {
        let (live, region, mut pushes) = (distances.live(), state.region(maze), Vec::new());
        Way::Push.list_shifts(maze, &state.boxes, &region, live, &mut pushes);
        assert_eq!(pushes.len(), 3);
        corral_pushes(maze, live, state, &region, &mut pushes);
        let kept: Vec<_> = pushes.iter().map(|it| (maze.square(it.from), it.direction)).collect();
        assert_eq!(kept, [(Square::new(2, 3), Direction::Left)]);
    });
}

#[test]
fn the_table_of_pairs_sees_a_jam_before_it_freezes() {
    let picture = "
        ##########
        #   ###  #
        #@$  $ ..#
        #   ###  #
        ##########";
    on(picture, |maze, distances, state, meter| {
        let groups = DeadGroups::default();
        // Groups are smaller than the level, so this one needs telling to build them.
        groups.build(2, maze, distances, meter).unwrap();
        let push = Way::Push.shift(maze, maze.cell(Square::new(2, 2)), Direction::Right);
        let boxes = state.after(push).boxes;
        assert!(frozen_among(maze, distances.live(), &boxes).is_empty());
        assert_eq!(groups.completed_by(push, &boxes).unwrap()[..], [maze.cell(Square::new(2, 5))]);
    });
}

#[test]
fn mirror_images_share_a_key_only_if_the_start_is_symmetric() {
    let has_one_key = |picture| {
        on(picture, |maze, distances, start, _| {
            let keys = Keys::new(maze, distances.live()).with_symmetries(start);
            let key_with = |columns: [u16; 2]| {
                let boxes = maze.set_of(columns.map(|column| maze.cell(Square::new(0, column))));
                let mut key = keys.encoding().blank_key();
                keys.write(State { boxes, player: start.player }, &mut key);
                key
            };
            key_with([2, 7]) == key_with([3, 8])
        })
    };
    assert!(has_one_key("#. $ @ $ .#"));
    assert!(!has_one_key("#. $ @$  .#"));
}

/// The same trouble in many rooms costs a best-first search the product of their states, and the
/// learning search their sum.
#[test]
fn learning_adds_up_the_waste_of_rooms_that_are_apart() {
    let rooms = |count: usize| {
        let rows = ["#######", "#     #", "# $$..#", "#     #", "#     #", "## ####"];
        let rows = rows.map(|row| row.repeat(count)).join("\n");
        drawn(&format!("{rows}\n#@{}#", " ".repeat(7 * count - 3)))
    };
    let one = plain::fewest_pushes(&rooms(1)).unwrap();
    assert!(Some(one.0) > matching_bound(&rooms(1).to_string()));
    with_problem(&rooms(12), |problem, findings, meter| {
        let _ = prove::search_by_learning(problem, None, findings, meter);
        assert_exact(&findings.outcome(), Some(Pushes(12 * one.0)));
    })
    .unwrap();
}

#[test]
fn one_box_needs_no_search_on_a_board_of_any_width() {
    let floor = " ".repeat(197);
    let report = solve(&drawn(&format!("#@${floor}.#")), &Limits::untimed());
    assert_exact(&report.outcome, Some(Pushes(198)));
    assert_eq!(report.nodes, 0);
}

#[test]
fn a_solution_of_one_push_loses_its_needless_walk_too() {
    let position = drawn("#@ $.#");
    let (left, right) = (Direction::Left, Direction::Right);
    let known = Solution::replay(&position, [right, left, right, right]).unwrap();
    let mut solver = Solver::new(position.board());
    let report = solver.improve(&position, &known, &Limits::untimed(), &Cancel::new(), |_| {});
    assert_eq!(report.outcome.solution().unwrap().to_string(), "rR");
}

#[test]
fn a_solved_position_has_nothing_to_tidy() {
    let position = drawn("#@ *#");
    assert_exact(
        &Solver::for_play(position.board()).look_up(&position, Metric::Pushes).outcome,
        Some(Pushes(0)),
    );
}
