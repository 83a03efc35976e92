//! Each rule for stars.

use super::keys::{ROOM, after, press};
use crate::game::{Game, Manner, Stars};
use crate::rules::Pushes;

#[test]
fn any_solution_earns_one_star_an_own_one_two_and_a_clean_one_at_par_three() {
    let stars = |pushes, par: Option<u32>| {
        [Manner::Helped, Manner::Guessed, Manner::Clean]
            .map(|manner| Stars::earned(Pushes(pushes), par.map(Pushes), manner).0)
    };
    assert_eq!(stars(20, Some(20)), [1, 2, 3]);
    assert_eq!(stars(21, Some(20)), [1, 2, 2]);
    assert_eq!(stars(900, Some(20)), [1, 2, 2]);
    assert_eq!(stars(20, None), [1, 2, 2]);
}

#[test]
fn only_marked_pushes_that_are_taken_back_count() {
    let cases = [
        ("rrzrzrz", 0),
        ("rr!", 0),
        ("rr!!z", 1),
        ("rr!zy", 0),
        ("rr!zyzy!z", 1),
        ("rr!zr!zr!z", 3),
        ("rr!r!<d", 2),
        ("rr!/", 0),
        ("rr!zr!z/", 0),
        ("rr!</", 0),
        ("rr!zr!z/z", 2),
        ("r/rr!zzz", 1),
        ("r/rr!zzzd", 1),
    ];
    for (keys, count) in cases {
        assert_eq!(after(ROOM, keys).taken_back().count(), count, "after {keys}");
    }
}

#[test]
fn the_third_push_taken_back_ends_a_clean_try_and_a_restart_begins_one() {
    let cases = [
        ("rr!zr!z", Manner::Clean),
        ("rr!zr!zr!z", Manner::Guessed),
        ("rr!zr!zr!z?", Manner::Helped),
        ("rr!zr!zr!z/", Manner::Clean),
    ];
    for (keys, manner) in cases {
        assert_eq!(after(ROOM, keys).manner(), manner, "after {keys}");
    }
}

#[test]
fn a_guessed_line_stays_guessed_if_it_is_fetched_and_not_if_it_is_played_again() {
    let guessed = after(ROOM, "rrr!zr!zr!zdM/");
    let mut fetched = Game::restore(guessed.start().clone(), &guessed.saved()).unwrap();
    let line = fetched.lines().moves(fetched.lines().all().len() - 1);
    fetched.go_to(&line, line.len(), false);
    assert_eq!(fetched.manner(), Manner::Guessed);

    let mut played = guessed;
    "rrd".chars().for_each(|key| press(&mut played, key));
    assert_eq!(played.manner(), Manner::Clean);
}

#[test]
fn leaving_a_marked_push_for_another_line_takes_it_back() {
    let mut game = after(ROOM, "drrrul/rr!");
    let line = game.lines().moves(0);
    game.go_to(&line, line.len(), false);
    assert_eq!(game.taken_back().count(), 1);
}
