//! Saving a game whole, beside the attempt that holds only its history.

use rustc_hash::FxHashSet;

use super::Store;
use super::change::Change;
use super::format::{ATTEMPTS_FOLDER, Attempt, LINES_FOLDER, NamedGame, attempt_file, lines_file};
use super::level_id::LevelId;
use super::results::LevelName;
use crate::game::Game;
use crate::rules::Position;

impl Store {
    /// Every level that has an attempt or lines, with the name under which it was last played.
    pub fn played(&self) -> Vec<(Position, LevelName)> {
        let Some((folder, _)) = &self.disk else { return Vec::new() };
        let mut ids = Vec::from_iter(&folder.ids(ATTEMPTS_FOLDER) | &folder.ids(LINES_FOLDER));
        ids.sort_unstable();
        let level = |id| match self.named_game(id) {
            Some(NamedGame { name, game }) => Some((game.start().clone(), name)),
            None => Some((self.read::<Attempt>(&attempt_file(id))?.start, LevelName::default())),
        };
        ids.into_iter().filter_map(level).collect()
    }

    /// Every level of which anything is saved, or about to be. It opens no file.
    pub fn opened(&self) -> FxHashSet<LevelId> {
        let mut ids = self.solved().clone();
        ids.extend(self.records.borrow().keys().chain(self.games.keys()).chain(self.pars.keys()));
        if let Some((folder, _)) = &self.disk {
            ids.extend([ATTEMPTS_FOLDER, LINES_FOLDER].into_iter().flat_map(|it| folder.ids(it)));
        }
        ids
    }

    /// Gives `game`, which was made from the attempt, the lines that are saved with it.
    pub(super) fn restore_lines(&self, id: LevelId, game: &mut Game) {
        let saved = self.named_game(id).map(|saved| saved.game);
        game.inherit(&saved.unwrap_or_else(|| Game::new(game.start().clone())));
    }

    /// Saves `game` unless it is as it was last resumed or saved.
    pub(super) fn save_lines(&mut self, id: LevelId, game: &Game, name: &LevelName) {
        let last = self.last_game.replace(Some(game.clone()));
        if last.as_ref() == Some(game) || (game.is_blank() && !self.has_lines(id)) {
            return;
        }
        let named = NamedGame { name: name.clone(), game: game.clone() };
        let receipt = self.save(lines_file(id), Change::Lines(Box::new(named.clone())));
        self.games.insert(id, (Some(named), receipt));
        if let Some(summary) = self.summaries.get_mut().get_mut(&id) {
            summary.started = !game.is_blank();
        }
    }

    pub(super) fn clear_lines(&mut self, id: LevelId) {
        self.last_game.take();
        let receipt = self.save(lines_file(id), Change::ClearLines);
        self.games.insert(id, (None, receipt));
    }

    /// It opens no file, since a list of levels asks it of each.
    pub(super) fn has_lines(&self, id: LevelId) -> bool {
        match self.games.get(&id) {
            Some((held, receipt)) if self.holds(receipt) => {
                held.as_ref().is_some_and(|held| !held.game.is_blank())
            }
            _ => self.disk.as_ref().is_some_and(|(folder, _)| folder.has(&lines_file(id))),
        }
    }

    fn named_game(&self, id: LevelId) -> Option<NamedGame> {
        match self.games.get(&id) {
            Some((held, receipt)) if self.holds(receipt) => held.clone(),
            _ => self.read(&lines_file(id)),
        }
    }
}
