//! Progress and settings on disk. docs/saves.md describes the files.
//!
//! Each level has small files of its own, named by its board. Saving a move therefore costs the
//! same however many levels were played, and damage to a file harms one level.

mod disk;
mod folder;
mod format;
mod level_id;
mod results;
mod saver;
mod settings;
#[cfg(test)]
mod tests;
mod trouble;

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

#[cfg(any(test, feature = "internals"))]
pub use format::read_save;
pub use format::{Kept, Place};
pub use level_id::LevelId;
pub use results::{Bests, LevelName, Results, Score};
pub use settings::{
    CoachMode, Colours, Setting, Settings, SettingsFile, SettingsWriter, ThemeName,
};
pub use trouble::Trouble;

use crate::game::{Game, Record};
use crate::rules::{Position, Pushes};
use folder::Folder;
use format::{Attempt, Document, PLACE_FILE, SHELF_FILE, Shelf, attempt_file, results_file};
use saver::{Change, Saver};

/// The player's progress. Files are read when they are first needed, and changes are written in
/// the background within a second. Dropping the store waits for them.
#[derive(Default)]
pub struct Store {
    disk: Option<(Arc<Folder>, Saver)>,
    /// What this game has changed. It is held here too, so that play goes on if it cannot be saved.
    attempts: FxHashMap<LevelId, Attempt>,
    results: FxHashMap<LevelId, Option<Results>>,
    place: Option<Place>,
    /// What has been read.
    shelf: OnceCell<Shelf>,
    solved: OnceCell<FxHashSet<LevelId>>,
    summaries: RefCell<FxHashMap<LevelId, Summary>>,
}

/// What a list of levels shows of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The best reached alone.
    pub own: Option<Score>,
    /// The best reached with help.
    pub helped: Option<Score>,
    /// The proven minimum.
    pub par: Option<Pushes>,
    /// Whether an attempt is saved.
    pub started: bool,
}

impl Store {
    /// The progress in `data_folder`, which is made at the first save. `on_trouble` hears of each
    /// problem once, on this thread or the store's own.
    pub fn open(data_folder: &Path, on_trouble: impl Fn(Trouble) + Send + Sync + 'static) -> Self {
        let folder = Arc::new(Folder::new(data_folder.join("progress"), on_trouble));
        Self { disk: Some((Arc::clone(&folder), Saver::spawn(folder))), ..Self::in_memory() }
    }

    /// A store that saves nothing.
    pub fn in_memory() -> Self {
        Self::default()
    }

    /// The saved attempt at the level `start`, or a new one. A game that was won comes back
    /// restarted, with the win one undo away.
    pub fn resume(&self, start: &Position) -> Game {
        let saved = self.attempt(LevelId::of(start));
        let game = saved.and_then(|saved| Game::restore(start.clone(), &saved.record).ok());
        let mut game = game.unwrap_or_else(|| Game::new(start.clone()));
        if game.is_won() {
            game.restart();
        }
        game
    }

    /// Saves the attempt, and its solution if it is won. Returns whether that is a new best.
    pub fn save_game(&mut self, game: &Game, name: &LevelName) -> bool {
        let (start, id) = (game.start(), LevelId::of(game.start()));
        let improved = game.solution().is_some_and(|solution| {
            let bests = Some(Bests::of(solution));
            let (own, helped) = if game.is_helped() { (None, bests) } else { (bests, None) };
            self.save_results(id, Results { start: start.clone(), name: name.clone(), own, helped })
        });
        self.save_record(id, start, game.record());
        improved
    }

    /// Saves the attempt alone, and leaves the level's solutions as they are.
    pub fn save_attempt(&mut self, game: &Game) {
        self.save_record(LevelId::of(game.start()), game.start(), game.record());
    }

    /// Remembers the proven minimum of the level `start`.
    pub fn save_par(&mut self, start: &Position, par: Pushes) {
        let id = LevelId::of(start);
        if self.attempt_mut(id, start).par.replace(par) != Some(par) {
            self.summaries.get_mut().remove(&id);
            self.save(attempt_file(id), Change::Par(start.clone(), par));
        }
    }

    /// Forgets the attempt and the solutions of the level `start`. Its par stays.
    pub fn clear(&mut self, start: &Position) {
        let id = LevelId::of(start);
        self.save_record(id, start, Record::default());
        self.hold_results(id, None);
        self.save(results_file(id), Change::ClearResults);
    }

    /// The progress on a level, in brief.
    pub fn summary(&self, id: LevelId) -> Summary {
        *self.summaries.borrow_mut().entry(id).or_insert_with(|| {
            let (attempt, results) = (self.attempt(id), self.results(id));
            Summary {
                own: results.as_ref().and_then(|it| it.own.as_ref()).map(Bests::score),
                helped: results.as_ref().and_then(|it| it.helped.as_ref()).map(Bests::score),
                par: attempt.as_ref().and_then(|attempt| attempt.par),
                started: attempt.is_some_and(|attempt| !attempt.record.is_empty()),
            }
        })
    }

