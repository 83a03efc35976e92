//! Pulling, jumping, and meeting the forward game.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::keys::{ROOM, after, spelled};
use crate::game::{Game, Grip};
use crate::rules::random::solvable_position;
use crate::rules::{Direction, Square, drawn};
use crate::solver::{Limits, solve};

/// `lurd` pull, their capitals let go, `z` undoes, `y` redoes, `g` jumps and `/` restarts.
fn pull(game: &mut Game, keys: &str) {
    let reverse = game.reverse_mut().unwrap();
    for key in keys.chars() {
        let grip = if key.is_uppercase() { Grip::LetGo } else { Grip::Pull };
        match key {
            'z' => _ = reverse.undo(),
            'y' => _ = reverse.redo(),
            'g' => _ = reverse.jump_on(),
            '/' => _ = reverse.restart(),
            letter => _ = reverse.step(Direction::from_letter(letter).unwrap(), grip),
        }
    }
}

#[test]
fn the_games_meet_at_the_start_or_on_the_way() {
    let cases = [
        ("", "rrrrll", None),
        ("", "rrrrlll", Some("rRRR")),
        ("", "rrrrLll", None),
        ("rrr", "rrrrl", Some("rRRR")),
        ("rrrdll", "rrrrlD", Some("rRRR")),
        ("rr", "rrrrl", None),
        ("rr", "rrrrllz", None),
    ];
    for (forward, backward, solution) in cases {
        let mut game = after(ROOM, forward);
        pull(&mut game, backward);
        let met = game.meeting().map(|it| it.to_string());
        assert_eq!(met.as_deref(), solution, "{forward} and {backward}");
    }
}

#[test]
fn the_same_boxes_are_no_meeting_if_the_player_is_on_their_other_side() {
    let mut game = Game::new(drawn("@.-$-"));
    pull(&mut game, "rr");
    assert_eq!(game.reverse().unwrap().position().boxes(), game.start().boxes());
    assert_eq!(game.meeting(), None);
}

#[test]
fn a_jump_crosses_boxes_and_only_before_the_first_pull() {
    let mut game = Game::new(drawn("-$+--"));
    let player = |game: &Game| game.reverse().unwrap().position().player();
    pull(&mut game, "gz");
    assert_eq!(player(&game), Square::new(0, 3));
    pull(&mut game, "rg");
    assert_eq!(spelled(game.reverse().unwrap().line()), "rR");
    pull(&mut game, "zg");
    assert_eq!(player(&game), Square::new(0, 1));
    assert_eq!(spelled(&game.reverse().unwrap().lines().moves(0)), "rR");
    assert!(Game::new(drawn("@$#.")).reverse_mut().is_none());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96, rng_seed: RngSeed::Fixed(1), ..Default::default()
    })]

    #[test]
    fn a_reverse_win_is_a_forward_solution(
        start in solvable_position(),
        keys in "[lurdlurdLURDzyg/]{0,40}",
        forward in any::<prop::sample::Index>(),
    ) {
        let report = solve(&start, &Limits::default());
        let solution = report.outcome.solution().unwrap();
        let mut game = Game::new(start.clone());
        pull(&mut game, &keys);
        prop_assert_eq!(&Game::restore(start.clone(), &game.saved()).unwrap(), &game);

        let mut end = start.clone();
 end.play(solution.steps()).unwrap();
        let (ahead, behind) = solution.moves().split_at(forward.index(solution.moves().len()));
        game.play(ahead.iter().map(|step| step.direction()));
        let reverse = game.reverse_mut().unwrap();
        reverse.restart();
        prop_assert!(reverse.walk_to(end.player()));
        for step in behind.iter().rev() {
            let grip = if step.is_push() { Grip::Pull } else { Grip::LetGo };
            prop_assert!(reverse.step(step.direction().opposite(), grip));
        }
        let met = game.meeting().unwrap();
        prop_assert_eq!(met.pushes(), solution.pushes());
        game.go_to(met.moves(), met.moves().len(), false);
        prop_assert!(game.is_won());
    }
}
