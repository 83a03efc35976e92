//! The coach's reasons on the screen: their marks, Why and the plan, and which of them are help.

use std::time::Duration;

use itertools::Itertools;

use super::*;

/// The lower box has to wait until the upper has gone to the far goal.
const QUEUE: &str = "#######\n#@ $..#\n# $ ###\n#   #\n#####";
/// The box in the door has to move before the other can be reached.
const DOOR: &str = "########\n####   #\n#@ $  .#\n#### $.#\n########";
/// The left box has to be parked, so that the right one can pass.
const PARKING: &str = "######\n#    #\n#.$$@#\n#.  ##\n######";
/// In `Room`: a best push, and one back again.
const COSTLY: &str = "] l k l l j h";

/// A game at two signs a square.
fn small(level: &str) -> Simulation {
    let mut game = game_of(level, 80, 24);
    game.play("I I I I esc");
    game
}

#[track_caller]
fn draws(game: &Simulation, signs: &str) {
    assert!(game.screen().contains(signs), "no {signs:?} in\n{}", game.screen());
}

#[test]
fn a_dead_end_is_named_and_marked_and_its_account_changes_nothing() {
    let mut game = small("########\n#  @   #\n#  $ . #\n#      #\n########");
    game.hides("x why").play("j").shows("Dead end").shows("can only slide along").shows("x why");
    draws(&game, "////><//////");
    game.play("x")
        .shows("Why")
        .hides("can only slide")
        .shows("1 of 2")
        .play("l l l")
        .shows("2 of 2")
        .shows("wall.");
    game.play("r u n esc").hides("Why");
    assert_eq!((game.moves(), is_helped(&game)), ("D".into(), false));
}

#[test]
fn why_waits_for_the_reason_and_answers_in_every_mode() {
    let mut game = game();
    game.play("c c l l").press("l x");
    game.shows("Working out the reason…").settle().shows("corner:");
    game.play("esc").hides("Dead end").hides("x why");
}

#[test]
fn no_notice_hides_the_reason() {
    game().play("l l l t").shows("Theme: light.").shows("corner:");
    game().play("l l l space t").shows("Theme:").shows("No hint:").shows("corner:");
}

#[test]
fn nothing_asked_in_a_dead_end_is_help() {
    for keys in ["x", "space", "g", "e", "e u", "G", "o", "f", "v x"] {
        assert!(!is_helped(game().play("l l l").play(keys)), "{keys}");
    }
}

#[test]
fn the_plan_and_a_better_push_are_help_and_dead_squares_are_not() {
    assert!(is_helped(game().play("G")));
    assert!(is_helped(game().play(COSTLY).play("x")));
    assert!(is_helped(game().play(COSTLY).play("v x")));
    assert!(!is_helped(game().play(COSTLY).play("f v")));
    assert!(!is_helped(game().play("l x").shows("None is shown.")));
}

#[test]
fn a_hint_says_what_it_costs_until_the_try_has_had_help() {
    let mut game = game();
    game.shows("Space hint: costs stars").play("space").shows("Push right:");
    game.play("space").hides("costs stars").play("r").shows("Space hint: costs stars");
}

#[test]
fn a_hint_marks_the_other_box_and_a_gentle_one_keeps_the_push_back() {
    let mut game = small(DOOR);
    game.gentle_hint().shows("other").hides("Push right:").shows("Space show the push");
    draws(&game, "!!    ()");
    draws(&game, "&&()");
    game.play("space").shows("Push right:").shows("Space play it");
    draws(&game, "!!→→");
    game.play("x").shows("Why").play("esc").shows("Push right:");
}

#[test]
fn a_costly_push_is_explained_in_play_and_in_review() {
    let mut game = game();
    game.play(COSTLY).shows("x why: costs stars").play("x").shows("Better push this box !! right.");
    game.play("end").shows("2 pushes.").play("esc v space").shows("Better push this box !! right.");
    game.play("x").shows("Why").play("esc").shows("Review").play("esc c").hides("x why");
}

