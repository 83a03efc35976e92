//! The thread that owns the solver.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::job::{Activity, Job, Reply};
use super::study::Workspace;
use crate::solver::Cancel;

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
            .name("analyst".to_owned())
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
    let mut workspace: Option<Workspace> = None;
    for (job, cancel) in inbox.iter().filter(|(_, cancel)| !cancel.is_cancelled()) {
        let (id, board) = (job.id, job.game.start().board().clone());
        workspace.take_if(|workspace| workspace.board != board);
        let work = AssertUnwindSafe(|| {
            workspace.get_or_insert_with(|| Workspace::new(&board)).study(
                job,
                &cancel,
                &mut on_reply,
            );
        });
        if panic::catch_unwind(work).is_err() {
            // A solver that stopped half-way through a change cannot be trusted.
            workspace = None;
            on_reply(Reply { job: id, activity: Activity::Failed, known: None });
        }
    }
}
