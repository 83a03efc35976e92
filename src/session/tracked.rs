//! A game that keeps note of its changes, so that they can be saved and shown.

use std::collections::VecDeque;
use std::time::Duration;

use crate::game::Game;
use crate::rules::{Move, Position};

pub struct TrackedGame {
    game: Game,
    unsaved: bool,
    is_newly_helped: bool,
    unshown: Option<Change>,
}

/// How a game came to stand as it does.
pub enum Change {
    /// It takes the place of another game.
    Begun,
    Jumped,
    /// `moves` were made, or taken back, one after another.
    Moved {
        from: Position,
        moves: VecDeque<Move>,
        way: Way,
        gait: Gait,
    },
}

/// Which way through the history a change is meant to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    On,
    Back,
}

/// How briskly moves are meant to be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// A single step.
    Step,
    /// The steps of a longer way.
    Stride,
    /// Each step takes this long.
    Timed(Duration),
}

impl TrackedGame {
    pub fn new(game: Game) -> Self {
        Self { game, unsaved: false, is_newly_helped: false, unshown: Some(Change::Begun) }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Changes the game in one leap. `change` says whether it did anything.
    pub fn jump(&mut self, change: impl FnOnce(&mut Game) -> bool) -> bool {
        let changed = change(&mut self.game);
        if changed {
            (self.unsaved, self.unshown) = (true, Some(Change::Jumped));
        }
        changed
    }

    /// Changes what the game keeps beside its position: its lines, or its reverse game.
    pub(super) fn annotate<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        self.unsaved = true;
        change(&mut self.game)
    }

    /// Like [`Self::jump`], but notes the moves that `change` makes or takes back. A change that
    /// goes against `way` has crossed a restart, and has none.
    pub fn glide(&mut self, way: Way, gait: Gait, change: impl FnOnce(&mut Game) -> bool) -> bool {
        let (from, before) = (self.game.position().clone(), self.game.moves().to_vec());
        if !self.jump(change) {
            return false;
        }
        let after = self.game.moves();
        let moves = match way {
            Way::On => after.iter().skip(before.len()).copied().collect(),
            Way::Back => before.into_iter().skip(after.len()).rev().collect(),
        };
        self.unshown = Some(Change::Moved { from, moves, way, gait });
        true
    }

    /// Makes new moves.
    pub fn advance(&mut self, gait: Gait, play: impl FnOnce(&mut Game)) {
        self.glide(Way::On, gait, |game| {
            let before = game.moves().len();
            play(game);
            game.moves().len() != before
        });
    }

    /// The last change, once.
    pub fn take_unshown(&mut self) -> Option<Change> {
        self.unshown.take()
    }

    pub(super) fn mark_helped(&mut self) {
        if !self.game.is_helped() {
            self.game.mark_helped();
            (self.unsaved, self.is_newly_helped) = (true, true);
        }
    }

    /// Whether a try has had its first help since this was last asked.
    pub(super) fn take_new_help(&mut self) -> bool {
        std::mem::take(&mut self.is_newly_helped)
    }

    /// Whether the game has changed since this was last asked.
    pub(super) fn take_unsaved(&mut self) -> bool {
        std::mem::take(&mut self.unsaved)
    }
}
