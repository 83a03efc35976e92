//! The keys that matter most at each point of the review.

use super::state::{Mode, Review};
use crate::coach::{Coach, Verdict};
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::tui::keys::Action::{Cancel, Confirm, Hint, Move, Undo};
use crate::tui::widgets::footer::{CLOSE, HELP, Offer};

const ANSWER: Offer = (&[Hint], "answer");
const AGAIN: Offer = (&[Undo], "try again");
const BACK: Offer = (&[Cancel], "back");

pub fn offers(review: &Review, coach: &Coach) -> Vec<Offer> {
    if review.verdict(coach) == Some(Verdict::Best) {
        return vec![(&[Confirm], "play on from here"), AGAIN, HELP, BACK];
    }
    if review.mode == Mode::Trying {
        return vec![AGAIN, ANSWER, HELP, BACK];
    }
    let mut offers: Vec<Offer> = vec![(&[Move(Left), Move(Right)], "push")];
    if !review.findings.mistakes.is_empty() {
        offers.push((&[Move(Up), Move(Down)], "mistake"));
    }
    if review.mistake().is_some() {
        offers.extend([(&[Confirm][..], "try it"), ANSWER]);
    }
    [offers, vec![HELP, CLOSE]].concat()
}
