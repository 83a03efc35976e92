//! The keys that matter most at each point of the review.

use super::state::{Mode, ReviewScreen};
use crate::coach::{Coach, Verdict};
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::tui::keys::Action::{Cancel, Confirm, Explain, First, Hint, Last, Move, Undo};
use crate::tui::widgets::footer::{CLOSE, HELP, Offer};

const ANSWER: Offer = (&[Hint], "answer");
const AGAIN: Offer = (&[Undo], "try again");
const WHY: Offer = (&[Explain], "why");
const BACK: Offer = (&[Cancel], "back");

pub const BORROWED: [Offer; 7] = [
    (&[Move(Left), Move(Right)], "previous, next push"),
    (&[Move(Up), Move(Down)], "previous, next mistake"),
    (&[First, Last], "first, last push"),
    (&[Confirm], "look for a better push"),
    AGAIN,
    (&[Hint], "show the better push"),
    (&[Explain], "explain why"),
];

pub fn offers(review: &ReviewScreen, coach: &Coach) -> Vec<Offer> {
    if review.verdict(coach) == Some(Verdict::Best) {
        return vec![(&[Confirm], "play on from here"), AGAIN, HELP, BACK];
    }
    let why = Vec::from_iter(review.has_reason(coach).then_some(WHY));
    if review.mode == Mode::Trying {
        return [vec![AGAIN, ANSWER], why, vec![HELP, BACK]].concat();
    }
    let mut offers: Vec<Offer> = Vec::new();
    if review.rows.len() > usize::from(review.row_index().is_some()) {
        offers.push((&[Move(Up), Move(Down)], "mistake"));
    }
    if review.mistake().is_some() {
        offers.splice(..0, [(&[Confirm][..], "try it"), ANSWER]);
    }
    let step: Offer = (&[Move(Left), Move(Right)], "step");
    [offers, why, vec![step, HELP, CLOSE]].concat()
}
