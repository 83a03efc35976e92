//! For each rule, a proof of something false that breaks no other.

use super::{MAKE_WAY, MAKE_WAY_IN_3, MAKE_WAY_IN_5, judge};
use crate::rules::{Direction, Solution, drawn};

/// A level, a solution, and the lines that deny that there is one so short.
struct Lie {
    picture: &'static str,
    solution: &'static str,
    claim: String,
}

impl Lie {
    fn dead(picture: &'static str, solution: &'static str) -> Self {
        Self { picture, solution, claim: "bound dead".to_owned() }
    }

    fn make_way_takes_5() -> Self {
        let claim = format!("bound 4|solution {MAKE_WAY_IN_5}");
        Self { picture: MAKE_WAY, solution: MAKE_WAY_IN_3, claim }
    }

    /// At these prices the left box wastes 2 by staying. The goals are squares 9 and 10.
    fn solved_takes_2() -> Self {
        let claim = "bound 2|solution drUluurD|prices 3 0".to_owned();
        Self { picture: "----\n----\n@**-\n----\n----", solution: "", claim }
    }

    #[track_caller]
    fn is_caught(&self, argument: &str, reason: &str) {
        let steps = self.solution.chars().filter_map(Direction::from_letter);
        let truth = Solution::replay(&drawn(self.picture), steps).unwrap().pushes();
        let verdict = judge(self.picture, &format!("{}|{argument}", self.claim));
        assert!(verdict.pushes.is_none_or(|claimed| truth < claimed));
        assert_eq!(verdict.flaw.map(|flaw| flaw.reason).as_deref(), Some(reason), "{argument}");
        assert_eq!(verdict.lower_bound, None);
    }
}

const SHORT: &str = "the waste does not add up to the bound";
const STAYING: &str = "the boxes waste less by staying";
const NO_REGION: &str = "a region has no `solved` line";
const OPEN_START: &str = "the start is left open";

#[test]
fn the_waste_must_add_up() {
    Lie::dead("@$.", "R").is_caught("prices 0|zone|start", SHORT);
}

#[test]
fn a_nogood_has_no_more_boxes_than_the_level() {
    let argument = "prices 0|zone|nogood 1 push dead 0 : 1 2|start 1";
    Lie::dead("@$.", "R").is_caught(argument, "it has more boxes than the level");
}

#[test]
fn the_prices_are_taken_off() {
    Lie::make_way_takes_5().is_caught("prices 9 9|zone|start", SHORT);
}

#[test]
fn every_push_must_be_answered() {
    let argument = "prices 0|zone|nogood 1 push dead 0 : 1|start 1";
    Lie::dead("@$.", "R").is_caught(argument, "`1 r` is not shown to waste enough");
}

#[test]
fn every_pull_must_be_answered() {
    let argument = "prices 0|zone|nogood 1 pull dead 1 : 2|solved 0 1|start";
    Lie::dead("@$.", "R").is_caught(argument, "`2 l` is not shown to waste enough");
}

#[test]
fn boxes_on_goals_may_stay() {
    let argument =
        "prices 0|zone|nogood 1 push dead 0 : 1 ; 1 r 2|nogood 2 push dead 1 : 2|start 1";
    Lie::dead("@$.", "R").is_caught(argument, STAYING);
}

#[test]
fn boxes_that_are_pulled_home_may_stay() {
    let nogoods = "nogood 1 pull dead 1 : 2 ; 2 l 2|nogood 2 pull dead 0 : 1";
    Lie::dead("@$.", "R").is_caught(&format!("prices 0|zone|{nogoods}|solved 0 1|start"), STAYING);
}

#[test]
fn a_cited_nogood_needs_its_boxes() {
    let argument = "prices 0|zone|nogood 1 push dead 1 : 0|start 1";
    Lie::dead("-@$.", "R").is_caught(argument, "nogood 1 does not apply");
}

#[test]
fn a_cited_nogood_needs_the_player_in_its_region() {
    let argument = "prices 0|zone|nogood 1 push dead 0 : 1|start 1";
    Lie::dead(".$@", "L").is_caught(argument, "nogood 1 does not apply");
}

#[test]
fn a_cited_nogood_must_go_the_same_way() {
    let argument = "zone|nogood 1 push 2 8 : 9 10|solved 0 1|start 1";
    Lie::solved_takes_2().is_caught(argument, "nogood 1 does not apply");
}

#[test]
fn cited_nogoods_must_be_disjoint() {
    let argument = "zone|nogood 1 push 2 8 : 9 10|start 1 1";
    Lie::solved_takes_2().is_caught(argument, "cited nogoods share a box");
}

#[test]
fn the_matching_is_not_added_to_nogoods() {
    Lie::solved_takes_2().is_caught("zone|nogood 1 push 2 8 : 9 10|start 1", SHORT);
}

#[test]
fn the_matching_of_a_few_boxes_may_leave_the_dear_goals_out() {
    let argument = "zone|nogood 1 push 2 8 : 9|start 1";
    Lie::solved_takes_2().is_caught(argument, "`9 r` is not shown to waste enough");
}

#[test]
fn the_matching_does_not_count_beside_a_zone() {
    Lie::solved_takes_2().is_caught("zone 9 10|solved 0|start", SHORT);
}

#[test]
fn staying_is_counted_at_one_end_only() {
    Lie::solved_takes_2().is_caught("zone|solved 0|start", SHORT);
    let argument = "zone 9 10|nogood 1 push 2 8 : 9 10|solved 0|start 1";
    Lie::solved_takes_2().is_caught(argument, STAYING);
}

