//! The view, turned and mirrored.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rules::random::{any_direction, solvable_position};
use crate::rules::{Direction, Square};

/// `Bend`, a quarter turn clockwise.
const TURNED_BEND: &str =
    "  ###\n  #@#\n  #$##\n###  #\n#.   #\n###  #\n  ####\nTitle: Bend\nComment: Turn in time.";

const FACES: [&str; 4] = ["<@@ ", "/@@\\", "<@", "@v"];

/// The arrow key that points, on the screen, from the player to the next square in `way`.
fn key_towards(game: &Simulation, way: Direction) -> &'static str {
    let player = game.app.cx.session.play.game().position().player();
    let cell = |square: Square| game.board().cell_of(square, 0, 1).unwrap();
    let (from, to) = (cell(player), cell(player.towards(way)));
    [(to.x < from.x, "left"), (to.x > from.x, "right"), (to.y < from.y, "up"), (true, "down")]
        .into_iter()
        .find_map(|(is_so, key)| is_so.then_some(key))
        .unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
    })]

    #[test]
    fn turning_the_view_changes_no_stored_move(
        start in solvable_position(),
        steps in prop::collection::vec((prop::sample::select(&["", "T", "F", "u"][..]), any_direction()), 30),
    ) {
        let level = crate::formats::Level::new("Level", &start).to_string();
        let [mut plain, mut turned] = [(); 2].map(|()| Simulation::new(&level, 200, 100));
        for (key, way) in steps {
            plain.press(if key == "u" { key } else { "" });
            turned.press(key);
            plain.press(way.name());
            turned.press(key_towards(&turned, way));
            prop_assert_eq!(turned.moves(), plain.moves());
        }
        let stored = |game: &mut Simulation| {
            game.press("Y");
            let start = game.app.cx.session.play.game().start().clone();
            (game.app.cx.session.store().resume(&start), game.copied.clone())
        };
        prop_assert_eq!(stored(&mut turned), stored(&mut plain));
    }
}

#[test]
fn every_screen_shows_a_turned_view_as_it_shows_a_turned_level() {
    for keys in [
        "j",
        "j e",
        "j space",
        "j space x",
        "j G",
        "j G j",
        "j j j",
        "j j j x",
        "j j j v",
        "j j j v enter l",
        "j M '",
        "j B enter",
    ] {
        let screen = |level: &str, first: &str| {
            let settings = Settings { ascii: true, ..Settings::default() };
            let mut game = Simulation::with_settings(level, 80, 24, settings);
            let screen = game.settle().play(first).play(keys).screen();
            // The player of a diagram faces down the board, wherever that is seen.
            FACES.iter().fold(screen, |screen, face| screen.replace(face, &"P".repeat(face.len())))
        };
        let (seen, turned) =
            (screen(LEVELS.split("\n\n").next().unwrap(), "T"), screen(TURNED_BEND, ""));
        assert!(seen == turned, "{keys}\n{seen}\n{turned}");
    }
}

#[test]
fn the_coach_names_the_wall_that_is_seen() {
    let mut game = game();
    game.play("] j l k").shows("the top wall,").play("T").shows("the right wall,");
    game.play("F").shows("the left wall,");
}

#[test]
fn the_mouse_and_the_pulls_follow_the_view_which_lasts_for_the_level() {
    let mut game = game();
    assert_eq!(game.play("T F").click(2, 2).click(4, 4).moves(), "RRurDD");
    game.play("] ] F R h h h h h l").shows("Pulls 1");
    assert_eq!(game.play("R [ l").moves(), "R");
}
