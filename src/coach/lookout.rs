//! Finds out what can be said of a position whose solution is long in coming. It has a thread of its
//! own, so that the search for the count goes on meanwhile.

use std::panic;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::errand::Errand;
use crate::rules::Position;
use crate::solver::explain::Outlook;
use crate::solver::{Cancel, Limits};

/// Most positions have a solution by then.
const DELAY: Duration = Duration::from_millis(300);

pub struct Lookout {
    /// When to begin; `None` once it has begun.
    due: Option<Instant>,
    thread: Option<JoinHandle<Outlook>>,
    cancel: Cancel,
}

impl Lookout {
    pub fn new(cancel: &Cancel) -> Self {
        Self { due: Some(Instant::now() + DELAY), thread: None, cancel: cancel.clone() }
    }

    /// Begins if it is time, and gives the outlook once, when it is ready.
    pub fn poll(&mut self, position: &Position) -> Option<Outlook> {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.begin(position);
        }
        self.thread.take_if(|thread| thread.is_finished()).map(join)
    }

    /// Waits for the outlook, unless it has been given.
    pub fn finish(&mut self, position: &Position) -> Option<Outlook> {
        if self.cancel.is_cancelled() {
            return None;
        }
        self.begin(position);
        self.thread.take().map(join)
    }

    fn begin(&mut self, position: &Position) {
        if self.due.take().is_some() {
            let (position, cancel) = (position.clone(), self.cancel.clone());
            let limits = Limits { time: Errand::Outlook.time(), ..Limits::default() };
            self.thread = Some(thread::spawn(move || Outlook::find(&position, &limits, &cancel)));
        }
    }
}

fn join(thread: JoinHandle<Outlook>) -> Outlook {
    thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}