#[test]
fn review_explains_a_fatal_push_by_its_dead_end() {
    let mut game = game();
    game.play("] j l k h k l l v").shows("Push 1 is fatal.").play("x").shows("slide along");
    game.play("esc").shows("Push 1 is fatal.").play("end").shows("where the attempt ends.");
    assert_eq!(game.play("esc").shows("Pushes 3").moves(), "drUluRR");
}

#[test]
fn the_plan_numbers_the_goals_and_walks_through_the_steps() {
    let mut game = small(QUEUE);
    game.play("G").shows("Plan").shows("In this solution").shows("Goal 1 must precede 2");
    draws(&game, "[] 2 1");
    game.play("j").shows("Push right:").play("x").shows("Why").play("esc").shows("Plan");
    assert_eq!(game.play("end G").hides("Plan").moves(), "");
}

#[test]
fn a_stage_of_the_plan_opens_into_its_steps() {
    let mut game = game_of(PARKING, 80, 24);
    game.play("G").shows("stages").shows("Fill goal 2").hides("go home");
    let opens = |game: &mut Simulation| game.play("j").screen().contains("its steps");
    assert!((0..3).any(|_| opens(&mut game)), "{}", game.screen());
    game.shows("+ ").hides("Push ").play("l").shows("- ").shows("Push ");
    game.play("x").shows("Why").hides("Push ").play("esc h").shows("its steps");
}

/// The captions of auto-solve after `keys`, each with the time for which it is on show.
fn captions(level: &str, keys: &str) -> Vec<(String, Duration)> {
    let mut game = game_of(level, 80, 24);
    game.play(keys).press("o");
    game.think();
    let mut frames = Vec::new();
    while !game.app.cx.session.play.game().is_won() {
        let caption = game.screen().lines().nth(22).unwrap().trim().to_owned();
        let since = game.app.cx.session.clock.now;
        assert!(game.tick());
        frames.push((caption, game.app.cx.session.clock.now - since));
    }
    let join = |one: (String, Duration), next: (String, Duration)| match one.0 == next.0 {
        true => Ok((one.0, one.1 + next.1)),
        false => Err((one, next)),
    };
    frames.into_iter().coalesce(join).collect()
}

#[test]
fn auto_solve_leaves_time_to_read_each_stage_unless_it_is_hurried() {
    let told = captions(PARKING, "");
    assert!(told[0].0.starts_with("Idea") && told.len() > 2, "{told:?}");
    for (caption, time) in &told {
        assert!(*time >= Duration::from_millis(35) * caption.len() as u32, "{told:?}");
    }
    let hurried: Duration = captions(PARKING, "+ +").into_iter().map(|(_, time)| time).sum();
    assert!(hurried < Duration::from_secs(1), "{hurried:?}");
}

#[test]
fn auto_solve_says_what_each_step_is_for() {
    let mut game = game_of(QUEUE, 80, 24);
    game.press("o o .");
    game.settle().shows("must be filled before").play(".").shows("Take the last box home.");
}

#[test]
fn f_shades_the_dead_squares_on_every_level_until_it_is_pressed_again() {
    let mut game = small(LEVELS);
    game.play("f ] I I I I");
    draws(&game, "▒▒////////////▒▒");
    assert!(!game.play("f").screen().contains("//"));
}

#[test]
fn the_help_begins_with_the_keys_of_the_screen_beneath() {
    let mut game = game();
    game.play("?")
        .shows("First keys")
        .shows("Stars")
        .hides("Verdicts")
        .play("end")
        .shows("Verdicts");
    game.play("end")
        .shows("Signs")
        .shows("Paste")
        .play("esc l v ?")
        .shows("previous, next mistake");
    game.hides("restart").play("esc esc tab ?").shows("On this screen").hides("hint;");
}
