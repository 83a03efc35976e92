//! No line is lost.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::keys::{ROOM, after, letters, press, spelled};
use crate::game::lines::through_last_push;
use crate::game::{Game, Lines};
use crate::rules::random::solvable_position;
use crate::rules::{Direction, Move};

/// Each line's moves, with `M` after a bookmark and `?` after help.
fn listed(game: &Game) -> String {
    let lines = game.lines();
    let entries = lines.all().iter().enumerate().map(|(index, line)| {
        let marks = [("M", line.name.is_some()), ("?", line.helped)];
        let marks: String = marks.iter().filter(|it| it.1).map(|it| it.0).collect();
        spelled(&lines.moves(index)) + &marks
    });
    entries.collect::<Vec<_>>().join(" ")
}

fn visit(game: &mut Game, index: usize) {
    let (moves, helped) = (game.lines().moves(index), game.lines().all()[index].helped);
    game.go_to(&moves, moves.len(), helped);
}

fn reloaded(game: &Game) -> Game {
    Game::restore(game.start().clone(), &game.saved()).unwrap()
}

#[test]
fn a_line_that_is_left_is_kept_if_it_holds_a_push() {
    let cases = [
        ("rrzd", "rR"),
        ("rrd/", "rR"),
        ("rrrz/", "rRR"),
        ("drzu/", ""),
        ("rrdzl", ""),
        ("rr/rrr/rr/", "rRR"),
        ("rr/drrruL/zzzzzzzzd", "rR drrruL"),
        ("rr/rrr?/", "rR rRR?"),
        ("rrr?/rrr/", "rRR"),
        ("rrMdM/", "rRM rRdM"),
        ("rr/rrMM", "rRM"),
    ];
    for (keys, lines) in cases {
        assert_eq!(listed(&after(ROOM, &keys.replace('L', "l"))), lines, "after {keys}");
    }
}

#[test]
fn going_to_a_line_keeps_the_one_that_is_left() {
    let mut game = after(ROOM, "rrr/drrrul");
    visit(&mut game, 0);
    assert_eq!((letters(&game).as_str(), listed(&game).as_str()), ("rRR", "rRR drrruL"));
    assert!(game.undo() && letters(&game) == "rR");
}

#[test]
fn a_bookmark_on_this_try_leaves_the_rest_to_redo_and_keeps_its_help() {
    let mut game = after(ROOM, "rrM?r");
    visit(&mut game, 0);
    assert!(letters(&game) == "rR" && game.is_helped() && game.redo());
}

#[test]
fn help_follows_a_line() {
    let mut game = after(ROOM, "rr?/drrrul");
    visit(&mut game, 0);
    assert!(game.is_helped() && !game.has_played_alone(game.moves()));
    visit(&mut game, 1);
    assert!(!game.is_helped() && game.has_played_alone(game.moves()));
}

#[test]
fn no_line_is_dropped_however_many_there_are() {
    let mut lines = Lines::default();
    for length in 0..2100 {
        let walk = vec![Move::Walk(Direction::Left); length];
        lines.keep(&[walk, vec![Move::Push(Direction::Left)]].concat(), false);
    }
    assert_eq!(lines.all().len(), 2100);
}

#[test]
fn a_name_is_one_short_line_of_text() {
    let mut game = after(ROOM, "rr/");
    game.lines_mut().rename(0, " \t");
    assert_eq!(listed(&game), "rR");
    game.lines_mut().rename(0, &format!(" top\x1b\n{}", "é".repeat(99)));
    assert_eq!(game.lines().all()[0].name, Some(format!("top {}", "é".repeat(54)).into()));
}

#[test]
fn a_merge_adds_the_other_games_lines_and_brings_back_nothing_deleted() {
    let saved = after(ROOM, "rMr/drrrul/");
    let (mut ours, mut theirs) = (reloaded(&saved), reloaded(&saved));
    (0..2).for_each(|_| ours.lines_mut().delete(0));
    "dMurrr".chars().for_each(|key| press(&mut theirs, key));
    ours.absorb(&reloaded(&theirs));
    assert_eq!(listed(&ours), "drrruL dM durRR");
}

#[test]
fn a_history_from_a_program_without_lines_loses_none() {
    let mut game = after(ROOM, "rr?/durr/d");
    game.merge_old_lines(&after(ROOM, "Mdrrrul"));
    assert_eq!(listed(&game), "M drrruL rR? durR");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn under_play_undo_jumps_and_reloads_every_line_stays_and_replays(
        start in solvable_position(),
        rounds in prop::collection::vec(
            ("([lurd]{1,6}[zZyY/<>?M]){1,3}", any::<prop::sample::Index>(), 0..3),
            0..12,
        ),
    ) {
        let (mut game, mut seen) = (Game::new(start.clone()), Vec::new());
        for (keys, line, then) in rounds {
            for key in keys.chars() {
                press(&mut game, key);
                seen.push(through_last_push(game.moves()).to_vec());
            }
            let count = game.lines().all().len();
            if then == 0 && count > 0 {
                let moves = game.lines().moves(line.index(count));
                visit(&mut game, line.index(count));
                prop_assert_eq!(game.moves(), moves);
            } else if then == 1 {
                prop_assert_eq!(&reloaded(&game), &game);
                game = reloaded(&game);
            }
        }
        game.keep_line();
        let kept: Vec<_> = (0..game.lines().all().len()).map(|it| game.lines().moves(it)).collect();
        for line in &kept {
            let replayed = start.clone().play(line.iter().map(|step| step.direction()));
            prop_assert_eq!(&replayed.unwrap(), line);
        }
        for moves in seen.iter().filter(|moves| !moves.is_empty()) {
            prop_assert!(kept.iter().any(|line| line.starts_with(moves)), "{}", spelled(moves));
        }
    }
}

#[test]
fn a_line_with_notes_outlives_a_longer_line_and_a_bookmark() {
    let (mut lines, push) = (Lines::default(), Move::Push(Direction::Right));
    lines.keep(&[push], false);
    lines.annotate(&[push], "So far.");
    lines.keep(&[push, push], false);
    lines.bookmark(&[push], None, false);
    assert_eq!(lines.all()[0].notes.as_deref(), Some("So far."));
}
