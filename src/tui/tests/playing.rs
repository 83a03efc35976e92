//! Moves, the history, wins, and the picture that follows them.

use std::time::Duration;

use super::*;
use crate::rules::Square;
use crate::session::Response;

fn zoom(game: &Simulation) -> crate::tui::board::Zoom {
    game.board().zoom
}

#[test]
fn the_history_goes_both_ways_and_holds_a_restart() {
    let mut game = game();
    game.play("] ]");
    for (keys, moves) in [
        ("L", "rr"),
        ("right d a", "rrRRl"),
        ("u", "rrRR"),
        ("y", "rrRRl"),
        ("U", "rrR"),
        ("home", ""),
        ("end", "rrRRl"),
        ("r", ""),
        ("backspace", "rrRRl"),
    ] {
        assert_eq!(game.play(keys).moves(), moves, "{keys}");
    }
}

#[test]
fn a_level_keeps_its_attempt_while_another_is_played() {
    assert_eq!(game().play("l ] k [").moves(), "R");
}

#[test]
fn a_win_is_measured_against_par() {
    game().play(BEND).shows("Solved ★★★").shows("Par 4").shows("Perfect:");
    game().play("o").shows("Watched ★☆☆").shows("your turn:");
    game().play("space space l k l j j").shows("Solved ★☆☆").shows("with help.");
    let mut game = game();
    game.play("] l k l l j h j h h k l l l").shows("Solved ★★☆").shows("2 pushes over par.");
    game.play("r l l l").shows("Solved ★★★").shows("A new best!");
}

#[test]
fn a_won_level_takes_no_more_moves_and_enter_goes_on() {
    let mut game = game();
    game.play(BEND).play("k").shows("Moves 6").play("enter").shows("2 / 3 Room");
    game.play("[").shows("Moves 0").shows("Your best 4 ★★★");
}

#[test]
fn n_skips_what_is_solved_and_the_last_win_leads_to_the_ending() {
    let mut game = game();
    game.play("] l l l [ n").shows("3 / 3 Corridor");
    game.play("l l l l l enter").shows("The end of levels").play("enter").shows("1 / 3 Bend");
    game.play(BEND).play("n").shows("No other level here is unsolved.");
    game.play("] ] l l l l l enter").shows("levels is complete!");
}

#[test]
fn a_held_key_does_not_carry_into_the_next_level() {
    let mut game = game();
    let repeat = Duration::from_millis(30);
    for key in ["l", "l", "]", "l", "l", "l", "l"] {
        game.press_after(key.parse().unwrap(), repeat);
    }
    assert_eq!(game.moves(), "");
    assert_eq!(game.play("l").moves(), "R");
}

#[test]
fn an_animation_delays_no_move_and_then_the_game_sleeps() {
    let mut game = game();
    for key in BEND.split(' ') {
        game.press_after(key.parse().unwrap(), Duration::ZERO);
        assert!(game.app.next_tick().is_some());
    }
    assert_eq!(game.moves(), "RRurDD");
    let moving = game.frame();
    assert_ne!(game.settle().frame(), moving);
    assert_eq!(game.app.next_tick(), None);
}

#[test]
fn undo_and_redo_show_each_step_but_cross_a_restart_at_once() {
    let mut game = game();
    game.paste("RRur");
    let shown_after = |game: &mut Simulation, key| {
        game.settle().press(key);
        let mut columns = Vec::new();
        while let Some(stage) = game.app.top().stage().filter(|stage| stage.is_moving()) {
            let session = &game.app.cx.session;
            let scene = stage.scene(session.play.game(), session);
            assert_eq!(scene.slide.unwrap().to_go < 0.0, key == "u");
            columns.push(scene.player.unwrap().column);
            game.tick();
        }
        columns.dedup();
        columns
    };
    assert_eq!(shown_after(&mut game, "u"), [3, 2, 1]);
    assert_eq!(shown_after(&mut game, "y"), [2, 3, 4]);
    for key in ["r", "u", "y"] {
        assert!(shown_after(&mut game, key).is_empty());
    }
}

#[test]
fn in_a_narrow_window_the_panel_folds_before_the_board_shrinks() {
    let mut game = game();
    let full = zoom(&game);
    let mut folded = false;
    for width in (20..80).rev() {
        game.resize(width, 25);
        folded |= !game.has("Boxes home 0 / 1");
        assert!(folded || zoom(&game) >= full, "{width}");
    }
    assert!(folded);
}

#[test]
fn zoom_keys_override_the_size_that_fits() {
    let mut game = game();
    let fitting = zoom(&game);
    assert!(zoom(game.play("i")) > fitting);
    assert!(zoom(game.play("I I")) < fitting);
    game.play("i").resize(200, 60);
    assert!(zoom(&game) > fitting);
}

#[test]
fn a_large_board_scrolls_with_the_player() {
    let wall = "#".repeat(100);
    let mut game = game_of(&format!("{wall}\n#.$@{}#\n{wall}", " ".repeat(95)), 80, 24);
    let in_view =
        |game: &Simulation, column| game.board().cell_of(Square::new(1, column), 0, 0).is_some();
    assert!(in_view(&game, 3) && !in_view(&game, 98));
    game.play("L");
    assert!(!in_view(&game, 3) && in_view(&game, 98));
}

#[test]
fn the_footer_and_the_help_name_the_players_own_keys() {
    let keys = [("hint".into(), vec!["f2".into()])].into_iter().collect();
    let mut game =
        Simulation::with_settings(LEVELS, 80, 24, Settings { keys, ..Settings::default() });
    game.play("space").hides("Hint").play("f2").shows("F2 play it");
    game.play("?").shows("F2 hint; again, play it");
}

#[test]
fn a_problem_outlasts_a_few_moves_and_holds_no_control_character() {
    let mut game = game();
    game.hear(Response::Problem("disk\x1b[2J is full".into()));
    assert!(!game.play("l h").shows("is full").screen().contains('\x1b'));
    game.play("esc").hides("is full");
}

#[test]
fn an_invalid_level_is_skipped_with_its_reason() {
    let levels = "#####\n#@$.#\n#####\n\n######\n#@$$.#\n######\n\n######\n#@$ .#\n######\n";
    assert!(game_of(levels, 80, 24).play("]").shows("3 / 3").screen().contains("levels.sok:5:"));
}

#[test]
fn zooming_out_ends_where_shapes_still_differ() {
    let mut game = Simulation::new(LEVELS, 80, 24);
    game.play("I I I I I I").shows("This is the smallest size.");
    assert!(["@v", "[]", "()"].iter().all(|signs| game.screen().contains(signs)));
}

#[test]
fn speeding_up_ends_the_wait_for_reading() {
    let mut game = game();
    game.press("o");
    game.think();
    game.press("+ + + +");

    assert!(!game.moves().is_empty());
}
