//! The thread that writes progress, so that no key waits for the disk.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::change::Change;
use super::folder::Folder;
use super::trouble::Trouble;

/// Changes gather this long, so that a held key costs a few writes a second.
const DELAY: Duration = Duration::from_millis(300);

/// What could not be written is tried again this often.
const RETRY: Duration = Duration::from_secs(2);

/// Tells whether a change is still on its way to the disk. The default stands for no change.
#[derive(Default)]
pub struct Receipt(Weak<()>);

impl Receipt {
    pub fn is_pending(&self) -> bool {
        self.0.strong_count() > 0
    }
}

/// A change that is yet to be written. Dropping it settles its receipt.
struct Pending {
    file: PathBuf,
    change: Change,
    made: Instant,
    _receipt: Arc<()>,
}

enum Order {
    Save(Box<Pending>),
    /// The thread drops the sender when it has tried to write what came before.
    Flush(Sender<()>),
    /// The last flush: what fails now is lost.
    Close(Sender<()>),
}

/// A handle on the thread. Dropping it waits until all is written, and reports what is not.
pub struct Saver {
    orders: Sender<Order>,
}

impl Saver {
    pub fn spawn(folder: Arc<Folder>) -> Self {
        let (orders, inbox) = mpsc::channel();
        thread::spawn(move || serve(&folder, &inbox));
        Self { orders }
    }

    pub fn save(&self, file: PathBuf, change: Change) -> Receipt {
        let token = Arc::new(());
        let receipt = Receipt(Arc::downgrade(&token));
        _ = self.orders.send(Order::Save(Box::new(Pending {
            file,
            change,
            made: Instant::now(),
            _receipt: token,
        })));
        receipt
    }

    pub fn flush(&self) {
        self.wait_for(Order::Flush);
    }

    fn wait_for(&self, order: fn(Sender<()>) -> Order) {
        let (done, wait) = mpsc::channel();
        _ = self.orders.send(order(done));
        _ = wait.recv();
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.wait_for(Order::Close);
    }
}

fn serve(folder: &Folder, inbox: &Receiver<Order>) {
    let mut backlog = Backlog::default();
    // When to write next. With nothing to write, the thread sleeps.
    let mut due: Option<Instant> = None;
    loop {
        let order = match due.map(|due| due.checked_duration_since(Instant::now())) {
            None => inbox.recv().map_err(RecvTimeoutError::from),
            Some(Some(wait)) => inbox.recv_timeout(wait),
            Some(None) => Err(RecvTimeoutError::Timeout),
        };
        match order {
            Ok(Order::Save(pending)) => {
                backlog.add(*pending);
                due = due.into_iter().chain([Instant::now() + DELAY]).min();
            }
            Err(RecvTimeoutError::Timeout) => due = backlog.write_or_report(folder),
            Ok(Order::Flush(done)) => {
                due = backlog.write_or_report(folder);
                drop(done);
            }
            Ok(Order::Close(done)) => {
                folder.report_losses(backlog.write(folder));
                drop(done);
                return;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// For each file, the changes that are yet to be written, oldest first.
#[derive(Default)]
struct Backlog(FxHashMap<PathBuf, Vec<Pending>>);

impl Backlog {
    fn add(&mut self, new: Pending) {
        let changes = self.0.entry(new.file.clone()).or_default();
        changes.retain(|older| !new.change.replaces(&older.change));
        changes.push(new);
    }

    /// Returns when to try again, if something is left.
    fn write_or_report(&mut self, folder: &Folder) -> Option<Instant> {
        folder.report_failures(self.write(folder));
        (!self.0.is_empty()).then(|| Instant::now() + RETRY)
    }

    /// Writes what it can, and returns what holds the rest back.
    fn write(&mut self, folder: &Folder) -> Vec<Trouble> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let lock = match folder.lock() {
            Ok(lock) => lock,
            Err(trouble) => return vec![trouble],
        };
        let mut troubles = Vec::new();
        // A kill between two files then leaves the earlier change, not the later.
        let files = std::mem::take(&mut self.0).into_iter();
        for (file, mut changes) in files.sorted_by_key(|(_, changes)| changes[0].made) {
            // The changes to one file must stay in order, so the first failure stops them.
            while let Some(oldest) = changes.first() {
                if let Err(trouble) = oldest.change.apply(folder, &lock, &file) {
                    troubles.push(trouble);
                    self.0.insert(file, changes);
                    break;
                }
                changes.remove(0);
            }
        }
        troubles
    }
}
