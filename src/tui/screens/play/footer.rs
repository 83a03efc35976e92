//! The keys that matter most at each point of play.

use super::win;
use crate::coach::Standing;
use crate::game::{Manner, Stars};
use crate::library::Origin;
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::session::{AutoplayState, Play, TourStop, Win};
use crate::tui::keys::Action::*;
use crate::tui::widgets::footer::{HELP, Offer, QUIT};

const LEVELS: Offer = (&[Browse], "levels");
const UNDO: Offer = (&[Undo], "undo");
const RESTART: Offer = (&[Restart], "restart");
const IDEA: Offer = (&[GentleHint], "idea");
const WHY: Offer = (&[Explain], "why");
const REVIEW: Offer = (&[Review], "review");

pub fn offers(play: &Play) -> Vec<Offer> {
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
    } else if play.is_draft && play.win.is_some() {
        vec![(&[Confirm], "editor"), UNDO, RESTART, HELP, QUIT]
    } else if play.is_draft {
        vec![(&[Cancel], "editor"), (&[Hint], "hint"), UNDO, RESTART, HELP, QUIT]
    } else if let Some(win) = play.win {
        [after_win(play, win), vec![HELP, QUIT]].concat()
    } else if play.announces_dead_end() {
        vec![WHY, (&[Rewind], "back to solvable"), UNDO, RESTART, HELP, QUIT]
    } else {
        [while_thinking(play).to_vec(), vec![HELP, QUIT]].concat()
    }
}

fn after_win(play: &Play, win: Win) -> Vec<Offer> {
    let end = play.chapter().map_or(play.pack().levels.len(), |chapter| chapter.levels.end);
    let is_last = play.address.level + 1 == end && play.pack().origin != Origin::Text;
    let onward: Offer = match play.daily {
        Some(_) => (&[Copy], "share"),
        None => (&[Confirm], if is_last { "go on" } else { "next level" }),
    };
    let again: Option<Offer> = match win.manner {
        _ if win::earned(play, win) == Some(Stars(3)) => None,
        Manner::Guessed => Some((&[Restart], "clean try")),
        Manner::Helped => Some((&[Restart], "try it alone")),
        Manner::Clean => Some((&[Restart], "try again")),
    };
    [Some(onward), again, Some(REVIEW), Some(LEVELS)].into_iter().flatten().collect()
}

/// An idea comes before a hint, as it costs no star.
fn while_thinking(play: &Play) -> [Offer; 4] {
    let hint: Offer = (&[Hint], hint_text(play));
    let is_free = !play.has_stars() || play.game().is_helped();
    if let Some((stop, _)) = play.idea_stop() {
        let text = match stop {
            TourStop::Waiting | TourStop::Idea => "next idea",
            TourStop::LastIdea | TourStop::NoneLeft => "which box (counts as help)",
        };
        let other = if play.idea().is_some() { WHY } else { RESTART };
        [UNDO, other, (&[GentleHint], text), hint]
    } else if play.hint().is_some() {
        [hint, WHY, (&[AutoSolve], "solve"), UNDO]
    } else if play.has_reason() && is_free {
        [UNDO, WHY, IDEA, hint]
    } else if play.has_reason() {
        [UNDO, (&[Explain], "why (costs stars)"), IDEA, hint]
    } else if play.game().moves().is_empty() {
        [(&[Move(Left), Move(Down), Move(Up), Move(Right)], "move"), IDEA, hint, LEVELS]
    } else {
        [UNDO, RESTART, IDEA, hint]
    }
}

fn hint_text(play: &Play) -> &'static str {
    match play.hint() {
        Some((hint, _)) if play.coach.standing(hint.total) == Standing::Outdated => "better hint",
        Some((_, true)) => "show the push",
        Some((_, false)) => "play it",
        None if play.hinted_outlook().is_some() && !play.coach_is_working() => "search on",
        None => "hint",
    }
}
