//! The player's progress on the levels that are not open. All of this may read files.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::play::Play;
use super::shelves::{Identity, LevelIds, Spot};
use super::state::Session;
use super::work::Request;
use crate::library::Pack;
use crate::store::{LevelId, Summary};

impl Session {
    /// What is saved of the level at `spot`.
    pub fn read_summary(&mut self, spot: Spot) -> Summary {
        self.shelves.id(spot).map(|id| self.store.summary(id)).unwrap_or_default()
    }

    /// What is saved of all levels. It costs nothing for those that were never opened.
    pub fn read_summaries(&mut self) -> FxHashMap<LevelId, Summary> {
        self.store.opened().into_iter().map(|id| (id, self.store.summary(id))).collect()
    }

    pub fn levels_solved(&mut self) -> usize {
        self.store.solved().len()
    }

    /// Looks again for what other games have solved.
    pub fn refresh_progress(&mut self) {
        self.store.refresh();
    }

    /// Counts the solved levels of each shelf, and sends for the identities that are missing.
    pub fn count_solved(&mut self) {
        let mut wanted = Vec::new();
        for index in 0..self.shelves.all().len() {
            let shelf = &mut self.shelves[index];
            shelf.count_solved(&self.store);
            if shelf.ids.is_none() && !std::mem::replace(&mut shelf.ids_wanted, true) {
                wanted.push(Arc::clone(&shelf.pack));
            }
        }
        if !wanted.is_empty() {
            // Small packs first, so that they do not wait for a huge one.
            wanted.sort_by_key(|pack| pack.levels.len());
            self.requests.push(Request::Identify(wanted));
        }
    }

    /// The editor may have put another pack in the place of `pack` meanwhile.
    pub(super) fn note_identities(&mut self, pack: &Arc<Pack>, ids: LevelIds) {
        if let Some(shelf) = self.shelves.all().iter().position(|it| Arc::ptr_eq(&it.pack, pack)) {
            self.shelves[shelf].ids = Some(ids);
            self.shelves[shelf].count_solved(&self.store);
        }
    }

    /// Where to take up `shelf`: at the open level, past the end of a series, or at the first unsolved.
    pub fn level_to_take_up(&mut self, shelf: usize) -> usize {
        let (levels, here) = (&self.shelves[shelf], self.play.spot);
        let unsolved = |it: &Option<Identity>| it.is_some_and(|it| !self.store.is_solved(it.id));
        match (levels.series, &levels.ids) {
            _ if shelf == here.shelf => here.level,
            (Some(_), _) => levels.len(),
            (None, ids) => ids.iter().flatten().position(unsolved).unwrap_or(0),
        }
    }

    pub fn clear_progress(&mut self, spot: Spot) {
        let Ok(start) = self.shelves.level(spot).position() else { return };
        self.store.clear(&start);
        // The open game would otherwise save itself again.
        if self.shelves.id(spot) == Some(self.play.id)
            && let Ok(play) = Play::open(&self.shelves, self.play.spot, &self.store)
        {
            self.play = play;
        }
        self.count_solved();
        self.notices.say("The progress on this level is cleared.");
    }
}
