//! Sending a box with the keys, and what it and the mouse say of a box.

use super::*;

#[test]
fn the_keys_send_a_box_as_the_mouse_does() {
    let mut game = game();
    game.play("B").shows("Point at a box,").play("enter B enter").shows("Solved ★★★");
    assert_eq!(game.moves(), "RRurDD");
    assert_eq!(game.play("u B enter l l enter").moves(), "RR");
    assert_eq!(game.play("u T B enter j enter").moves(), "R");
}

#[test]
fn a_wrong_square_keeps_the_box_and_escape_goes_back_step_by_step() {
    let mut game = game();
    game.play("B enter l k enter").shows("The box cannot get there.").shows("Enter send");
    assert_eq!(game.play("esc").shows("Enter pick").play("esc l").moves(), "R");
}

#[test]
fn fatal_squares_are_shaded_unless_the_coach_is_off() {
    let mut game = game();
    let screen = game.play("] I I I").click(2, 2).shows("Shaded: plainly fatal.").screen();
    assert!(screen.contains("!!····(·//") && screen.contains("////////////"), "{screen}");
    let screen = game.play("c c").hides("fatal.").screen();
    assert!(screen.contains("!!····(···") && !screen.contains("//"), "{screen}");
}

#[test]
fn a_square_is_fatal_where_the_box_would_freeze_with_another() {
    let mut game = game_of("########\n#  $ ..#\n#      #\n#   $  #\n#   @  #\n########", 80, 24);
    game.play("B enter k").hides("that is fatal.").play("k").shows("that is fatal.");
    game.play("l").hides("that is fatal.");
}

#[test]
fn a_box_that_cannot_move_says_why() {
    let level = "#########\n#* $$ ..#\n#@      #\n####$####\n####.####\n#########";
    let mut game = game_of(level, 80, 24);
    game.click(1, 1).shows("in a corner:").click(1, 3).shows("held by a box beside it,");
    game_of("########\n#@$ $..#\n########", 80, 24).play("B l l enter").shows("cannot get behind");
}
