//! Playing in reverse.

use insta::assert_snapshot;

use super::*;

/// Walks to the box of `Bend` on its goal, and pulls it up to the corner.
const TO_THE_CORNER: &str = "R l l l j k k";

#[test]
fn the_boxes_start_on_the_goals_and_the_attempt_stays() {
    let mut game = game();
    assert_snapshot!("reverse", game.play("l R").screen());
    assert_eq!(game.play("l l l j k").shows("Pulls 1").play("R").moves(), "R");
    game.play("R").shows("Pulls 1").play("u").shows("Pulls 0").play("K").shows("Pulls 0");
}

#[test]
fn pulls_that_reach_the_start_give_a_solution_of_the_players_own() {
    let mut game = game();
    game.play(TO_THE_CORNER).play("H j h").hides("Found").play("h").shows("Found");
    assert_eq!(game.play("enter").shows("Solved ★★★").moves(), "RRurDD");
    game.play("r").hides("Found");
}

#[test]
fn the_games_also_meet_by_a_push() {
    let mut game = game();
    game.play(TO_THE_CORNER).play("R l").hides("Found").play("l").shows("of 4 pushes.");
    game.play("enter").shows("Solved ★★★");
}

#[test]
fn help_in_the_attempt_marks_the_meeting() {
    game().play("space space l").play(TO_THE_CORNER).play("enter").shows("Solved ★☆☆");
}

#[test]
fn a_reverse_game_has_lines_and_bookmarks_of_its_own() {
    let mut game = game();
    game.play(TO_THE_CORNER).play("u M r '").shows("Reverse Lines").shows("Bookmark 1 1");
    game.play("j enter").shows("Pulls 2").play("R '").shows("Nothing is kept yet.");
}

#[test]
fn the_player_jumps_only_before_the_first_pull() {
    let mut game = game_of("########\n#  .$@ #\n########", 80, 24);
    game.play("R g h").shows("Pulls 1").play("g").shows("only before the first pull.");
    game_of("#####\n#@$##\n###.#\n#####", 80, 24).play("R").shows("no reverse game.");
}

#[test]
fn a_key_of_the_forward_game_says_so() {
    for key in ["space", "x", "G", "f", "P", "E"] {
        game().play("R").play(key).shows("That is for the forward game:");
    }
}

#[test]
fn a_pull_slides_as_a_push_that_is_taken_back() {
    use crate::rules::Direction::{Down, Up};
    use crate::rules::Move::{Push, Walk};
    let mut game = game();
    game.play("R l l l j");
    for (key, step, is_back) in
        [("k", Push(Down), true), ("u", Push(Down), false), ("K", Walk(Up), false)]
    {
        game.press(key);
        let slide = game.app.top().stage().unwrap().slide(game.app.cx.session.clock.now).unwrap();
        assert_eq!((slide.step, slide.to_go < 0.0), (step, is_back), "{key}");
        assert_eq!(game.settle().app.next_tick(), None);
    }
}

#[test]
fn a_box_is_sent_by_pulls_with_the_keys() {
    let mut game = game();
    game.play("R B").shows("Point at a box,").play("enter B").shows("sends the box there.");
    game.play("enter").shows("Pulls 4").shows("Found").play("enter").shows("Solved ★★★");
}

#[test]
fn a_box_is_sent_by_pulls_with_the_mouse_and_a_key_lets_go_of_it() {
    let mut game = game();
    game.play("R").click(4, 4).shows("pull the box there.").play("esc").shows("Reverse");
    game.hides("pull the box there.").click(4, 4).play("l").hides("pull the box there.");
    game.click(4, 4).click(1, 3).shows("The box cannot get there.").shows("Pulls 0");
    game.click(4, 4).click(2, 4).shows("Pulls 2");
}
