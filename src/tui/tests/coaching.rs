//! What the coach shows, and what counts as help.

use super::*;

/// `Room`, with a solution of five pushes where three will do, and no search yet.
fn unproven() -> Simulation {
    let level = "########\n#      #\n#@$  . #\n#      #\n########\nSolution\nRurrdLdlluRRR\n";
    Simulation::new(level, 80, 24)
}

#[test]
fn a_hint_is_marked_first_and_played_as_one_step() {
    let mut game = game();
    game.play("l l space").shows("Push down:");
    assert_eq!(game.moves(), "RR");
    assert_eq!(game.play("space").moves(), "RRurD");
    assert_eq!(game.play("u").moves(), "RR");
}

#[test]
fn the_count_is_never_that_of_an_earlier_position() {
    let mut game = game();
    game.play("l l").press("l");
    game.hides("Pushes left 2").settle().shows("Pushes left Dead end");
}

#[test]
fn a_long_count_is_shown_whole_or_marked_as_cut() {
    let wall = "#".repeat(125);
    let mut game = game_of(&format!("{wall}\n#@${}.#\n{wall}", " ".repeat(120)), 300, 24);
    game.shows("Pushes left 121").resize(16, 24);
    game.shows("Pushes left 1…");
}

#[test]
fn each_push_gets_its_verdict() {
    let mut game = game();
    game.play("] l k l l j h").shows("1 → best").shows("2 ← +2");
    game.play("h").shows("3 ← fatal");
}

#[test]
fn b_goes_back_to_before_the_fatal_push() {
    let mut game = game();
    game.play("b").shows("This position can still be solved.");
    game.play("] j l k h k l l b").shows("Went back 3 pushes,");
    assert_eq!(game.moves(), "dr");
}

#[test]
fn only_answers_count_as_help_and_undo_keeps_the_mark() {
    for keys in ["space", "e", "o", "l l l v space esc"] {
        assert!(is_helped(game().play("l").play(keys).play("esc home")), "{keys}");
    }
    assert!(!is_helped(game().play("l l l b v esc c c c")));
}

#[test]
fn c_silences_the_coach_in_two_steps_but_it_answers_when_asked() {
    let mut game = game();
    game.play("c l").hides("Pushes left").hides("best").shows("Par 4");
    game.play("l l").shows("Dead end");
    game.play("c h").hides("Dead end").hides("Par").hides("Turn in time.");
    game.play("tab").hides("Par").play("tab space").shows("Dead end");
    game.play("c u u").shows("Pushes left 2");
}

#[test]
fn an_unproven_hint_says_so_and_holds_still_until_the_better_one_is_asked_for() {
    let mut game = unproven();
    game.press("space");
    game.shows("not yet proven").shows("Best known 5").hides("minimum");
    assert!(game.screen().contains("-5"));
    let route = |game: &Simulation| game.app.cx.session.play.hint().unwrap().0.step.pushes.0;
    game.settle().hides("not yet proven").shows("Pushes left 3 minimum").shows("Par 3");
    assert_eq!(route(game.shows("a better hint is ready")), 5);
    game.play("space").hides("better hint").shows("Space play it");
    assert_eq!((route(&game), game.moves().len()), (3, 0));
}

#[test]
fn auto_solve_takes_a_better_solution_without_a_jump() {
    let mut game = unproven();
    game.press("o");
    game.shows("not yet proven shortest");
    let mut shown = game.moves();
    while game.tick() {
        let now = game.moves();
        assert!(now.starts_with(&shown) && now.len() <= shown.len() + 1, "{shown} to {now}");
        if now.len() == 2 {
            game.think();
        }
        shown = now;
    }
    game.shows("Watched").shows("Pushes 3");
}

#[test]
fn auto_solve_pauses_steps_both_ways_and_gives_way_to_a_move() {
    let mut game = game();
    game.press("o o .");
    assert_eq!(game.settle().shows("Paused").moves(), "R");
    assert_eq!(game.play(". . +").shows("speed: 6 of 9.").moves(), "RRurD");
    assert_eq!(game.play(", ,").moves(), "R");
    game.press("o h");
    assert_eq!(game.settle().hides("Auto-solve").moves(), "RRl");
}

#[test]
fn a_hint_or_auto_solve_in_a_dead_end_says_so() {
    game().play("l l l").hides("No hint:").play("space").shows("No hint: b goes back.");
    game().play("c c l l l o").shows("Dead end").shows("This box >< is stuck");
}

#[test]
fn a_stored_solution_is_replayed_move_for_move() {
    let mut game = unproven();
    assert_eq!(game.play("k p").shows("Watched ★☆☆").moves(), "RurrdLdlluRRR");
}

#[test]
fn review_lets_the_player_find_a_better_push_and_play_on() {
    let mut game = game();
    game.play("l l l v").shows("Push 3 is fatal.");
    game.play("enter l").shows("Not that").play("u k l j").shows("That is a best push.");
    assert_eq!(game.moves(), "RRR");
    assert_eq!(game.play("enter").shows("Pushes left 1").moves(), "RRurD");
    assert!(!is_helped(&game));
}

#[test]
fn leaving_the_review_finds_the_attempt_and_its_count_as_they_were() {
    let mut game = game();
    game.play("l l l v enter k l j esc esc").shows("Pushes left Dead end");
    game.play("r").play(BEND).play("v").shows("every push was best.");
}

#[test]
fn b_does_not_call_the_start_solvable_before_that_is_known() {
    let mut game = Simulation::new(LEVELS, 80, 24);
    game.press("l l l b");
    game.app.cx.session.play.coach.give_up();
    game.resize(80, 24);
    game.shows("Went back 3 pushes, to the start. No solution is known yet.");
}

#[test]
fn an_answer_seen_after_a_win_leaves_that_solution_the_players_own() {
    let mut game = game();
    game.play("] l k l l j h j h h k l l l").shows("Solved").play("v space").shows("Better");
    let summary = game.app.cx.session.play.summary;
    assert!(summary.own.is_some() && summary.helped.is_none() && is_helped(&game));
}

#[test]
fn each_win_of_the_history_gets_its_own_stars() {
    let mut game = game();
    game.play("o r").play(BEND).play("home u").shows("Solved ★☆☆");
    game.play("end").shows("Solved ★★★");
}

#[test]
fn a_cost_does_not_hide_the_player() {
    let mut game = game_of("#######\n#     #\n#.@$  #\n#     #\n#######", 30, 9);
    game.play("e");
    assert!(game.screen().contains("@v←0→2"), "{}", game.screen());
}

#[test]
fn the_folded_panel_tells_of_help_and_of_what_par_counts() {
    let mut game = game_of(LEVELS, 60, 24);
    game.play("m").shows("Par 6 moves").hides("With help").play("space").shows("With help");
}
