//! What is known of a level, for its row, its preview and its place in a sorted list.

use crate::game::Stars;
use crate::rules::Pushes;
use crate::session::{Address, Session};
use crate::store::{CoachMode, Summary};

pub struct Facts<'a> {
    pub session: &'a Session,
    pub address: Address,
    pub summary: Summary,
}

impl Facts<'_> {
    fn par(&self) -> Option<Pushes> {
        self.summary.par.or(self.session.packs.par(self.address))
    }

    /// The par where it is known, unless the coach is off.
    pub fn shown_par(&self) -> Option<Pushes> {
        self.par().filter(|_| self.session.play.coach_mode() != CoachMode::Off)
    }

    /// The player's own best, or else that with help.
    pub fn best(&self) -> Option<Pushes> {
        self.summary.best().map(|score| score.pushes)
    }

    /// A level that was only watched is not.
    pub fn is_solved(&self) -> bool {
        self.best().is_some() && !self.summary.watched
    }

    pub fn is_above_par(&self) -> bool {
        self.best().zip(self.par()).is_some_and(|(best, par)| best > par)
    }

    /// The most that the player has earned.
    pub fn stars(&self) -> Option<Stars> {
        let most = self.summary.best().map(|_| Stars(self.summary.stars(self.par())))?;
        let start = self.session.packs.level(self.address).position();
        start.is_ok_and(|start| !start.is_solved()).then_some(most)
    }
}
