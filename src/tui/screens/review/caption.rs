//! What the line under the board says in the review.

use super::state::{Mode, ReviewScreen};
use crate::coach::Verdict;
use crate::picture::Ink;
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::sentence::sentence;
use crate::tui::widgets::caption::{Caption, labelled, plain};
use crate::words;

pub fn choose(review: &ReviewScreen, cx: &Context) -> Option<Caption> {
    let (enter, space) = (cx.keymap.label(Action::Confirm), cx.keymap.label(Action::Hint));
    let number = review.cursor + 1;
    let cost = |verdict| match verdict {
        Verdict::Best => "is a best push".into(),
        Verdict::Wastes(extra) => format!("costs {} more", words::in_metric(extra, review.metric)),
        Verdict::Fatal => "is fatal".into(),
    };
    let detour = review.mere_detour(&cx.session.play.coach);
    let too_long =
        detour.map(|moves| format!("{} too long", words::in_metric(moves, review.metric)));
    if review.has_tried() {
        return match review.verdict(&cx.session.play.coach) {
            Some(Verdict::Best) => labelled("Found", Ink::Accent, "That is a best push."),
            Some(verdict) => {
                let undo = cx.keymap.label(Action::Undo);
                let fault = match too_long {
                    Some(too_long) => format!("A best push, but the walk is {too_long}"),
                    None => format!("It {}", cost(verdict)),
                };
                labelled("Not that", Ink::Costly, format!("{fault}. {undo} tries again."))
            }
            None if cx.session.play.coach_is_working() => plain("Judging that push…"),
            None => plain("Nothing is proven about that push."),
        };
    }
    if let Some(better) = review.answer() {
        return sentence(("Answer", Ink::Mark), &better.sentence, &better.marks, cx);
    }
    let better = if detour.is_some() { "a shorter walk" } else { "a better push" };
    match (review.mode, review.mistake()) {
        (Mode::Trying, Some(_)) => {
            labelled("Your turn", Ink::Gold, format!("Find {better}. {space} shows the answer."))
        }
        (Mode::Trying, None) => {
            labelled("Your turn", Ink::Gold, "Make any push, and the coach judges it.")
        }
        (_, Some(mistake)) => {
            let fault = match too_long {
                Some(too_long) => format!("The walk to push {number} is {too_long}"),
                None if review.undone.is_some() => {
                    format!("You took this push back: it {}", cost(mistake.verdict))
                }
                None => format!("Push {number} {}", cost(mistake.verdict)),
            };
            plain(format!("{fault}. {enter} to find {better}."))
        }
        (_, None) => {
            match cx.session.play.coach.verdicts().nth(review.cursor).map(|judged| judged.verdict) {
                Some(Some(verdict)) => plain(format!("Push {number} {}.", cost(verdict))),
                Some(None) if review.is_in_dead_end() => {
                    plain(format!("Push {number} was made in a dead end."))
                }
                Some(None) => plain(format!("Nothing is proven about push {number}.")),
                None => plain("This is where the attempt ends."),
            }
        }
    }
}
