//! No size of window and no order of events brings the game down.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::tui::simulation::{check, play_events};

const SCREENS: [&str; 15] = [
    "l e",
    "space i",
    BEND,
    "l l l",
    "l l l v",
    "l l l x",
    "G",
    "R",
    "E",
    "tab",
    "tab h",
    "/ o",
    "?",
    ": o",
    "T B enter",
];

#[test]
fn every_screen_keeps_its_parts_apart_at_any_size_and_comes_back_as_it_was() {
    let widths = || (0..=12).chain([17, 23, 30, 43, 46, 56, 74]);
    for keys in SCREENS {
        let mut game = game();
        let before = (game.play(keys).screen(), game.moves());
        for (width, height) in widths().flat_map(|width| (0..=13).map(move |it| (width, it))) {
            game.resize(width, height);
            check(&game);
        }
        game.resize(80, 24);
        assert_eq!(game.moves(), before.1, "{keys}");
        // A list or a zoomed board may have scrolled meanwhile, but the rest has no memory of sizes.
        let ends = |screen: &str| {
            [screen.lines().next(), screen.lines().last()].map(|it| it.unwrap().to_owned())
        };
        assert_eq!(ends(&game.screen()), ends(&before.0), "{keys}");
    }
}

#[test]
fn the_player_stays_in_view_in_any_window_that_has_room() {
    let mut game = game();
    game.play("l l l");
    let player = game.app.cx.session.play.game().position().player();
    for (width, height) in (8..60).step_by(3).flat_map(|width| (8..24).map(move |it| (width, it))) {
        game.resize(width, height);
        let cell = game.board().cell_of(player, 0, 0);
        assert_eq!(
            cell.and_then(|it| game.board().square_at(it)),
            Some(player),
            "{width}x{height}"
        );
    }
}

#[test]
fn two_messages_leave_a_board_that_fills_the_window_whole_and_in_its_place() {
    let (wall, floor) = ("#".repeat(19), format!("#{}#\n", " ".repeat(17)));
    let level = format!("{wall}\n#@$ .{}#\n{}{wall}", " ".repeat(13), floor.repeat(8));
    let mut game = game_of(&level, 80, 24);
    let board = game.board();
    assert_eq!(board.area.bottom(), 22);
    game.play("space +").shows("Auto-solve speed:").shows("Hint");
    assert_eq!(game.board(), board);
    assert_eq!(game.find("Auto-solve speed").y, 22);
}

#[test]
fn random_events_break_nothing() {
    for seed in 0..24 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        play_events(&Vec::from_iter((0..450).map(|_| random.random::<u8>())));
    }
}