    /// Whether a level was solved, with help or without.
    pub fn is_solved(&self, id: LevelId) -> bool {
        self.solved().contains(&id)
    }

    /// All solved levels.
    pub fn solved(&self) -> &FxHashSet<LevelId> {
        self.solved.get_or_init(|| {
            let mut solved = self.disk.as_ref().map(|(it, _)| it.solved()).unwrap_or_default();
            for (&id, results) in &self.results {
                mark(&mut solved, id, results.is_some());
            }
            solved
        })
    }

    /// The best solutions of a level.
    pub fn results(&self, id: LevelId) -> Option<Results> {
        self.results.get(&id).cloned().unwrap_or_else(|| self.read(&results_file(id)))
    }

    /// The best solutions of all levels, by pack and title.
    pub fn all_results(&self) -> Vec<Results> {
        let mut ids: Vec<_> = self.solved().iter().copied().collect();
        ids.sort_unstable();
        let mut all: Vec<_> = ids.into_iter().filter_map(|id| self.results(id)).collect();
        all.sort_by(|Results { name: one, .. }, Results { name: other, .. }| {
            natord::compare(&one.pack, &other.pack).then(natord::compare(&one.title, &other.title))
        });
        all
    }

    /// Where the player left off.
    pub fn place(&self) -> Option<Place> {
        self.place.clone().or_else(|| self.read(PLACE_FILE.as_ref()))
    }

    /// Remembers where the player is.
    pub fn save_place(&mut self, place: Place) {
        if self.place.as_ref() != Some(&place) {
            self.place = Some(place.clone());
            self.save(PLACE_FILE.into(), Change::Place(place));
        }
    }

    /// The levels kept under the name `series`, oldest first.
    pub fn kept(&self, series: &str) -> Vec<Kept> {
        let levels = self.shelf().0.iter().filter(|(name, _)| name == series);
        levels.map(|(_, level)| level.clone()).collect()
    }

    /// Keeps a level that exists in no file. A later release may make another from the same seed.
    pub fn keep(&mut self, series: &str, level: Kept) {
        self.shelf();
        if let Some(shelf) = self.shelf.get_mut() {
            shelf.add(series, &level);
        }
        self.save(SHELF_FILE.into(), Change::Keep(series.to_owned(), level));
    }

    /// Looks again for what other games have solved.
    pub fn refresh(&mut self) {
        self.solved.take();
        self.summaries.get_mut().clear();
    }

    /// Waits until every change so far is written, or has failed to be.
    pub fn flush(&self) {
        if let Some((_, saver)) = &self.disk {
            saver.flush();
        }
    }

    fn save_record(&mut self, id: LevelId, start: &Position, record: Record) {
        let attempt = self.attempt_mut(id, start);
        if attempt.record != record {
            attempt.record.clone_from(&record);
            self.summaries.get_mut().remove(&id);
            self.save(attempt_file(id), Change::Record(start.clone(), record));
        }
    }

    fn save_results(&mut self, id: LevelId, new: Results) -> bool {
        let known = self.results(id);
        let merged = Some(new.clone().merged_into(known.clone()));
        let improved = merged != known;
        self.hold_results(id, merged);
        // Even a worse solution goes to the file, which another game may have cleared.
        self.save(results_file(id), Change::Results(new));
        improved
    }

    fn hold_results(&mut self, id: LevelId, results: Option<Results>) {
        if let Some(solved) = self.solved.get_mut() {
            mark(solved, id, results.is_some());
        }
        self.summaries.get_mut().remove(&id);
        self.results.insert(id, results);
    }

    fn attempt(&self, id: LevelId) -> Option<Attempt> {
        self.attempts.get(&id).cloned().or_else(|| self.read(&attempt_file(id)))
    }

    fn attempt_mut(&mut self, id: LevelId, start: &Position) -> &mut Attempt {
        let saved = || self.disk.as_ref()?.0.read(&attempt_file(id));
        self.attempts.entry(id).or_insert_with(|| saved().unwrap_or_else(|| Attempt::new(start)))
    }

    fn shelf(&self) -> &Shelf {
        self.shelf.get_or_init(|| self.read(SHELF_FILE.as_ref()).unwrap_or_default())
    }

    fn read<D: Document>(&self, file: &Path) -> Option<D> {
        self.disk.as_ref()?.0.read(file)
    }

    fn save(&self, file: PathBuf, change: Change) {
        if let Some((_, saver)) = &self.disk {
            saver.save(file, change);
        }
    }
}

fn mark(solved: &mut FxHashSet<LevelId>, id: LevelId, is_solved: bool) {
    if is_solved {
        solved.insert(id);
    } else {
        solved.remove(&id);
    }
}
