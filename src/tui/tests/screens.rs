//! A snapshot of each screen.

use insta::assert_snapshot;

use super::*;

#[test]
fn each_screen_at_80x24() {
    for (name, keys) in [
        ("play", "l"),
        ("hint", "space"),
        ("gentle_hint", "g"),
        ("costs", "l e"),
        ("dead_end", "l l l"),
        ("auto_solve", "."),
        ("win", BEND),
        ("review", "l l l v"),
        ("review_answer", "l l l v space"),
        ("browser", &format!("{BEND} tab")),
        ("search", "/ o r"),
        ("help", "?"),
    ] {
        assert_snapshot!(name, game().play(keys).screen());
    }
}

#[test]
fn other_windows() {
    assert_snapshot!("narrow", game_of(LEVELS, 40, 16).play("l").screen());
    assert_snapshot!("narrow_win", game_of(LEVELS, 44, 22).play(BEND).screen());
    assert_snapshot!("wide_browser", game_of(LEVELS, 130, 24).play(BEND).play("tab").screen());
}

#[test]
fn ascii() {
    let settings = Settings { ascii: true, ..Settings::default() };
    assert_snapshot!(Simulation::with_settings(LEVELS, 80, 24, settings).play("l space").screen());
}

#[test]
fn without_colour_no_cell_has_one() {
    use ratatui::style::Color::Reset;
    for keys in ["space", "l l l v", "tab", BEND] {
        let frame = game().play(keys).frame();
        assert!(frame.content.iter().all(|cell| (cell.fg, cell.bg) == (Reset, Reset)), "{keys}");
    }
}

#[test]
fn a_wide_title_moves_nothing_beside_it() {
    let columns = |title: &str| {
        let mut game = game_of(&LEVELS.replace("Bend", title), 130, 24);
        game.play(BEND).play("tab j");
        [game.find("★★★"), game.find("Levels")]
    };
    assert_eq!(columns("倉庫番"), columns("Bend"));
    assert_eq!(columns(&"倉".repeat(90)), columns("Bend"));
}
