//! The one thread that writes to the disk, so that no key waits for it.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{iter, mem, thread};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::folder::{Folder, StoreError};
use super::kept::{Place, SeriesLevel};
use super::level_id::LevelId;
use super::record::{Change, LevelName, Record};
use super::{files, migration};
use crate::rules::Position;

/// Changes gather this long, so that a held key costs a few writes a second.
const DELAY: Duration = Duration::from_millis(300);

/// What could not be written is tried again this often.
const RETRY: Duration = Duration::from_secs(2);

/// The migration begins this long after the store opens, so that it slows no start.
const MIGRATION_DELAY: Duration = Duration::from_secs(2);

/// Closing waits for the migration if no more files than this are left.
const FEW_FILES: usize = 400;

/// A change to a level's record. The thread drops it once it is written.
pub struct Edit {
    pub start: Position,
    pub name: LevelName,
    pub change: Change,
}

impl Edit {
    pub fn apply(&self, record: &mut Option<Record>) {
        record.get_or_insert_with(|| Record::new(&self.start)).apply(&self.name, &self.change);
    }
}

pub enum WriteRequest {
    Edit(LevelId, Arc<Edit>),
    Keep(Vec<SeriesLevel>),
    Place(Place),
    /// A job replaces one that waits under the same path.
    Job(Option<PathBuf>, Box<dyn FnOnce() + Send>),
    /// The thread drops the sender when it has tried to write what came before.
    Flush(Sender<()>),
}

/// A handle on the thread. Dropping it waits until all is written, and reports what is not.
pub struct Writer(Option<(Sender<WriteRequest>, thread::JoinHandle<()>)>);

impl Writer {
    pub fn spawn(folder: Arc<Folder>) -> Self {
        let (requests, inbox) = mpsc::channel();
        Self(Some((requests, thread::spawn(move || serve(&folder, &inbox)))))
    }

    pub fn send(&self, request: WriteRequest) {
        if let Some((requests, _)) = &self.0 {
            _ = requests.send(request);
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.0.take() {
            drop(requests);
            _ = thread.join();
        }
    }
}

fn serve(folder: &Folder, inbox: &Receiver<WriteRequest>) {
    let mut backlog = Backlog::default();
    let mut old_levels = None;
    let mut migration_due = Some(Instant::now() + MIGRATION_DELAY);
    loop {
        let first = match backlog.due.into_iter().chain(migration_due).min() {
            Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        match first {
            Ok(first) => backlog.take(folder, iter::once(first).chain(inbox.try_iter())),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        let is_due = |due: Option<Instant>| due.is_some_and(|due| due <= Instant::now());
        if is_due(backlog.due) {
            folder.report_failures(backlog.write(folder));
        } else if is_due(migration_due) {
            let left = old_levels.get_or_insert_with(|| old_ids(folder).unique().collect_vec());
            if !migrate_one(folder, left) {
                migration_due = None;
            }
        }
    }
    for error in backlog.write(folder) {
        folder.report(StoreError::Lost(Box::new(error)));
    }
    let mut left = old_ids(folder).take(FEW_FILES + 1).collect_vec();
    if left.len() <= FEW_FILES {
        left = left.into_iter().unique().collect();
        while migrate_one(folder, &mut left) {}
    }
}

fn old_ids(folder: &Folder) -> impl Iterator<Item = LevelId> {
    migration::FOLDERS.into_iter().flat_map(|old| folder.ids(old))
}

/// Rewrites one of the levels `left` in today's format, and returns whether to go on. A failure
/// needs no report, since old files are read as long as they are there.
fn migrate_one(folder: &Folder, left: &mut Vec<LevelId>) -> bool {
    if let Some(id) = left.pop() {
        return !matches!(
            files::update_record(folder, id, |_| {}),
            Err(StoreError::Unsaved { .. })
        );
    }
    if migration::has_side_files(folder) {
        _ = files::add_kept(folder, &[]);
        _ = files::set_place(folder, None);
    }
    migration::tidy(folder);
    false
}

/// What is yet to be written.
#[derive(Default)]
struct Backlog {
    /// The edits of each level, oldest first.
    edits: FxHashMap<LevelId, Vec<Arc<Edit>>>,
    kept: Vec<SeriesLevel>,
    place: Option<Place>,
    due: Option<Instant>,
}

impl Backlog {
    /// Notes the changes among `requests`, and does the jobs and the flushes.
    fn take(&mut self, folder: &Folder, requests: impl Iterator<Item = WriteRequest>) {
        let mut jobs = Vec::new();
        let mut flushes = Vec::new();
        for request in requests {
            match request {
                WriteRequest::Edit(id, edit) => {
                    let edits = self.edits.entry(id).or_default();
                    let is_game = |edit: &Edit| matches!(edit.change, Change::Game(_));
                    edits.pop_if(|last| is_game(last) && is_game(&edit));
                    edits.push(edit);
                }
                WriteRequest::Keep(levels) => self.kept.extend(levels),
                WriteRequest::Place(place) => self.place = Some(place),
                WriteRequest::Job(path, job) => {
                    jobs.retain(|(other, _)| path.is_none() || *other != path);
                    jobs.push((path, job));
                }
                WriteRequest::Flush(done) => flushes.push(done),
            }
        }
        // A job that panics must not take the unwritten progress with it.
        jobs.into_iter().for_each(|(_, job)| _ = panic::catch_unwind(AssertUnwindSafe(job)));
        if !flushes.is_empty() {
            folder.report_failures(self.write(folder));
        } else if !self.is_empty() {
            self.due = self.due.into_iter().chain([Instant::now() + DELAY]).min();
        }
    }

    fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.kept.is_empty() && self.place.is_none()
    }

    /// Writes what it can, and returns what holds the rest back. The order is such that after a
    /// kill the place names a level that exists, and a game that was saved is opened again.
    fn write(&mut self, folder: &Folder) -> Vec<StoreError> {
        let mut errors = Vec::new();
        // Each write takes the lock. This finds out once, and not for each, if it cannot be had.
        if !self.is_empty() {
            errors.extend(folder.lock().err());
        }
        if errors.is_empty() {
            let mut fails = |result: Result<(), _>| result.map_err(|it| errors.push(it)).is_err();
            let kept = mem::take(&mut self.kept);
            if !kept.is_empty() && fails(files::add_kept(folder, &kept)) {
                self.kept = kept;
            }
            self.place = self.place.take().filter(|it| fails(files::set_place(folder, Some(it))));
            self.edits.retain(|&id, edits| {
                let apply = |record: &mut _| edits.iter().for_each(|edit| edit.apply(record));
                fails(files::update_record(folder, id, apply))
            });
        }
        self.due = (!self.is_empty()).then(|| Instant::now() + RETRY);
        errors
    }
}

/// A write that fails is counted by its error.
#[test]
fn any_number_of_edits_to_one_level_cost_one_write() {
    let home = tempfile::TempDir::new().unwrap();
    std::fs::write(home.path().join("unsolved"), "").unwrap();
    let folder = Folder::new(home.path().to_owned(), drop);
    let start = crate::rules::drawn("@$.");
    let edit = |par| {
        let change = Change::Par(crate::rules::Pushes(par));
        let edit = Edit { start: start.clone(), name: LevelName::default(), change };
        WriteRequest::Edit(LevelId::of(&start), Arc::new(edit))
    };
    let mut backlog = Backlog::default();
    backlog.take(&folder, (1..100).map(edit));
    assert_eq!(backlog.write(&folder).len(), 1);
}
