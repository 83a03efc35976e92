//! Progress and settings on disk. docs/saves.md describes the files.
//!
//! Each level has one record, in a file that is named by its board. Saving a move therefore costs
//! the same however many levels were played, and damage to a file harms one level.

mod backup;
mod files;
mod folder;
mod format;
mod fuzzing;
mod kept;
mod level_id;
mod lock;
mod migration;
mod record;
mod settings;
mod solution;
#[cfg(test)]
mod tests;
mod writer;

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak, mpsc};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

pub use folder::StoreError;
pub use fuzzing::read_save;
pub use kept::{Place, Series, SeriesLevel};
pub use level_id::LevelId;
pub use record::{Drill, LevelName, Record, Score, Summary};
pub use settings::{CoachMode, Colours, Pixels, Setting, Settings, SettingsFile, ThemeName};
pub use solution::{Date, SavedSolution, SolutionOrigin};

use crate::formats::printable;
use crate::game::Game;
use crate::rules::{Metric, Position, Pushes};
use folder::Folder;
use record::{Change, Status};
use writer::{Edit, WriteRequest, Writer};

/// The player's progress. Files are read when they are first needed, and changes are written in
/// the background within a second. Dropping the store waits for them, and reports those that cannot
/// be written as [`StoreError::Lost`].
#[derive(Default)]
pub struct Store {
    disk: Option<(Arc<Folder>, Writer)>,
    /// The records of a store that has no disk.
    memory: FxHashMap<LevelId, Option<Record>>,
    /// An edit counts on top of its file until it is written, so play goes on if it cannot be.
    /// After that the file alone counts, since another game may change it.
    unwritten: FxHashMap<LevelId, Vec<Weak<Edit>>>,
    /// The game that was last resumed or saved. One that is the same is not written.
    last_game: RefCell<Option<Game>>,
    place: Option<Place>,
    kept: OnceCell<Vec<SeriesLevel>>,
    solved: OnceCell<FxHashSet<LevelId>>,
    summaries: RefCell<FxHashMap<LevelId, Summary>>,
}

impl Store {
    /// The progress in `data_folder`, which is made at the first save. `on_error` hears of each
    /// problem once, on this thread or the store's own.
    pub fn open(data_folder: &Path, on_error: impl Fn(StoreError) + Send + Sync + 'static) -> Self {
        let folder = Arc::new(Folder::new(data_folder.join("progress"), on_error));
        Self { disk: Some((Arc::clone(&folder), Writer::spawn(folder))), ..Self::default() }
    }

    /// A store that saves nothing.
    pub fn in_memory() -> Self {
        Self::default()
    }

    /// All that is saved of a level, by this game or another.
    pub fn record(&self, id: LevelId) -> Option<Record> {
        let Some((folder, _)) = &self.disk else { return self.memory.get(&id).cloned().flatten() };
        // The edits are taken newest first and before the file, so none that is being written is
        // missed, and none is applied without those after it.
        let edits = self.unwritten.get(&id).into_iter().flatten().rev();
        let edits = edits.filter_map(Weak::upgrade).collect_vec();
        let mut record = folder.read(|reader| files::read_record(reader, id));
        edits.iter().rev().for_each(|edit| edit.apply(&mut record));
        record
    }

    /// Every record, for this thread or another. Only those with unwritten edits are read now, and
    /// each of the others as it is asked for.
    pub fn records(&self) -> impl Iterator<Item = Record> + Send + use<> {
        let is_unwritten = |id: &LevelId| {
            let edits = self.unwritten.get(id);
            edits.is_none_or(|edits| edits.iter().any(|edit| edit.strong_count() > 0))
        };
        let fresh = self.edited().filter(is_unwritten).sorted_unstable().collect_vec();
        let records = fresh.iter().filter_map(|&id| self.record(id)).collect_vec();
        let folder = self.disk.as_ref().map(|(folder, _)| Arc::clone(folder));
        let others = folder.into_iter().flat_map(move |folder| {
            let ids = files::all_ids(&folder).into_iter().filter(|id| !fresh.contains(id));
            let read = move |id| folder.read(|reader| files::read_record(reader, id));
            ids.sorted_unstable().filter_map(read)
        });
        records.into_iter().chain(others)
    }

    /// Every level of which anything is saved, or about to be. No file is opened.
    pub fn opened(&self) -> FxHashSet<LevelId> {
        let mut ids = self.folder().map(files::all_ids).unwrap_or_default();
        ids.extend(self.edited());
        ids
    }

