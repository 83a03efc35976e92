//! A session driven as a screen would drive it, with no screen.

use std::sync::mpsc;

use super::*;
use crate::coach::Analyst;
use crate::generator::{Difficulty, GeneratedLevel, Style};
use crate::rules::{Direction, Pushes, drawn};
use crate::solver::Cancel;

const LEVELS: &str = "\
######\n#@$ .#\n######\n
######\n#@$$.#\n######\nTitle: Invalid\n
########\n#@$  . #\n########\n";

const FIRST: Address = Address { pack: 3, level: 0 };

fn session() -> Session {
    let mut session = Session::in_memory(LEVELS, Settings::default());
    think(&mut session);
    session
}

/// Settles, and has the analyst do what is requested until the coach knows all.
pub(super) fn think(session: &mut Session) {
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
        session.hear(Response::Analysed(replies.recv().unwrap()));
    }
}

pub(super) fn walk(session: &mut Session, letters: &str) {
    for direction in letters.chars().filter_map(Direction::from_letter) {
        session.play.take_over(Pace::Step, |game| _ = game.step(direction));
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
    assert!(session.play.win.is_some_and(|win| win.manner == Manner::Clean));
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
    assert_eq!(session.play.address.level, 2);
    assert!(session.take_opened() && session.notices.problem().is_some());
    session.previous_level();
    assert_eq!((session.play.address, moves(&session)), (FIRST, "R".into()));
}

#[test]
fn auto_solve_moves_only_when_a_move_is_due_and_counts_as_help() {
    let mut session = session();
    session.play.toggle_auto_solve();
    think(&mut session);
    assert_eq!(moves(&session), "");
    while let Some(due) = session.play.autoplay.as_ref().and_then(Autoplay::due) {
        let before = moves(&session);
        session.clock.now = due - std::time::Duration::from_millis(1);
        think(&mut session);
        assert_eq!(moves(&session), before);
        session.clock.now = due;
        think(&mut session);
        assert!(moves(&session).len() <= before.len() + 1);
    }
    assert_eq!(moves(&session), "RR");
    assert!(session.play.summary.helped.is_some() && session.play.summary.own.is_none());
}

#[test]
fn a_hint_is_played_when_asked_for_twice() {
    let mut session = session();
    for played in ["", "R"] {
        session.play.ask(AidKind::Hint);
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
    session.play.ask(AidKind::Rewind);
    think(&mut session);
    assert_eq!((moves(&session), session.play.game().is_helped()), ("dr".into(), false));
}

#[test]
fn a_change_is_told_once_with_its_moves() {
    let mut session = session();
    walk(&mut session, "r");
    session.play.travel(Travel::Back, Game::undo);
    let change = session.play.attempt.take_unshown();
    assert!(
        matches!(change, Some(Motion::Moved { moves, travel: Travel::Back, .. }) if moves.len() == 1)
    );
    assert!(session.play.attempt.take_unshown().is_none());
}

#[test]
fn a_new_level_opens_on_delivery_and_the_next_is_ordered() {
    let (mut session, wanted) = (session(), NewLevel::Endless(Style::Rooms, Difficulty::Easy));
    let is_ordered = |session: &mut Session| {
        session
            .take_requests()
            .iter()
            .any(|it| matches!(it, Request::Run(Task::Generate(it), _) if *it == wanted))
    };
    session.open_new(wanted);
    assert!(session.play.awaited.is_some() && is_ordered(&mut session));
    let position = drawn("#####\n#@$.#\n#####");
    session.hear(Response::Generated(
        wanted,
        GeneratedLevel { position: position.clone(), par: Pushes(1) },
    ));
    assert_eq!(session.play.game().start(), &position);
    assert!(session.play.awaited.is_none() && is_ordered(&mut session));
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
    assert!(matches!(
        session.take_requests().pop(),
        Some(Request::Write(Write::Setting(Setting::Speed(6))))
    ));
}

#[test]
fn identities_that_come_after_their_pack_has_grown_are_dropped() {
    let mut session = session();
    session.recount();
    let Some(Request::Run(task, _)) = session.take_requests().pop() else { panic!() };
    let old = session.packs[FIRST.pack].pack.clone();
    let grown = Collection::read("", format!("{LEVELS}\n#@$.#").as_bytes()).unwrap();
    session.packs.renew(Pack::new(&old.name, old.origin.clone(), grown));
    let (sender, responses) = mpsc::channel();
    task.run(&Cancel::new(), &|response| _ = sender.send(response));
    session.hear(responses.recv().unwrap());
    assert!(session.packs.id(Address { level: 3, ..FIRST }).is_some());
}

#[test]
fn a_newer_level_to_generate_cancels_the_older_and_the_end_of_the_game_cancels_all() {
    let mut session = session();
    let [older, newer] = [Difficulty::Easy, Difficulty::Hard].map(|difficulty| {
        session.open_new(NewLevel::Endless(Style::Maze, difficulty));
        let Some(Request::Run(_, cancel)) = session.take_requests().pop() else { panic!() };
        cancel
    });
    assert!(older.is_cancelled() && !newer.is_cancelled());
    drop(session);
    assert!(newer.is_cancelled());
}

#[test]
fn asking_to_shorten_again_stops_the_search() {
    let mut session = session();
    walk(&mut session, "rr");
    let solution = session.play.game().solution().unwrap();
    session.toggle_shortening(&solution);
    let Some(Request::Run(_, cancel)) = session.take_requests().pop() else { panic!() };
    assert!(!cancel.is_cancelled());
    session.toggle_shortening(&solution);
    assert!(cancel.is_cancelled() && session.take_requests().is_empty());
}

#[test]
fn the_last_change_of_each_setting_is_written_before_the_store_closes() {
    use crate::store::{CoachMode, SettingsFile};

    let folder = tempfile::TempDir::new().unwrap();
    let file = SettingsFile::new(folder.path());
    let mut workers = Workers::spawn(file.clone(), drop);
    let store = Store::open(&folder.path().join("data"), drop);
    for setting in [Setting::Speed(6), Setting::Coach(CoachMode::Off), Setting::Speed(7)] {
        workers.submit(Request::Write(Write::Setting(setting)), &store);
    }
    drop(store);
    let expected = Settings { speed: 7, coach: CoachMode::Off, ..Settings::default() };
    assert_eq!(file.read(|_, _| Ok(())), (expected, vec![]));
}
