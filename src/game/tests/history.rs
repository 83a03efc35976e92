//! The history, case by case and under random play.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::keys::{ROOM, after, letters, press};
use crate::game::Game;
use crate::rules::random::{any_direction, any_position};
use crate::rules::{Direction, Move, Pushes, Square};

#[test]
fn the_history_can_be_travelled_both_ways() {
    let cases = [
        ("rrdz", "rR"),
        ("rrdzzy", "rR"),
        ("rrzuy", "rR"),
        ("rrzdy", "rd"),
        ("rrdrZ", "r"),
        ("drZ", ""),
        ("rrrd<Y", "rR"),
        ("rrrd<>", "rRRd"),
        ("rr/z", "rR"),
        ("rr//z", "rR"),
        ("rr/Z", "rR"),
        ("rr/d/zzz", "rR"),
        ("rr/zy", ""),
        ("rr/d<y", "d"),
        ("rr/d<<y", "r"),
        ("rr/d<<>", "d"),
    ];
    for (keys, moves) in cases {
        assert_eq!(letters(&after(ROOM, keys)), moves, "after {keys}");
    }
}

#[test]
fn only_a_restart_leaves_help_behind() {
    let cases = [
        ("r", false),
        ("r?z<", true),
        ("r?zd", true),
        ("r?/", false),
        ("?/", false),
        ("r?/z", true),
        ("r?/zy", false),
        ("r/d?zz", true),
        ("r/z?y", true),
        ("r/d?zzd/", false),
    ];
    for (keys, helped) in cases {
        assert_eq!(after(ROOM, keys).is_helped(), helped, "after {keys}");
    }
}

#[test]
fn a_group_of_moves_is_one_undo_step_but_its_pushes_are_not() {
    let mut game = after(ROOM, "d");
    game.walk_to(Square::new(0, 1));
    assert_eq!(game.play([Direction::Right; 2]), [Move::Push(Direction::Right); 2]);
    assert!(game.undo() && game.undo());
    assert_eq!(letters(&game), "d");
    assert!(game.redo() && game.redo() && !game.redo());
    assert!(game.undo_push());
    assert_eq!(game.pushes(), Pushes(1));
}

#[test]
fn a_run_stops_at_a_box_or_a_wall() {
    let mut game = after(ROOM, "");
    assert_eq!(game.run(Direction::Right).len(), 1);
    assert_eq!(game.run(Direction::Right), []);
    game.run(Direction::Down);
    game.run(Direction::Right);
    assert_eq!(letters(&game), "rdrrrr");
}

#[test]
fn a_group_of_moves_stops_at_the_win() {
    let mut game = after("@$.--", "");
    game.play([Direction::Right; 3]);
    assert_eq!(game.solution().unwrap().to_string(), "R");
}

#[test]
fn a_level_that_starts_solved_is_won_only_after_a_push() {
    let walked = after("@*--\n----", "du");
    assert!(walked.awaits_first_push() && !walked.is_won() && walked.solution().is_none());
    assert!(after("@*--\n----", "rdrrul").is_won());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_game_always_equals_its_replay_and_its_saved_form(
        start in any_position(),
        actions in prop::collection::vec(("[lurdlurdzZyY/<>?!]{1,6}", any_direction()), 0..12),
    ) {
        let mut game = Game::new(start.clone());
        for (keys, direction) in actions {
            keys.chars().for_each(|key| press(&mut game, key));
            let mut replayed = start.clone();
            let moves = replayed.play(game.moves().iter().map(|step| step.direction())).unwrap();
            prop_assert_eq!(&replayed, game.position());
            prop_assert_eq!(Pushes::among(&moves), game.pushes());
            let restored = Game::restore(start.clone(), &game.saved()).unwrap();
            prop_assert_eq!(&restored, &game);
            game.run(direction);
        }
    }
}
