//! The editor's work that takes time: solving, and writing files.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::limits::limits;
use crate::draft::Contents;
use crate::formats::Level;
use crate::library::{Backup, Document, SaveError};
use crate::rules::{Board, Position};
use crate::solver::farthest::{Farthest, farthest};
use crate::solver::{Cancel, DeadEnd, Outcome, Solver};

const TIME_TO_APPRAISE: Duration = Duration::from_secs(30);
/// How long the search for the hardest start may take.
const TIME_TO_HARDEN: Duration = Duration::from_secs(4);

pub enum Errand {
    /// Find the par, or why there is none.
    Appraise(Position, Cancel),
    Harden(Board, Cancel),
    Save(Box<Document>, Box<Level>, Box<Contents>),
    /// With no level, the backup is removed.
    BackUp(Backup, Option<Box<Level>>),
}

/// What an errand brings back. Each names its subject, so that one that comes late is known.
pub enum Tidings {
    Appraised(Position, Appraisal),
    Hardened(Board, Option<Farthest>),
    Saved(Result<Document, SaveError>, Box<Contents>),
    NoBackup(String),
}

#[derive(Clone, Debug)]
pub struct Appraisal {
    pub outcome: Outcome,
    /// Whether the search goes on.
    pub is_early: bool,
    pub dead_end: Option<DeadEnd>,
}

impl Errand {
    /// Does the work on this thread.
    pub fn run(self, tell: &dyn Fn(Tidings)) {
        match self {
            Self::Appraise(position, cancel) => appraise(&position, &cancel, tell),
            Self::Harden(board, cancel) => {
                let limits = limits(TIME_TO_HARDEN);
                let found = farthest(&board, &limits, &cancel);
                if !cancel.is_cancelled() {
                    tell(Tidings::Hardened(board, found));
                }
            }
            Self::Save(document, level, contents) => {
                tell(Tidings::Saved(document.save(*level), contents))
            }
            Self::BackUp(backup, level) => {
                if let Err(error) = backup.write(level.as_deref()) {
                    tell(Tidings::NoBackup(format!("unsaved edits cannot be backed up: {error}")));
                }
            }
        }
    }
}

/// The answer never waits for its reason.
fn appraise(position: &Position, cancel: &Cancel, tell: &dyn Fn(Tidings)) {
    let report = |outcome: &Outcome, is_early, dead_end| {
        if !cancel.is_cancelled() {
            let appraisal = Appraisal { outcome: outcome.clone(), is_early, dead_end };
            tell(Tidings::Appraised(position.clone(), appraisal));
        }
    };
    let (mut solver, limits) = (Solver::new(position.board()), limits(TIME_TO_APPRAISE));
    let outcome = solver
        .solve(position, &limits, cancel, |so_far| report(&so_far.outcome, true, None))
        .outcome;
    report(&outcome, false, None);
    if outcome == Outcome::Unsolvable {
        report(&outcome, false, Some(DeadEnd::find(position, &limits, cancel)));
    }
}

/// Runs errands in the background: each search by itself, and the writing in its order. Dropping it
/// waits for the writing.
pub struct Runner {
    tell: Arc<dyn Fn(Tidings) + Send + Sync>,
    writer: Option<(Sender<Errand>, JoinHandle<()>)>,
}

impl Runner {
    pub fn new(tell: impl Fn(Tidings) + Send + Sync + 'static) -> Self {
        Self { tell: Arc::new(tell), writer: None }
    }

    pub fn submit(&mut self, errand: Errand) {
        let tell = Arc::clone(&self.tell);
        if matches!(errand, Errand::Appraise(..) | Errand::Harden(..)) {
            thread::spawn(move || errand.run(&*tell));
            return;
        }
        let (queue, _) = self.writer.get_or_insert_with(|| {
            let (queue, errands) = mpsc::channel::<Errand>();
            let write = move || {
                while let Ok(first) = errands.recv() {
                    let mut waiting = [first].into_iter().chain(errands.try_iter()).peekable();
                    while let Some(errand) = waiting.next() {
                        let is_outdated = matches!((&errand, waiting.peek()),
                            (Errand::BackUp(old, _), Some(Errand::BackUp(new, _))) if old == new);
                        if !is_outdated {
                            errand.run(&*tell);
                        }
                    }
                }
            };
            (queue, thread::spawn(write))
        });
        _ = queue.send(errand);
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        if let Some((queue, writer)) = self.writer.take() {
            drop(queue);
            _ = writer.join();
        }
    }
}
