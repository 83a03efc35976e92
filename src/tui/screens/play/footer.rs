//! The keys that matter most at each point of play.

use super::win;
use crate::coach::Standing;
use crate::game::{Manner, Stars};
use crate::library::Origin;
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::session::{AutoplayState, Play, TourStop, Win};
use crate::tui::keys::Action::*;
use crate::tui::widgets::footer::{HELP, Offer, QUIT};

const MOVE: Offer = (&[Move(Left), Move(Down), Move(Up), Move(Right)], "move");
const SOLVE: Offer = (&[AutoSolve], "solve");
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
        [while_thinking(play), vec![HELP, QUIT]].concat()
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

/// An idea comes before a hint, as it costs no star. What does cost stars says so beforehand.
fn while_thinking(play: &Play) -> Vec<Offer> {
    let is_free = !play.has_stars() || play.game().is_helped();
    let priced = |free, costly| if is_free { free } else { costly };
    let hint: Offer = (&[Hint], hint_text(play).unwrap_or(priced("hint", "hint: costs stars")));
    let has_moved = !play.game().moves().is_empty();
    let (undo, why) = (has_moved.then_some(UNDO), play.idea().map(|_| WHY));
    let offers = match play.idea_stop() {
        Some((TourStop::Waiting | TourStop::Idea, _)) => {
            [undo, why, Some((&[GentleHint][..], "next idea")), Some(hint)]
        }
        Some(_) => {
            let gentle = (&[GentleHint][..], priced("which box", "which box: costs stars"));
            [Some(gentle), Some(hint), why, undo]
        }
        None if play.hint().is_some() => [Some(hint), Some(WHY), Some(SOLVE), undo],
        None if play.has_reason() => {
            [UNDO, (&[Explain], priced("why", "why: costs stars")), IDEA, hint].map(Some)
        }
        None if has_moved => [UNDO, RESTART, IDEA, hint].map(Some),
        None => [MOVE, IDEA, hint, LEVELS].map(Some),
    };
    offers.into_iter().flatten().collect()
}

/// What the key for a hint does next, once it has been pressed.
fn hint_text(play: &Play) -> Option<&'static str> {
    Some(match play.hint() {
        Some((hint, _)) if play.coach.standing(hint.total) == Standing::Outdated => "better hint",
        Some((_, true)) => "show the push",
        Some((_, false)) => "play it",
        None if play.hinted_outlook().is_some() && !play.coach_is_working() => "search on",
        None => return None,
    })
}
