//! A snapshot of each screen.

use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;

#[test]
fn each_screen_at_80x24() {
    for (name, keys) in [
        ("play", "l"),
        ("hint", "space"),
        ("costs", "l e"),
        ("dead_end", "l l l"),
        ("win", BEND),
        ("review", "l l l v"),
        ("review_answer", "l l l v space"),
        ("browser", &format!("{BEND} tab")),
        ("search", "/ o r"),
        ("help", "?"),
    ] {
        assert_snapshot!(name, game().play(keys).screen());
    }
    assert_snapshot!("gentle_hint", game().gentle_hint().screen());
    let mut paused = game();
    paused.press("o o .");
    assert_snapshot!("auto_solve", paused.settle().screen());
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
fn every_theme_keeps_to_the_colours_that_the_terminal_has() {
    let kind = |colour| match colour {
        Color::Rgb(..) => Colours::True,
        Color::Indexed(_) => Colours::Ansi256,
        Color::Reset => Colours::None,
        _ => Colours::Ansi16,
    };
    for colours in [Colours::True, Colours::Ansi256, Colours::Ansi16, Colours::None] {
        let settings = Settings { colours, ..Settings::default() };
        let mut game = Simulation::with_settings(LEVELS, 80, 24, settings);
        for keys in ["space", "t l l l v", "t esc tab"] {
            for cell in game.play(keys).frame().content {
                assert_eq!([kind(cell.fg), kind(cell.bg)], [colours; 2], "{keys}");
            }
        }
    }
}

#[test]
fn t_goes_round_three_themes() {
    let mut game = Simulation::new(LEVELS, 80, 24);
    let [light, contrast, dark] = [(); 3].map(|()| game.play("t").frame()[(0, 0)].bg);
    assert!(light != contrast && contrast != dark && dark != light);
    game.shows("Theme: dark.");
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