    /// The progress on a level, in brief.
    pub fn summary(&self, id: LevelId) -> Summary {
        let read = || self.record(id).map(|record| record.summary()).unwrap_or_default();
        *self.summaries.borrow_mut().entry(id).or_insert_with(read)
    }

    /// Whether a level was solved, with help or without. One that was only watched is not.
    pub fn is_solved(&self, id: LevelId) -> bool {
        self.solved().contains(&id)
    }

    /// All solved levels.
    pub fn solved(&self) -> &FxHashSet<LevelId> {
        self.solved.get_or_init(|| {
            let mut solved = self.folder().map(files::solved_ids).unwrap_or_default();
            for id in self.edited() {
                set_solved(&mut solved, id, self.record(id).as_ref());
            }
            solved
        })
    }

    /// All solutions of a level, oldest first.
    pub fn solutions(&self, id: LevelId) -> Vec<SavedSolution> {
        self.record(id).map(|record| record.solutions).unwrap_or_default()
    }

    /// The saved attempt at the level `start`, or a new one. A game that was won comes back
    /// restarted, with the win one undo away.
    pub fn resume(&self, start: &Position) -> Game {
        let id = LevelId::of(start);
        let record = self.record(id).unwrap_or_else(|| Record::new(start));
        self.summaries.borrow_mut().insert(id, record.summary());
        let mut game = record.game.drawn_as(start);
        if game.is_won() {
            game.restart();
        }
        self.last_game.replace(Some(game.clone()));
        game
    }

    /// Saves the attempt with its lines, and leaves the level's solutions as they are.
    pub fn save_game(&mut self, game: &Game, name: &LevelName) {
        let id = LevelId::of(game.start());
        let summary = self.summary(id);
        let is_same = self.last_game.replace(Some(game.clone())).as_ref() == Some(game);
        if is_same || (game.is_blank() && !summary.started) {
            return;
        }
        self.edit(game.start(), name, Change::Game(game.clone()));
        // This runs at every move, which must not cost a reading of the file.
        self.summaries.get_mut().insert(id, Summary { started: !game.is_blank(), ..summary });
    }

    /// Keeps solutions of the level `start`, and returns how many are a new best. Those with help
    /// compete apart from the player's own.
    pub fn save_solutions(
        &mut self,
        start: &Position,
        name: &LevelName,
        new: Vec<SavedSolution>,
    ) -> usize {
        let known = self.solutions(LevelId::of(start));
        let mut bests = FxHashMap::default();
        let mut improves = |saved: &SavedSolution| {
            let by = |metric| {
                let rank = saved.rank(metric);
                let key = (saved.is_helped(), metric);
                let is_best = bests.get(&key).is_none_or(|best| rank < *best);
                bests.extend(is_best.then_some((key, rank)));
                is_best
            };
            [Metric::Pushes, Metric::Moves].map(by).contains(&true)
        };
        known.iter().for_each(|saved| _ = improves(saved));
        let new_bests = new.iter().filter(|saved| improves(saved)).count();
        self.edit_solutions(start, name, Change::AddSolutions(new));
        new_bests
    }

    /// Gives one of the solutions of the level `start` another `name`.
    pub fn rename_solution(&mut self, start: &Position, saved: &SavedSolution, name: &str) {
        let renamed = SavedSolution { name: printable(name.trim()), ..saved.clone() };
        self.edit(start, &LevelName::default(), Change::RenameSolution(renamed));
    }

    /// Forgets one solution of the level `start`.
    pub fn delete_solution(&mut self, start: &Position, gone: &SavedSolution) {
        self.edit_solutions(start, &LevelName::default(), Change::DeleteSolution(gone.clone()));
    }

    /// Remembers the proven minimum of the level `start`.
    pub fn save_par(&mut self, start: &Position, par: Pushes) {
        if self.summary(LevelId::of(start)).par != Some(par) {
            self.edit(start, &LevelName::default(), Change::Par(par));
        }
    }

    /// Adds a drill of the level `start`, in place of an earlier one of the same position.
    pub fn put_drill(&mut self, start: &Position, name: &LevelName, drill: Drill) {
        self.edit(start, name, Change::Drill(drill));
    }

    /// Notes that `optimize` has searched the level `start` to the end of its limits.
    pub fn mark_optimized(&mut self, start: &Position) {
        self.edit(start, &LevelName::default(), Change::Optimized(Date::now()));
    }

    /// Forgets all of the level `start` but its par.
    pub fn clear(&mut self, start: &Position) {
        self.last_game.take();
        self.edit_solutions(start, &LevelName::default(), Change::Clear);
    }

