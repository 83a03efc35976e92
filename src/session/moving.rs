//! The player's own moves, and their way through the history.

use super::play::Aid;
use super::state::Session;
use super::tracked::{Gait, Way};
use crate::game::Game;

impl Session {
    /// The player's own moves, which end an auto-solve and the wait for a new level.
    pub fn take_over(&mut self, gait: Gait, play: impl FnOnce(&mut Game)) {
        self.play.autoplay = None;
        if !self.play.game().is_won() {
            self.orders.awaited = None;
            self.play.attempt.advance(gait, play);
        }
    }

    /// Goes through the history move by move.
    pub fn travel(&mut self, way: Way, change: impl FnOnce(&mut Game) -> bool) {
        let changed = self.play.attempt.glide(way, Gait::Stride, change);
        self.arrive(changed);
    }

    /// Goes through the history in one leap.
    pub fn leap(&mut self, change: impl FnOnce(&mut Game) -> bool) {
        let changed = self.play.attempt.jump(change);
        self.arrive(changed);
    }

    fn arrive(&mut self, changed: bool) {
        self.play.autoplay = None;
        if changed && self.play.game().is_won() {
            // It may have come straight from the win of another try.
            self.play.win = None;
        }
    }

    pub fn restart(&mut self) {
        self.play.aid = None;
        self.leap(Game::restart);
    }

    /// Plays on from `other`, a game of the open level. Help that the attempt had stays with it.
    pub fn adopt(&mut self, mut other: Game) {
        if self.play.game().is_helped() {
            other.mark_helped();
        }
        self.play.win = None;
        self.play.attempt.jump(|game| {
            *game = other;
            true
        });
    }

    /// Leaves the game at rest while the player attends to something else.
    pub fn rest(&mut self) {
        self.play.autoplay = None;
        self.play.aid.take_if(|aid| !matches!(aid, Aid::Costs(_)));
        self.orders.awaited = None;
    }

    /// Ends all that the player has asked for, and puts the card of a win away.
    pub fn cancel(&mut self) {
        self.rest();
        self.play.aid = None;
        if let Some(win) = &mut self.play.win {
            win.dismissed = true;
        }
    }
}
