//! Bookmarks and the list of lines.

use insta::assert_snapshot;

use super::*;

/// A fatal line, a bookmark after two pushes, and a line in play that turns in time.
fn with_lines() -> Simulation {
    let mut game = game();
    game.play("l l M l u k l j");
    game
}

#[test]
fn the_list_shows_counts_verdicts_and_a_picture() {
    assert_snapshot!("lines", with_lines().play("'").screen());
    game().play("M").shows("needs no bookmark:").play("'").shows("Nothing is kept yet.");
}

#[test]
fn enter_goes_to_a_line_and_keeps_the_one_that_is_left() {
    let mut game = with_lines();
    assert_eq!(game.play("' j enter").shows("Dead end").moves(), "RRR");
    assert_eq!(game.play("' j enter").shows("Pushes left 1").moves(), "RRurD");
    assert_eq!(game.play("' enter").moves(), "RR");
    assert_eq!(game.play("end").moves(), "RRurD");
}

#[test]
fn a_line_is_named_and_deleted_only_after_asking() {
    let mut game = with_lines();
    game.play("' j n q u i x backspace t enter").shows("* quit");
    game.play("n z esc").shows("* quit").play("x esc").shows("* quit");
    game.play("x").shows("\"quit\" will be lost.").play("enter").hides("quit 3");
    game.play("home x").shows("You are playing this line.");
    game.play("esc '").hides("Dead end").shows("Bookmark 1");
}

#[test]
fn a_click_chooses_a_line_and_another_goes_there() {
    use crossterm::event::{MouseButton, MouseEventKind};

    let mut game = with_lines();
    let Cell { x, y } = game.play("'").find("Dead end");
    (0..2).for_each(|_| game.mouse(MouseEventKind::Down(MouseButton::Left), x, y));
    assert_eq!(game.moves(), "RRR");
}

#[test]
fn a_line_with_help_stays_one() {
    let mut game = game();
    game.play("space space r '").shows("(help)").play("enter").shows("This try had help");
}

#[test]
fn the_list_tells_no_more_than_the_coach_may() {
    let mut game = with_lines();
    game.play("c '").shows("Dead end").hides("2 left");
    game.play("c").hides("Dead end");
}

#[test]
fn a_step_past_the_end_of_redo_is_no_help() {
    let mut game = game();
    game.play("l u . .").shows("There is no push to redo.").hides("This try had help");
    assert_eq!(game.moves(), "R");
}

#[test]
fn the_list_counts_anew_in_moves() {
    with_lines().play("'").shows("2 left").play("m").shows("4 left").hides("2 left");
}

#[test]
fn a_line_that_a_glance_leaves_open_is_judged_later() {
    let mut game = Simulation::new(LEVELS, 80, 24);
    game.press("l l M l u k l j ' f f f f f f f f");
    game.hides("2 left").settle().shows("1 left").shows("2 left").shows("Dead end");
}

#[test]
fn long_lines_are_judged_over_several_frames() {
    use crate::Direction::{Left, Right};

    let mut game = Simulation::new("#######\n#  .  #\n# @$  #\n#     #\n#######", 80, 24);
    let mut attempt = game.app.cx.session.play.game().clone();
    // Now the coach knows each verdict at once, and no search spreads the work out.
    game.play("l l").shows("Dead end");
    for rounds in 30_000..30_004 {
        let mut line = crate::game::Game::new(attempt.start().clone());
        for direction in [Left, Right].repeat(rounds).into_iter().chain([Right, Right]) {
            line.step(direction).unwrap();
        }
        attempt.lines_mut().keep(line.moves(), false);
    }
    game.app.cx.session.play.adopt(attempt);
    let verdicts = |game: &Simulation| game.screen().matches("Dead end").count();
    game.press("'");
    assert_eq!(verdicts(&game), 1);
    assert_eq!(verdicts(game.settle()), 4);
}
