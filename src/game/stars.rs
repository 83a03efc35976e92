//! What a win earns, and the count of mistakes taken back on which the third star depends.

use serde::{Deserialize, Serialize};

use super::attempt::{Game, Harm, MarkedPush};
use super::lines::through_last_push;
use crate::rules::{Move, Pushes};

/// A try that takes back more marked pushes than this has guessed.
const FREE_TAKE_BACKS: usize = 2;

/// A level remembers about this many mistakes of the tries that have ended.
const REMEMBERED: usize = 500;

/// How a try was played, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Manner {
    Helped,
    /// It had no help, but took back more than two pushes that the coach had marked.
    Guessed,
    Clean,
}

impl Manner {
    pub const ALL: [Self; 3] = [Self::Helped, Self::Guessed, Self::Clean];
}

/// The reward for a solution, from one to three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stars(pub u8);

impl Stars {
    /// Any solution earns one star, one without help two, and a clean one at the proven `par` three.
    pub fn earned(pushes: Pushes, par: Option<Pushes>, manner: Manner) -> Self {
        Self(match manner {
            Manner::Helped => 1,
            Manner::Clean if par.is_some_and(|par| pushes <= par) => 3,
            Manner::Clean | Manner::Guessed => 2,
        })
    }
}

impl Game {
    /// How this try has been played so far.
    pub fn manner(&self) -> Manner {
        if self.is_helped() {
            Manner::Helped
        } else if self.taken_back().count() > FREE_TAKE_BACKS {
            Manner::Guessed
        } else {
            Manner::Clean
        }
    }

    /// Notes that the coach has marked the push with this `number`, counted from 1. Returns whether
    /// that is news.
    pub fn mark_mistake(&mut self, number: Pushes, harm: Harm) -> bool {
        let mut pushes = self.moves.iter().enumerate().filter(|(_, step)| step.is_push());
        let push = number.0.checked_sub(1).and_then(|index| pushes.nth(index as usize));
        let Some((index, _)) = push else { return false };
        let entry = Some(self.played - self.moves.len() + index);
        if self.mistakes.iter().any(|known| known.entry == entry) {
            return false;
        }
        let try_number = self.try_number();
        if self.mistakes.len() >= REMEMBERED && self.mistakes[0].try_number < try_number {
            self.mistakes.remove(0);
        }
        self.mistakes.push(MarkedPush {
            moves: self.moves[..=index].into(),
            harm,
            try_number,
            entry,
        });
        true
    }

    /// Notes that the last of `moves` was tried and taken back, unless this try knows that push.
    pub fn mark_tried(&mut self, moves: &[Move], harm: Harm) {
        let try_number = self.try_number();
        if !self.mistakes.iter().any(|it| it.try_number >= try_number && *it.moves == *moves) {
            self.mistakes.push(MarkedPush { moves: moves.into(), harm, try_number, entry: None });
        }
    }

    /// Charges this try with what earlier ones took back along `moves`. A guessed line would
    /// otherwise come clean by being fetched after a restart, where it has to be played again.
    pub fn recall_mistakes(&mut self, moves: &[Move]) {
        let try_number = self.try_number();
        for mistake in self.mistakes.iter_mut().filter(|it| it.was_undone_along(moves)) {
            mistake.try_number = mistake.try_number.max(try_number);
        }
    }

    /// The mistakes as they stand once `moves` are the whole history.
    pub(super) fn mistakes_on_switch_to(&mut self, moves: &[Move]) -> Vec<MarkedPush> {
        self.recall_mistakes(moves);
        let try_number = self.try_number();
        let mut is_on_line = vec![false; moves.len()];
        let mut mistakes = Vec::new();
        for mistake in self.mistakes.iter().cloned() {
            let index = mistake.moves.len() - 1;
            let is_of_this_try = mistake.try_number >= try_number;
            if moves.starts_with(&mistake.moves) && !is_on_line[index] {
                is_on_line[index] = true;
                mistakes.push(MarkedPush { try_number: 1, entry: Some(index), ..mistake });
            } else if is_of_this_try || mistake.entry.is_none() {
                let try_number = usize::from(is_of_this_try);
                mistakes.push(MarkedPush { try_number, entry: None, ..mistake });
            }
        }
        mistakes
    }
}

impl MarkedPush {
    /// The moves before it, as far as their last push.
    pub fn lead_up(&self) -> &[Move] {
        through_last_push(&self.moves[..self.moves.len() - 1])
    }

    fn was_undone_along(&self, moves: &[Move]) -> bool {
        self.entry.is_none() && moves.starts_with(self.lead_up())
    }
}
