//! The game teaches a key when it helps, and does not nag.

use super::*;

/// In `Room`: a best push, and one back again.
const COSTLY: &str = "] l k l l j h";
const HALL: &str = "##########\n#@$     .#\n#        #\n##########";

#[test]
fn the_first_dead_end_teaches_undo_and_the_second_does_not() {
    let mut game = game();
    game.hides("Tip").play("l l").hides("Tip").play("l").shows("u undoes a move.");
    game.shows("corner:").play("r").hides("Tip").play("l l l").shows("Dead end").hides("Tip");
}

#[test]
fn each_tip_comes_at_its_moment() {
    game().play(COSTLY).shows("That costs 2 pushes more than the best.");
    game().play("l u l r l l l").shows("f shades the squares");
    game().play(BEND).hides("Tip");
    game().play("c").play(COSTLY).play("j h h k l l l").shows("v reviews your pushes,");
    game().play("] l j k j k j k u u u u u").hides("Tip").play("u").shows("U undoes a whole push,");
    game_of(HALL, 80, 24).play("l l l l l").hides("Tip").play("r").shows("' lists them all.");

    let mut stuck = game();
    stuck.play("] c u f l r j l k r k l j r").hides("Tip").play("j l l k h r").shows("Stuck? g");
    game_of(HALL, 39, 24).hides("Tip").play("j").shows("i draws the board");
    game_of(HALL, 80, 24).play(&"j k ".repeat(7)).hides("Tip").play("j").shows("Shift-↓");
}

#[test]
fn a_tip_stays_until_it_can_have_been_read() {
    let mut game = game();
    game.play("l l l h l").shows("Tip").play(&"h l ".repeat(15)).shows("Dead end").hides("Tip");
}

#[test]
fn no_tip_comes_for_a_key_that_was_used_or_with_the_coach_off() {
    game().play("l u l l l").shows("Dead end").hides("takes back");
    game().play("c c l l l").hides("Tip");
}

#[test]
fn a_player_outgrows_a_tip() {
    let corridor = |length| format!("#@${}.-#\n\n", "-".repeat(length));
    let mut game = game_of(&((0..5).map(corridor).collect::<String>() + LEVELS), 80, 24);
    let wins = String::from_iter((1..=5).map(|pushes| "l ".repeat(pushes) + "enter "));
    game.play(&wins).play("l l l").shows("Dead end").hides("Tip");
}
