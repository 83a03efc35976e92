//! The ideas of the player's position. They are looked for only on request, so they never delay
//! a count that the player is waiting for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::job::{Activity, Job, Reporter};
use super::{Coach, Count};
use crate::explain::{Idea, Known, gathered};
use crate::rules::{Metric, Push};
use crate::solver::tablebase::Tablebase;
use crate::solver::{Cancel, Limits};

/// The search also ends after a bounded effort, which usually comes first.
const MOST_TIME: Duration = Duration::from_secs(2);

/// The ideas that have been proven so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Ideas {
    found: Vec<Idea>,
    are_all: bool,
    /// Without a solution only the walls give any, so the search is made again once there is one.
    had_solution: bool,
}

/// The coach and its job share it, so that a long search for the count need not begin again.
#[derive(Clone, Debug, Default)]
pub(super) struct Wish(Arc<AtomicBool>);

impl Coach {
    /// Asks for ideas, and returns a job if the analyst would not notice soon.
    pub fn want_ideas(&mut self) -> Option<Job> {
        let was_wanted = self.reasons.wish.0.swap(true, Relaxed);
        let needs_job = match self.activity {
            Activity::Searching { .. } | Activity::Failed => false,
            Activity::Pondering => !was_wanted,
            Activity::Resting => !self.has_all_ideas(),
        };
        (needs_job && self.job.is_some()).then(|| self.new_job())
    }

    /// The ideas found so far, the most telling first. In a won game they are those of the start.
    pub fn ideas(&self) -> &[Idea] {
        self.reasons.ideas.as_ref().map_or(&[], |ideas| &ideas.found)
    }

    /// Whether the search for ideas has ended.
    pub fn has_all_ideas(&self) -> bool {
        self.reasons.ideas.as_ref().is_some_and(|ideas| ideas.are_all)
            || self.count() == Some(Count::Dead)
            || self.activity == Activity::Failed
    }
}

/// Finds and sends the ideas, if they are wanted and not yet known.
pub(super) fn find(
    reporter: &mut Reporter,
    table: Option<&Tablebase>,
    limits: &Limits,
    cancel: &Cancel,
) {
    let Job { ref game, ref tree, ref line, lesson, .. } = reporter.job;
    let (position, node) = match game.is_won() {
        true => (game.start().clone(), line[0]),
        false => (game.position().clone(), reporter.job.here()),
    };
    let count = tree[node].count();
    let had_solution = count.most().is_some();
    let are_known =
        reporter.reasons.ideas.as_ref().is_some_and(|it| it.had_solution == had_solution);
    if are_known || count == Count::Dead || !reporter.reasons.wish.0.load(Relaxed) {
        return;
    }
    let plan: Vec<Push> = tree.plan(node).collect();
    let solution = &if had_solution { gathered(&position, &plan) } else { Vec::new() };
    let is_shortest = count.is_proven() && tree.metric() == Metric::Pushes;
    let known = Known { position: &position, solution, is_shortest, table, lesson };
    let mut send = |found: &[Idea], are_all| {
        reporter.reasons.ideas =
            Some(Arc::new(Ideas { found: found.to_vec(), are_all, had_solution }));
        reporter.send_all(reporter.activity());
    };
    let mut found = Vec::new();
    Idea::find(known, &Limits { time: Some(MOST_TIME), ..limits.clone() }, cancel, |idea| {
        found.push(idea);
        send(&found, false);
    });
    send(&found, !cancel.is_cancelled());
}