#[test]
fn a_push_is_counted_at_one_end_only() {
    let nogoods =
        "nogood 1 push 1 5 : 6 8 ; 6 r 2|nogood 2 push dead 6 : 7 8|nogood 3 pull 1 0 : 9";
    for (zone, shift) in [("zone 9", "`8 r`"), ("zone", "`9 l`")] {
        let argument = format!("prices 0 0|{zone}|{nogoods}|solved 0 3|start 1");
        Lie::make_way_takes_5()
            .is_caught(&argument, &format!("{shift} is not shown to waste enough"));
    }
}

#[test]
fn a_solution_may_end_in_any_region() {
    let lie = Lie::dead("@$.-", "R");
    lie.is_caught("prices 0|zone|nogood 1 pull dead 3 : 2|solved 3 1|start", NO_REGION);
    lie.is_caught("prices 0|zone|nogood 1 pull dead 3 : 2|solved 0|solved 3 1|start", SHORT);
    lie.is_caught("radius dead|solved 3|start", NO_REGION);
    lie.is_caught("radius dead|start", NO_REGION);
}

#[test]
fn a_fence_is_made_of_boxes() {
    let argument = "prices 0|zone|nogood 1 push dead 1 : 2 / 0|start 1";
    Lie::dead("-@$.", "R").is_caught(argument, "a fence is made of the line's boxes");
}

#[test]
fn a_fence_must_have_to_move() {
    let lie = Lie::dead("*@$.", "R");
    lie.is_caught("prices 0 0|zone|nogood 1 push dead 1 : 0 2 / 0|start 1", STAYING);
    lie.is_caught("radius 0|from 0 1 : 0 2 / 0|start", "the boxes need not move");
}

#[test]
fn a_push_of_a_fence_that_stays_outside_may_come_later() {
    let nogoods = "nogood 1 push dead 5 : 6 8 / 6 ; 6 r 2|nogood 2 push dead 6 : 7 8";
    let lie = Lie::dead(MAKE_WAY, MAKE_WAY_IN_3);
    lie.is_caught(&format!("prices 0 0|zone|{nogoods}|start 1"), "nogood 2 does not apply");
    let reason = "`6 r` leads to a position that is left open";
    lie.is_caught("radius 0|from 0 5 : 6 8 / 6|from 1 6 : 7 8|start", reason);
}

#[test]
fn a_push_of_a_fence_that_cannot_be_made_now_may_come_later() {
    let nogoods = "nogood 1 push dead 1 : 3 4 / 4 ; 4 r 2|nogood 2 push dead 4 : 3";
    Lie::dead("-@###\n-$$-.\n#.###", "DRR")
        .is_caught(&format!("prices 0 0|zone|{nogoods}|start 1"), "nogood 2 does not apply");
}

#[test]
fn the_forward_set_must_hold_the_start_be_closed_and_be_unsolved() {
    let lie = Lie::dead("@$.", "R");
    lie.is_caught("radius 0|start", OPEN_START);
    lie.is_caught("radius 0|from 0 0 : 1|start", "`1 r` leads to a position that is left open");
    lie.is_caught("radius 0|from 0 0 : 1|from 1 1 : 2|start", "the boxes need not move");
}

#[test]
fn the_backward_set_must_hold_the_end_and_be_closed() {
    let lie = Lie::dead("@$.", "R");
    lie.is_caught("radius dead|solved 0|start", "this solved position is left open");
    let reason = "`2 l` leads to a position that is left open";
    lie.is_caught("radius dead|to 0 1 : 2|solved 0|start", reason);
}

#[test]
fn the_radius_is_neither_overstated_nor_overrated() {
    let lie = Lie::make_way_takes_5();
    lie.is_caught("radius 4|solved 0|start", "this solved position is left open");
    lie.is_caught("radius 3|solved 0|start", OPEN_START);
}

#[test]
fn the_two_sets_must_not_meet_too_soon() {
    Lie::dead("@$.", "R").is_caught("radius dead|to 0 1 : 2|to 1 0 : 1|solved 0|start", OPEN_START);
}

#[test]
fn a_listed_depth_must_not_be_too_great() {
    Lie::make_way_takes_5().is_caught("radius 0|from 9 5 : 6 8|start", OPEN_START);
    let reason = "this solved position is left open";
    Lie::make_way_takes_5().is_caught("radius dead|to 9 0 : 8 9|solved 0|start", reason);
}

#[test]
fn a_listed_position_needs_the_player_in_its_region() {
    Lie::dead(".$@", "L").is_caught("radius 0|from 0 0 : 1|start", OPEN_START);
}

#[test]
fn a_search_may_drop_only_what_is_dead() {
    let nogoods = "nogood 1 push 1 5 : 6 8 ; 6 r 2|nogood 2 push dead 6 : 7 8";
    Lie::dead(MAKE_WAY, MAKE_WAY_IN_3)
        .is_caught(&format!("radius 0|{nogoods}|start 1"), OPEN_START);
}

#[test]
fn a_mirror_image_must_keep_the_goals() {
    let argument = "radius 0|from 0 5 : 7|from 1 7 : 6|start";
    Lie::dead("-----\n@-$.-\n-----", "rR")
        .is_caught(argument, "`7 r` leads to a position that is left open");
}

/// No pull leads home from the right of the goal, and that says nothing of the left.
#[test]
fn a_mirror_image_must_keep_the_start() {
    let argument = "radius dead|to 0 3 : 2|solved 0|solved 3|start";
    Lie::dead("@$.--", "R").is_caught(argument, "this solved position is left open");
}
