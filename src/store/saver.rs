//! The thread that writes progress, so that no key waits for the disk.

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::disk::Lock;
use super::folder::Folder;
use super::format::{Attempt, Kept, Place, Shelf};
use super::results::Results;
use super::trouble::Trouble;
use crate::game::Record;
use crate::rules::{Position, Pushes};

/// Changes gather this long, so that a held key costs a few writes a second.
const DELAY: Duration = Duration::from_millis(300);

/// A change to one file. It names only what changed, so that it merges with another game's.
pub enum Change {
    Record(Position, Record),
    Par(Position, Pushes),
    Results(Results),
    ClearResults,
    Place(Place),
    Keep(String, Kept),
}

enum Order {
    Save(PathBuf, Box<Change>),
    /// The thread drops the sender when it has written what came before.
    Flush(Sender<()>),
}

/// A handle on the thread. Dropping it waits until all is written.
pub struct Saver {
    orders: Sender<Order>,
}

impl Saver {
    pub fn spawn(folder: Arc<Folder>) -> Self {
        let (orders, inbox) = mpsc::channel();
        thread::spawn(move || serve(&folder, &inbox));
        Self { orders }
    }

    pub fn save(&self, file: PathBuf, change: Change) {
        _ = self.orders.send(Order::Save(file, Box::new(change)));
    }

    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        _ = self.orders.send(Order::Flush(done));
        _ = wait.recv();
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.flush();
    }
}

/// What cannot be written stays pending, and is tried again with the next change or flush.
fn serve(folder: &Folder, inbox: &Receiver<Order>) {
    let mut pending: Vec<(PathBuf, Change)> = Vec::new();
    while let Ok(mut order) = inbox.recv() {
        let due = Instant::now() + DELAY;
        let _flushing = loop {
            match order {
                Order::Flush(done) => break Some(done),
                Order::Save(file, change) => {
                    pending.retain(|(other, older)| *other != file || !change.replaces(older));
                    pending.push((file, *change));
                }
            }
            let wait = due.checked_duration_since(Instant::now());
            match wait.and_then(|wait| inbox.recv_timeout(wait).ok()) {
                Some(next) => order = next,
                None => break None,
            }
        };
        if !pending.is_empty() {
            match folder.lock() {
                Ok(lock) => pending = write(folder, &lock, pending),
                Err(trouble) => folder.report(trouble),
            }
        }
    }
}

/// Returns the changes that are worth another try.
fn write(folder: &Folder, lock: &Lock, changes: Vec<(PathBuf, Change)>) -> Vec<(PathBuf, Change)> {
    let mut failed: Vec<(PathBuf, Change)> = Vec::new();
    for (file, change) in changes {
        // The changes to one file must stay in order.
        if failed.iter().any(|(other, _)| *other == file) {
            failed.push((file, change));
        } else if let Err(trouble) = change.apply(folder, lock, &file) {
            if !matches!(trouble, Trouble::Newer { .. }) {
                failed.push((file, change));
            }
            folder.report(trouble);
        }
    }
    if failed.is_empty() {
        folder.note_all_saved();
    }
    failed
}

impl Change {
    /// Whether `older`, a change to the same file, need not be written if this one is.
    fn replaces(&self, older: &Self) -> bool {
        mem::discriminant(self) == mem::discriminant(older)
            && !matches!(self, Self::Results(_) | Self::Keep(..))
    }

    fn apply(&self, folder: &Folder, lock: &Lock, file: &std::path::Path) -> Result<(), Trouble> {
        let or_new = |old: Option<Attempt>, start| old.unwrap_or_else(|| Attempt::new(start));
        match self {
            Self::Record(start, record) => folder.update(lock, file, |old| {
                Some(Attempt { record: record.clone(), ..or_new(old, start) })
            }),
            Self::Par(start, par) => folder
                .update(lock, file, |old| Some(Attempt { par: Some(*par), ..or_new(old, start) })),
            Self::Results(new) => {
                folder.update(lock, file, |old| Some(new.clone().merged_into(old)))
            }
            Self::ClearResults => folder.update(lock, file, |_: Option<Results>| None),
            Self::Place(place) => folder.update(lock, file, |_| Some(place.clone())),
            Self::Keep(series, level) => folder.update(lock, file, |old: Option<Shelf>| {
                let mut shelf = old.unwrap_or_default();
                shelf.add(series, level);
                Some(shelf)
            }),
        }
    }
}
