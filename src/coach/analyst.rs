//! The thread that owns the solver, and the messages to and from it.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use super::study::study;
use super::tree::{NodeId, Tree};
use super::{Blame, Count};
use crate::game::Game;
use crate::rules::Board;
use crate::solver::{Cancel, Solver};

/// The name of the analyst's thread.
pub const ANALYST_THREAD: &str = "analyst";

/// A position to work on, with all that is known of the way there.
#[derive(Clone, Debug)]
pub struct Job {
    pub(super) id: JobId,
    pub(super) game: Game,
    pub(super) tree: Tree,
    pub(super) line: Vec<NodeId>,
    /// When to stop, so that a game left open does not hold a core.
    pub(super) patience: Duration,
}

/// Unique in the process, so that a reply about one level cannot pass for one about the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct JobId(u64);

impl JobId {
    pub(super) fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// How a job stands. Each reply replaces those before it.
#[derive(Clone, Debug)]
pub struct Reply {
    pub(super) job: JobId,
    pub(super) activity: Activity,
    /// `None` if nothing was learnt since the last reply.
    pub(super) findings: Option<Findings>,
}

#[derive(Clone, Debug)]
pub(super) struct Findings {
    pub(super) tree: Tree,
    pub(super) blame: Option<Blame>,
}

/// What the analyst is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It works on the position in which the player stands.
    Searching {
        /// Positions examined so far.
        nodes: u64,
    },
    /// That position is settled; it works on the earlier ones, and those one push away.
    Pondering,
    /// It knows all, or has run out of patience.
    Resting,
    /// The solver broke down on this position. The next job gets a fresh one.
    Failed,
}

impl Activity {
    pub(super) fn at_first(count: Count) -> Self {
        if count.is_proven() { Self::Pondering } else { Self::Searching { nodes: 0 } }
    }
}

/// A handle on the thread. Dropping it stops the work, and does not wait for that.
#[derive(Debug)]
pub struct Analyst {
    jobs: Sender<(Job, Cancel)>,
    newest: Cancel,
}

impl Analyst {
    /// Starts the thread, which calls `on_reply` and sleeps whenever it has no job.
    pub fn spawn(on_reply: impl Fn(Reply) + Send + 'static) -> Self {
        let (jobs, inbox) = mpsc::channel();
        thread::Builder::new()
            .name(ANALYST_THREAD.to_owned())
            .spawn(move || serve(&inbox, on_reply))
            .expect("the system can start a thread");
        Self { jobs, newest: Cancel::new() }
    }

    /// Replaces the job that runs or waits.
    pub fn submit(&mut self, job: Job) {
        std::mem::take(&mut self.newest).cancel();
        // The thread outlives this handle unless `on_reply` panics, and then no one is listening.
        _ = self.jobs.send((job, self.newest.clone()));
    }
}

impl Drop for Analyst {
    fn drop(&mut self) {
        self.newest.cancel();
    }
}

fn serve(inbox: &Receiver<(Job, Cancel)>, mut on_reply: impl FnMut(Reply)) {
    let mut desk: Option<(Board, Solver)> = None;
    for (job, cancel) in inbox.iter().filter(|(_, cancel)| !cancel.is_cancelled()) {
        let (id, board) = (job.id, job.game.start().board().clone());
        desk.take_if(|(known, _)| *known != board);
        let work = AssertUnwindSafe(|| {
            let (_, solver) = desk.get_or_insert_with(|| (board.clone(), Solver::new(&board)));
            study(job, solver, &cancel, &mut on_reply);
        });
        if panic::catch_unwind(work).is_err() {
            // A solver that stopped half-way through a change cannot be trusted.
            desk = None;
            on_reply(Reply { job: id, activity: Activity::Failed, findings: None });
        }
    }
}
