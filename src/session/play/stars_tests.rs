//! The rules for stars, with a real coach doing the marking.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{ListedSolution, Pace, SolutionSource, Travel};
use crate::coach::Verdict;
use crate::game::{Game, Manner};
use crate::session::Session;
use crate::session::tests::{think, walk};
use crate::store::{CoachMode, Settings, SolutionOrigin};

/// It takes `RRR`. `drU` pushes the box against the wall, and `RdrruL` pushes it back.
const ROOM: &str = "########\n#      #\n#@$  . #\n#      #\n########";
const FATAL: &str = "drU";

fn session(level: &str, coach: CoachMode) -> Session {
    let mut session = Session::in_memory(level, Settings { coach, ..Settings::default() });
    think(&mut session);
    session
}

fn undo(session: &mut Session, moves: usize) {
    for _ in 0..moves {
        session.play.travel(Travel::Back, Game::undo);
        think(session);
    }
}

fn try_and_undo(session: &mut Session, moves: &str, times: usize) {
    for _ in 0..times {
        walk(session, moves);
        undo(session, moves.len());
    }
}

fn restart(session: &mut Session) {
    session.play.restart();
    think(session);
}

fn stars(session: &Session) -> u8 {
    session.play.summary.stars(None)
}

fn watch(session: &mut Session, listed: &ListedSolution) {
    session.play.replay(listed);
    while session.play.win.is_none() {
        session.clock.now += std::time::Duration::from_secs(1);
        think(session);
    }
}

#[test]
fn a_script_that_guesses_and_undoes_what_is_marked_reaches_par_but_not_three_stars() {
    let level = "########\n#      #\n# $  . #\n#@     #\n# $  . #\n#      #\n########";
    let mut session = session(level, CoachMode::Full);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut wrong = 0;
    while session.play.win.is_none() {
        let push = *session.play.game().position().legal_pushes().choose(&mut random).unwrap();
        session.play.take_over(Pace::Stride, |game| _ = game.push(push));
        think(&mut session);
        if session.play.coach.verdicts().next_back().unwrap().verdict != Some(Verdict::Best) {
            wrong += 1;
            undo(&mut session, 1);
        }
    }
    assert_eq!(Some(session.play.game().pushes()), session.play.summary.par);
    assert_eq!(session.play.game().taken_back().count(), wrong);
    assert_eq!((session.play.win.unwrap().manner, stars(&session)), (Manner::Guessed, 2));
}

#[test]
fn two_marked_pushes_may_be_taken_back_and_with_the_coach_off_any_number() {
    for (coach, moves, times, expected) in [
        (CoachMode::Full, FATAL, 2, 3),
        (CoachMode::Full, FATAL, 3, 2),
        (CoachMode::Full, "RdrruL", 3, 2),
        (CoachMode::Full, "RR", 3, 3),
        (CoachMode::Warnings, FATAL, 3, 2),
        (CoachMode::Warnings, "RdrruL", 3, 3),
        (CoachMode::Off, FATAL, 3, 3),
    ] {
        let mut session = session(ROOM, coach);
        try_and_undo(&mut session, moves, times);
        walk(&mut session, "RRR");
        assert_eq!(stars(&session), expected, "{coach:?}, {moves} {times} times");
    }
}

#[test]
fn a_guessed_win_comes_clean_by_being_played_again_and_in_no_other_way() {
    let mut session = session(ROOM, CoachMode::Full);
    try_and_undo(&mut session, FATAL, 3);
    walk(&mut session, "RRR");
    let (play, store) = session.play_with_store();
    let own = play.solutions(store).remove(0);

    watch(&mut session, &own);
    session.play.step_through(&own);
    think(&mut session);
    session.play.leap(Game::redo_all);
    think(&mut session);
    assert_eq!(session.play.win.unwrap().manner, Manner::Guessed);
    restart(&mut session);
    session.paste("RR");
    walk(&mut session, "R");
    assert_eq!(stars(&session), 2);

    restart(&mut session);
    walk(&mut session, "RRR");
    assert_eq!(stars(&session), 3);
}

#[test]
fn a_level_that_was_only_watched_is_unsolved_and_a_solution_tells_its_origin() {
    let mut session = session(ROOM, CoachMode::Full);
    let id = session.play.id;
    let solvers = session.play.solvers_solution().unwrap();
    assert_eq!(solvers.finder, SolutionSource::Solver);
    watch(&mut session, &solvers);
    undo(&mut session, 1);
    session.play.travel(Travel::Forward, Game::redo);
    think(&mut session);
    assert!(session.play.summary.watched && stars(&session) == 1 && !session.store().is_solved(id));

    restart(&mut session);
    session.paste("udRRR");
    think(&mut session);
    restart(&mut session);
    walk(&mut session, "duRRR");
    let origins = Vec::from_iter(session.store().solutions(id).iter().map(|saved| saved.origin));
    assert_eq!(origins, [SolutionOrigin::Watched, SolutionOrigin::Pasted, SolutionOrigin::Played]);
    assert!(!session.play.summary.watched && session.store().is_solved(id));
}
