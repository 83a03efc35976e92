//! What is known of a level, for its row, its preview and its place in a sorted list.

use crate::coach::{Par, Stars};
use crate::rules::Pushes;
use crate::session::{Session, Spot};
use crate::store::{CoachMode, Summary};

pub struct Facts<'a> {
    pub session: &'a Session,
    pub spot: Spot,
    pub summary: Summary,
}

impl Facts<'_> {
    fn par(&self) -> Option<Pushes> {
        self.summary.par.or(self.session.shelves.par(self.spot))
    }

    /// The par where it is known, unless the coach is off.
    pub fn shown_par(&self) -> Option<Pushes> {
        self.par().filter(|_| self.session.coach_mode() != CoachMode::Off)
    }

    /// The player's own best, or else that with help.
    pub fn best(&self) -> Option<Pushes> {
        self.summary.own.or(self.summary.helped).map(|score| score.pushes)
    }

    pub fn is_above_par(&self) -> bool {
        self.best().zip(self.par()).is_some_and(|(best, par)| best > par)
    }

    /// The most that the player has earned.
    pub fn stars(&self) -> Option<Stars> {
        let results = [(self.summary.own, false), (self.summary.helped, true)].into_iter();
        let earned = results.filter_map(|(score, helped)| {
            Some(Stars::earned(score?.pushes, self.par().map(Par::Proven), helped))
        });
        let most = earned.max_by_key(|stars| stars.0)?;
        let start = self.session.shelves.level(self.spot).position();
        start.is_ok_and(|start| !start.is_solved()).then_some(most)
    }
}
