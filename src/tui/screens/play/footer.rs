//! The keys that matter most at each point of play.

use crate::coach::Count;
use crate::session::{AutoplayState, Session};
use crate::store::CoachMode;
use crate::tui::keys::Action::*;
use crate::tui::widgets::footer::{HELP, Offer, QUIT};

const LEVELS: Offer = (&[Browse], "levels");
const UNDO: Offer = (&[Undo], "undo");
const RESTART: Offer = (&[Restart], "restart");
const REVIEW: Offer = (&[Review], "review");

pub fn offers(session: &Session) -> Vec<Offer> {
    let play = &session.play;
    let dead = session.coach_mode() != CoachMode::Off && play.coach.count() == Some(Count::Dead);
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
    } else if play.win.is_some() {
        vec![(&[Confirm], "next level"), REVIEW, RESTART, LEVELS, (&[Copy], "copy"), HELP, QUIT]
    } else if dead {
        vec![(&[Rewind], "back to solvable"), UNDO, RESTART, REVIEW, LEVELS, HELP, QUIT]
    } else {
        let (hint, solve): (Offer, Offer) = ((&[Hint], "hint"), (&[AutoSolve], "solve"));
        let mut offers = vec![hint, solve, UNDO, RESTART, LEVELS, (&[Costs], "costs"), REVIEW];
        if play.stored_solution.is_some() {
            offers.push((&[Replay], "replay"));
        }
        [offers, vec![HELP, QUIT]].concat()
    }
}