    /// Where the player left off.
    pub fn place(&self) -> Option<Place> {
        self.place.clone().or_else(|| self.folder()?.read(files::read_place))
    }

    /// Remembers where the player is.
    pub fn save_place(&mut self, place: Place) {
        if self.place.as_ref() != Some(&place) {
            self.place = Some(place.clone());
            self.send(WriteRequest::Place(place));
        }
    }

    /// The levels that exist in no file, oldest first.
    pub fn kept(&self) -> &[SeriesLevel] {
        self.kept.get_or_init(|| self.folder().map_or(vec![], |it| it.read(files::read_kept)))
    }

    /// Keeps those of `levels` that their series does not have yet.
    pub fn keep(&mut self, levels: Vec<SeriesLevel>) {
        let mut kept = self.kept().to_vec();
        let known = kept.len();
        kept::add_new(&mut kept, &levels);
        self.send(WriteRequest::Keep(kept[known..].to_vec()));
        self.kept = kept.into();
    }

    /// For how many days in a row the daily level is solved. A streak that reaches yesterday
    /// stands until `today` is over.
    pub fn streak(&self, today: u64) -> u32 {
        let solved_day = |level: &SeriesLevel| match level.series {
            Series::Daily(day) => self.is_solved(LevelId::of(&level.start)).then_some(day),
            _ => None,
        };
        let days: FxHashSet<u64> = self.kept().iter().filter_map(solved_day).collect();
        let last = if days.contains(&today) { today } else { today.saturating_sub(1) };
        (0..=last).rev().take_while(|day| days.contains(day)).count() as u32
    }

    /// The files that were found damaged and set aside, by this game or an earlier one.
    pub fn damaged_files(&self) -> Vec<PathBuf> {
        let Some(folder) = self.folder() else { return Vec::new() };
        let folders = files::RECORD_FOLDERS.into_iter().chain(migration::FOLDERS).chain([""]);
        // The place is no work, and is saved anew with the next level.
        let holds_work =
            |file: &PathBuf| !file.file_prefix().is_some_and(|it| it == "last" || it == "place");
        folders.flat_map(|it| folder.damaged(it)).filter(holds_work).sorted().collect()
    }

    /// Looks again for what other games have solved.
    pub fn refresh(&mut self) {
        self.solved.take();
        self.summaries.get_mut().clear();
        self.unwritten.retain(|_, edits| edits.iter().any(|edit| edit.strong_count() > 0));
    }

    /// Runs `job` on the thread that writes, after all jobs before it. It replaces a job that
    /// still waits with the same `path`. A store without a disk runs it at once.
    pub fn write_later(&self, path: Option<PathBuf>, job: impl FnOnce() + Send + 'static) {
        match &self.disk {
            Some((_, writer)) => writer.send(WriteRequest::Job(path, Box::new(job))),
            None => job(),
        }
    }

    /// Waits until every change so far is written, or has failed to be.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        self.send(WriteRequest::Flush(done));
        _ = wait.recv();
    }

    fn edit(&mut self, start: &Position, name: &LevelName, change: Change) {
        let id = LevelId::of(start);
        let edit = Arc::new(Edit { start: start.clone(), name: name.clone(), change });
        self.summaries.get_mut().remove(&id);
        if self.disk.is_none() {
            return edit.apply(self.memory.entry(id).or_default());
        }
        let unwritten = self.unwritten.entry(id).or_default();
        unwritten.retain(|edit| edit.strong_count() > 0);
        unwritten.push(Arc::downgrade(&edit));
        self.send(WriteRequest::Edit(id, edit));
    }

    /// Makes an edit that may solve the level, or unsolve it.
    fn edit_solutions(&mut self, start: &Position, name: &LevelName, change: Change) {
        self.edit(start, name, change);
        if let Some(mut solved) = self.solved.take() {
            let id = LevelId::of(start);
            set_solved(&mut solved, id, self.record(id).as_ref());
            self.solved = solved.into();
        }
    }

    fn edited(&self) -> impl Iterator<Item = LevelId> {
        self.unwritten.keys().chain(self.memory.keys()).copied()
    }

    fn folder(&self) -> Option<&Folder> {
        self.disk.as_ref().map(|(folder, _)| &**folder)
    }

    fn send(&self, request: WriteRequest) {
        if let Some((_, writer)) = &self.disk {
            writer.send(request);
        }
    }
}

fn set_solved(solved: &mut FxHashSet<LevelId>, id: LevelId, record: Option<&Record>) {
    if record.is_some_and(|record| record.status() == Status::Solved) {
        solved.insert(id);
    } else {
        solved.remove(&id);
    }
}
