//! A session driven as a screen would drive it, with no screen.

use std::sync::mpsc;

use super::*;
use crate::coach::Analyst;
use crate::formats::Collection;
use crate::game::Game;
use crate::generator::{Difficulty, GeneratedLevel, Style};
use crate::library::Pack;
use crate::rules::{Direction, Pushes, drawn};
use crate::store::{Setting, Settings};

const LEVELS: &str = "\
######\n#@$ .#\n######\n
######\n#@$$.#\n######\nTitle: Invalid\n
########\n#@$  . #\n########\n";

const FIRST: Spot = Spot { shelf: 0, level: 0 };

fn session() -> Session {
    let mut session = Session::in_memory(LEVELS, Settings::default());
    think(&mut session);
    session
}

/// Settles, and has the analyst do what is requested until the coach knows all.
fn think(session: &mut Session) {
    let (sender, replies) = mpsc::channel();
    let mut analyst = Analyst::spawn(move |reply| _ = sender.send(reply));
    loop {
        session.settle(None);
        for request in session.take_requests() {
            if let Request::Analyse(job) = request {
                analyst.submit(*job);
            }
        }
        if !session.play.coach_is_working() {
            return;
        }
        session.hear(News::Analysed(replies.recv().unwrap()));
    }
}

fn walk(session: &mut Session, letters: &str) {
    for direction in letters.chars().filter_map(Direction::from_letter) {
        session.take_over(Gait::Step, |game| _ = game.step(direction));
        think(session);
    }
}

fn moves(session: &Session) -> String {
    session.play.game().moves().iter().map(|step| step.letter()).collect()
}

#[test]
fn a_win_is_saved_with_its_par_and_a_later_game_begins_after_it() {
    let mut session = session();
    walk(&mut session, "rr");
    let summary = session.play.summary;
    assert!(session.play.win.is_some_and(|win| !win.helped));
    assert_eq!((summary.own.unwrap().pushes, summary.par), (Pushes(2), Some(Pushes(2))));
    assert_eq!(session.read_summary(FIRST), summary);

    let mut session = Session::in_memory(&LEVELS.replace("$$", "$ "), Settings::default());
    walk(&mut session, "rr");
    assert_eq!(session.store().place().unwrap().level, 2);
}

#[test]
fn an_invalid_level_is_skipped_and_an_attempt_is_kept_meanwhile() {
    let mut session = session();
    walk(&mut session, "r");
    session.take_opened();
    session.next_level();
    assert_eq!(session.play.spot.level, 2);
    assert!(session.take_opened() && session.notices.problem().is_some());
    session.previous_level();
    assert_eq!((session.play.spot, moves(&session)), (FIRST, "R".into()));
}

#[test]
fn auto_solve_moves_only_when_a_move_is_due_and_counts_as_help() {
    let mut session = session();
    session.toggle_auto_solve();
    think(&mut session);
    assert_eq!(moves(&session), "R");
    session.clock.now = session.play.autoplay.as_ref().and_then(Autoplay::due).unwrap();
    think(&mut session);
    assert_eq!(moves(&session), "RR");
    assert!(session.play.summary.helped.is_some() && session.play.summary.own.is_none());
}

#[test]
fn a_hint_is_played_when_asked_for_twice() {
    let mut session = session();
    for played in ["", "R"] {
        session.ask(Question::Hint);
        think(&mut session);
        assert_eq!(moves(&session), played);
        assert!(session.play.game().is_helped());
    }
}

#[test]
fn the_way_back_leaves_a_dead_end_and_is_no_help() {
    let mut session = session();
    session.paste("######\n#    #\n#@$. #\n#  ###\n######");
    walk(&mut session, "dru");
    session.ask(Question::Rewind);
    think(&mut session);
    assert_eq!((moves(&session), session.play.game().is_helped()), ("dr".into(), false));
}

#[test]
fn a_change_is_told_once_with_its_moves() {
    let mut session = session();
    walk(&mut session, "r");
    session.travel(Way::Back, Game::undo);
    let change = session.play.attempt.take_unshown();
    assert!(
        matches!(change, Some(Change::Moved { moves, way: Way::Back, .. }) if moves.len() == 1)
    );
    assert!(session.play.attempt.take_unshown().is_none());
}

#[test]
fn a_new_level_opens_on_delivery_and_the_next_is_ordered() {
    let (mut session, order) = (session(), Order::Endless(Style::Rooms, Difficulty::Easy));
    let is_ordered = |session: &mut Session| {
        session.take_requests().iter().any(|it| matches!(it, Request::Generate(it) if *it == order))
    };
    session.open_new(order);
    assert!(session.awaits_level() && is_ordered(&mut session));
    let position = drawn("#####\n#@$.#\n#####");
    session.hear(News::Generated(
        order,
        GeneratedLevel { position: position.clone(), par: Pushes(1) },
    ));
    assert_eq!(session.play.game().start(), &position);
    assert!(!session.awaits_level() && is_ordered(&mut session));
}

#[test]
fn clearing_the_open_level_clears_its_game_too() {
    let mut session = session();
    walk(&mut session, "rr");
    session.clear_progress(FIRST);
    think(&mut session);
    assert_eq!((moves(&session), session.play.summary.own), (String::new(), None));
}

#[test]
fn a_changed_setting_is_sent_to_be_remembered() {
    let mut session = session();
    session.change_speed(1);
    assert!(matches!(session.take_requests().pop(), Some(Request::Remember(Setting::Speed(6)))));
}

#[test]
fn identities_that_come_after_their_pack_has_grown_are_dropped() {
    let mut session = session();
    session.count_solved();
    let Some(Request::Identify(mut packs)) = session.take_requests().pop() else { panic!() };
    let old = packs.pop().unwrap();
    let grown = Collection::read("", format!("{LEVELS}\n#@$.#").as_bytes()).unwrap();
    session.shelves.renew(Pack::new(&old.name, old.origin.clone(), grown));
    session.hear(identify(old));
    assert!(session.shelves.id(Spot { shelf: 0, level: 3 }).is_some());
}

#[test]
fn going_on_into_the_next_pack_says_so() {
    let mut session = session();
    let origin = session.shelves[0].pack.origin.clone();
    session.shelves.add(Pack::new(
        "more",
        origin,
        Collection::read("", b"#####\n#@$.#\n#####").unwrap(),
    ));
    assert!(session.go_on() && session.notices.remark().is_none() && session.go_on());
    assert_eq!(session.notices.remark(), Some("That was the last level of levels. This is more."));
}
