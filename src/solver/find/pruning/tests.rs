//! Each rule on a drawn board, and none on a position that lies on a solution.

use proptest::prelude::*;

use super::*;
use crate::rules::random::solvable_position;
use crate::rules::{Position, drawn};
use crate::solver::find::tests::{cell, with_course};
use crate::solver::plain;
use crate::solver::tests::config;

fn is_pruned(position: &Position, way: Way, state: impl FnOnce(Course) -> State) -> bool {
    let is_dead = with_course(position, way, |course, meter| {
        let state = state(course);
        Pruner::new(course, meter).is_dead(&state, &state.region(course.maze), meter)
    });
    is_dead.unwrap().unwrap()
}

fn check_start(picture: &str, is_dead: bool) {
    let position = drawn(picture);
    assert_eq!(plain::fewest_pushes(&position).is_none(), is_dead);
    assert_eq!(is_pruned(&position, Way::Push, |course| course.problem.start.clone()), is_dead);
}

#[test]
fn frozen_boxes_can_seal_off_a_goal() {
    check_start(
        "
        #######
        #.**  #
        ##    #
        #  $@ #
        #     #
        #######",
        true,
    );
}

#[test]
fn a_corral_is_dead_if_it_cannot_be_opened() {
    let picture = "
        ###########
        #   #?#   #
        # @$   $..#
        #   #?#   #
        ###########";
    check_start(&picture.replace('?', "#"), true);
    check_start(&picture.replace("#?#", "   "), false);
}

#[test]
fn boxes_that_cannot_be_pulled_never_get_home() {
    let position = drawn(
        "
        ########
        #      #
        # $$.. #
        # $$..@#
        #      #
        #      #
        ########",
    );
    let walled_in = |course: Course| {
        let at = |(row, column)| cell(course.maze, row, column);
        State {
            boxes: course.maze.set_of([(1, 4), (1, 5), (2, 6), (2, 5)].map(at)),
            player: at((1, 6)),
        }
    };
    assert!(is_pruned(&position, Way::Pull, walled_in));
    assert!(!is_pruned(&position, Way::Pull, |course| course.problem.start.clone()));
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn nothing_on_a_solution_is_dead(position in solvable_position()) {
        let mut here = position.clone();
        while !here.is_solved() {
            for way in [Way::Push, Way::Pull] {
                let is_dead = is_pruned(&position, way, |course| State::of(course.maze, &here).unwrap());
                prop_assert!(!is_dead, "{:?}", way);
            }
            let onward = here.legal_pushes().into_iter().filter_map(|push| here.after(push));
            let solvable = onward.filter_map(|next| Some((plain::fewest_pushes(&next)?, next)));
            here = solvable.min_by_key(|next| next.0).unwrap().1;
        }
    }
}
