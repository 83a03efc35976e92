//! A game that keeps note of its changes, so that they can be saved and shown.

use std::collections::VecDeque;
use std::time::Duration;

use crate::game::{Game, Harm};
use crate::rules::{Move, Position, Pushes};

pub struct TrackedGame {
    game: Game,
    unsaved: bool,
    unshown: Option<Motion>,
}

/// How a game came to stand as it does.
pub enum Motion {
    /// It takes the place of another game.
    Begun,
    Jumped,
    /// `moves` were made, or taken back, one after another.
    Moved {
        from: Position,
        moves: VecDeque<Move>,
        travel: Travel,
        pace: Pace,
    },
}

/// Which way through the history a change is meant to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    Forward,
    Back,
}

/// How briskly moves are meant to be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// A single step.
    Step,
    /// The steps of a longer way.
    Stride,
    /// Each step takes this long.
    Timed(Duration),
}

impl TrackedGame {
    pub fn new(game: Game) -> Self {
        Self { game, unsaved: false, unshown: Some(Motion::Begun) }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Changes the game in one leap. `change` says whether it did anything.
    pub fn jump(&mut self, change: impl FnOnce(&mut Game) -> bool) -> bool {
        let changed = change(&mut self.game);
        if changed {
            self.unsaved = true;
            self.unshown = Some(Motion::Jumped);
        }
        changed
    }

    /// Changes what the game keeps beside its position: its lines, or its reverse game.
    pub(super) fn annotate<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        self.unsaved = true;
        change(&mut self.game)
    }

    /// Like [`Self::jump`], but notes the moves that `change` makes or takes back. A change that
    /// goes against `travel` has crossed a restart, and has none.
    pub fn glide(
        &mut self,
        travel: Travel,
        pace: Pace,
        change: impl FnOnce(&mut Game) -> bool,
    ) -> bool {
        let (from, before) = (self.game.position().clone(), self.game.moves().to_vec());
        if !self.jump(change) {
            return false;
        }
        let after = self.game.moves();
        let moves = match travel {
            Travel::Forward => after.iter().skip(before.len()).copied().collect(),
            Travel::Back => before.into_iter().skip(after.len()).rev().collect(),
        };
        self.unshown = Some(Motion::Moved { from, moves, travel, pace });
        true
    }

    /// Makes new moves.
    pub fn advance(&mut self, pace: Pace, play: impl FnOnce(&mut Game)) {
        self.glide(Travel::Forward, pace, |game| {
            let before = game.moves().len();
            play(game);
            game.moves().len() != before
        });
    }

    /// Makes `moves` as far as their first push, for where that alone is judged.
    pub fn play_to_first_push(&mut self, moves: &[Move]) {
        let leg = moves.split_inclusive(|step| step.is_push()).next().unwrap_or_default();
        self.advance(Pace::Stride, |game| _ = game.play(leg.iter().map(|step| step.direction())));
    }

    /// The last change, once.
    pub fn take_unshown(&mut self) -> Option<Motion> {
        self.unshown.take()
    }

    pub(super) fn mark_helped(&mut self) {
        if !self.game.is_helped() {
            self.game.mark_helped();
            self.unsaved = true;
        }
    }

    pub(super) fn mark_mistake(&mut self, number: Pushes, harm: Harm) {
        self.unsaved |= self.game.mark_mistake(number, harm);
    }

    /// Whether the game has changed since this was last asked.
    pub(super) fn take_unsaved(&mut self) -> bool {
        std::mem::take(&mut self.unsaved)
    }
}
