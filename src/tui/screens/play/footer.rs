//! The keys that matter most at each point of play.

use crate::coach::Standing;
use crate::session::{AutoplayState, Session};
use crate::tui::keys::Action::*;
use crate::tui::widgets::footer::{HELP, Offer, QUIT};

const LEVELS: Offer = (&[Browse], "levels");
const UNDO: Offer = (&[Undo], "undo");
const RESTART: Offer = (&[Restart], "restart");
const WHY: Offer = (&[Explain], "why");
const REVIEW: Offer = (&[Review], "review");

pub fn offers(session: &Session) -> Vec<Offer> {
    let play = &session.play;
    if let Some(autoplay) = &play.autoplay {
        let toggle = if autoplay.state == AutoplayState::Paused { "go on" } else { "pause" };
        vec![
            (&[AutoSolve], toggle),
            (&[Slower, Faster], "speed"),
            (&[PushBack, PushOn], "step"),
            (&[Cancel], "take over"),
            HELP,
            QUIT,
        ]
    } else if session.is_trying_draft() && play.win.is_some() {
        vec![(&[Confirm], "editor"), UNDO, RESTART, HELP, QUIT]
    } else if session.is_trying_draft() {
        vec![
            (&[Cancel], "editor"),
            (&[Hint], "hint"),
            (&[AutoSolve], "solve"),
            UNDO,
            RESTART,
            HELP,
            QUIT,
        ]
    } else if play.win.is_some() {
        vec![(&[Confirm], "next level"), REVIEW, RESTART, LEVELS, (&[Copy], "copy"), HELP, QUIT]
    } else if session.announces_dead_end() {
        vec![WHY, (&[Rewind], "back to solvable"), UNDO, RESTART, REVIEW, LEVELS, HELP, QUIT]
    } else {
        let (hint, solve): (Offer, Offer) =
            ((&[Hint], hint_text(session)), (&[AutoSolve], "solve"));
        let mut offers = vec![hint, solve, UNDO, RESTART, LEVELS, (&[Costs], "costs"), REVIEW];
        if session.has_reason() && session.has_stars() && !play.game().is_helped() {
            offers[1] = (&[Explain], "why (costs stars)");
        } else if session.has_reason() {
            offers.insert(1, WHY);
        }
        if play.stored_solution.is_some() {
            offers.push((&[Replay], "replay"));
        }
        [offers, vec![HELP, QUIT]].concat()
    }
}

fn hint_text(session: &Session) -> &'static str {
    let play = &session.play;
    match play.hint() {
        Some((hint, _)) if play.coach.standing(hint.total) == Standing::Outdated => "better hint",
        Some((_, true)) => "show the push",
        Some((_, false)) => "play it",
        None if session.hinted_outlook().is_some() && !play.coach_is_working() => "search on",
        None => "hint",
    }
}
