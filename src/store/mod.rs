//! Progress and settings on disk. docs/saves.md describes the files.
//!
//! Each level has small files of its own, named by its board. Saving a move therefore costs the
//! same however many levels were played, and damage to a file harms one level.

mod change;
mod disk;
mod folder;
mod format;
mod level_id;
mod lines;
#[cfg(any(test, feature = "internals"))]
mod promises;
mod results;
mod saver;
mod settings;
mod solutions;
#[cfg(test)]
mod tests;
mod trouble;

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use format::{Kept, Place};
pub use level_id::LevelId;
#[cfg(any(test, feature = "internals"))]
pub use promises::read_save;
pub use results::{Bests, LevelName, Reached, Results, Score};
pub use settings::{
    CoachMode, Colours, Setting, Settings, SettingsFile, SettingsWriter, ThemeName,
};
pub use trouble::Trouble;

use crate::game::{Game, Record};
use crate::rules::{Position, Pushes};
use change::Change;
use folder::Folder;
use format::{
    Attempt, Document, NamedGame, PLACE_FILE, RESULTS_FOLDER, SHELF_FILE, Shelf, attempt_file,
    results_file,
};
use saver::{Receipt, Saver};

/// The player's progress. Files are read when they are first needed, and changes are written in
/// the background within a second. Dropping the store waits for them, and reports those that cannot
/// be written as [`Trouble::Lost`].
///
/// A change is held here until it is written, so that play goes on if it cannot be saved. After
/// that its file counts again, since another game may change it.
#[derive(Default)]
pub struct Store {
    disk: Option<(Arc<Folder>, Saver)>,
    /// Each attempt as this game last resumed or changed it. One that is the same is not written.
    records: RefCell<FxHashMap<LevelId, (Record, Receipt)>>,
    results: FxHashMap<LevelId, (Option<Results>, Receipt)>,
    games: FxHashMap<LevelId, (Option<NamedGame>, Receipt)>,
    /// The game that was last resumed or saved. One that is the same is not written.
    last_game: RefCell<Option<Game>>,
    albums: FxHashMap<LevelId, (Vec<Reached>, Receipt)>,
    pars: FxHashMap<LevelId, Pushes>,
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
        let id = LevelId::of(start);
        let (record, _) = self.attempt(id);
        let game = Game::restore(start.clone(), &record).ok();
        let mut game = game.unwrap_or_else(|| Game::new(start.clone()));
        self.restore_lines(id, &mut game);
        if game.is_won() {
            game.restart();
        }
        self.records.borrow_mut().entry(id).or_default().0 = game.record();
        self.last_game.replace(Some(game.clone()));
        self.summaries.borrow_mut().remove(&id);
        game
    }

    /// Saves the attempt, and its solution if it is won. Returns whether that is a new best.
    pub fn save_game(&mut self, game: &Game, name: &LevelName) -> bool {
        self.save_attempt(game, name);
        let reached =
            game.solution().map(|solution| Reached { solution, helped: game.is_helped() });
        reached.is_some_and(|reached| self.save_solution(game.start(), name, reached))
    }

    /// Saves the attempt with its lines, and leaves the level's solutions as they are.
    pub fn save_attempt(&mut self, game: &Game, name: &LevelName) {
        let id = LevelId::of(game.start());
        self.save_record(id, game.start(), game.record());
        self.save_lines(id, game, name);
    }

    /// Remembers the proven minimum of the level `start`.
    pub fn save_par(&mut self, start: &Position, par: Pushes) {
        let id = LevelId::of(start);
        if self.summary(id).par != Some(par) {
            self.pars.insert(id, par);
            self.summaries.get_mut().remove(&id);
            self.save(attempt_file(id), Change::Par(start.clone(), par));
        }
    }

    /// Forgets the attempt, the lines and the solutions of the level `start`. Its par stays.
    pub fn clear(&mut self, start: &Position) {
        let id = LevelId::of(start);
        // Another game may have saved an attempt that this one has never seen.
        self.resume(start);
        self.save_record(id, start, Record::default());
        self.clear_lines(id);
        self.change_album(id, Vec::new(), Change::ClearSolutions);
        self.change_results(id, None, Change::ClearResults);
    }

    /// The progress on a level, in brief.
    pub fn summary(&self, id: LevelId) -> Summary {
        *self.summaries.borrow_mut().entry(id).or_insert_with(|| {
            let ((record, par), results) = (self.attempt(id), self.results(id));
            Summary {
                own: results.as_ref().and_then(|it| it.own.as_ref()).map(Bests::score),
                helped: results.as_ref().and_then(|it| it.helped.as_ref()).map(Bests::score),
                par,
                started: !record.is_empty() || self.has_lines(id),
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
            // Taken before the folder is read, so that a change written meanwhile is in one of them.
            let held = self.results.iter().filter(|(_, (_, receipt))| self.holds(receipt));
            let held: Vec<_> = held.map(|(&id, (results, _))| (id, results.is_some())).collect();
            let mut solved =
                self.disk.as_ref().map(|(it, _)| it.ids(RESULTS_FOLDER)).unwrap_or_default();
            held.into_iter().for_each(|(id, is_solved)| mark(&mut solved, id, is_solved));
            solved
        })
    }

    /// The best solutions of a level.
    pub fn results(&self, id: LevelId) -> Option<Results> {
        match self.results.get(&id) {
            Some((results, receipt)) if self.holds(receipt) => results.clone(),
            _ => self.read(&results_file(id)),
        }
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
        self.keep_all(series, vec![level]);
    }

    /// Keeps several levels in one write.
    pub fn keep_all(&mut self, series: &str, levels: Vec<Kept>) {
        self.shelf();
        if let Some(shelf) = self.shelf.get_mut() {
            shelf.add(series, &levels);
        }
        self.save(SHELF_FILE.into(), Change::Keep(series.to_owned(), levels));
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
        let is_known = self.records.borrow().get(&id).map(|(known, _)| *known == record);
        if is_known.unwrap_or_else(|| self.attempt(id).0 == record) {
            return;
        }
        if let Some(summary) = self.summaries.get_mut().get_mut(&id) {
            summary.started = !record.is_empty();
        }
        let receipt = self.save(attempt_file(id), Change::Record(start.clone(), record.clone()));
        self.records.get_mut().insert(id, (record, receipt));
    }

    fn change_results(&mut self, id: LevelId, results: Option<Results>, change: Change) {
        if let Some(solved) = self.solved.get_mut() {
            mark(solved, id, results.is_some());
        }
        self.summaries.get_mut().remove(&id);
        let receipt = self.save(results_file(id), change);
        self.results.insert(id, (results, receipt));
    }

    /// A level's latest attempt, whichever game made it, and its par.
    fn attempt(&self, id: LevelId) -> (Record, Option<Pushes>) {
        let records = self.records.borrow();
        let held = records.get(&id).filter(|(_, receipt)| self.holds(receipt));
        let saved: Option<Attempt> = self.read(&attempt_file(id));
        let par = self.pars.get(&id).copied().or(saved.as_ref().and_then(|saved| saved.par));
        let record = held.map(|(record, _)| record.clone()).or(saved.map(|saved| saved.record));
        (record.unwrap_or_default(), par)
    }

    /// Whether the change with this receipt is newer than its file.
    fn holds(&self, receipt: &Receipt) -> bool {
        self.disk.is_none() || receipt.is_pending()
    }

    fn shelf(&self) -> &Shelf {
        self.shelf.get_or_init(|| self.read(SHELF_FILE.as_ref()).unwrap_or_default())
    }

    fn read<D: Document>(&self, file: &Path) -> Option<D> {
        self.disk.as_ref()?.0.read(file)
    }

    fn save(&self, file: PathBuf, change: Change) -> Receipt {
        self.disk.as_ref().map(|(_, saver)| saver.save(file, change)).unwrap_or_default()
    }
}

fn mark(solved: &mut FxHashSet<LevelId>, id: LevelId, is_solved: bool) {
    if is_solved {
        solved.insert(id);
    } else {
        solved.remove(&id);
    }
}
