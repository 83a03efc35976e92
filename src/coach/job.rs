//! The messages between the coach and the analyst.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::ideas::{Ideas, Wish};
use crate::analysis::Count;
use crate::analysis::tree::{NodeId, Tree};
use crate::explain::{DeadEnd, Motif, Outlook};
use crate::game::Game;

/// A position to work on, with all that is known of the way there.
#[derive(Clone, Debug)]
pub struct Job {
    pub(super) id: JobId,
    pub(super) game: Game,
    pub(super) tree: Tree,
    /// The tree of the other metric, of which only the root is asked about: it gives a par.
    pub(super) other_tree: Tree,
    /// The nodes of the start and of the position after each push.
    pub(super) line: Vec<NodeId>,
    /// When to stop, so that a game left open does not hold a core.
    pub(super) patience: Duration,
    pub(super) wish: Wish,
    pub(super) lesson: Option<Motif>,
}

impl Job {
    /// The node of the position in which the player stands.
    pub(super) fn here(&self) -> NodeId {
        self.line[self.line.len() - 1]
    }

    pub(super) fn count(&self) -> Count {
        self.tree[self.here()].count()
    }

    /// A number that grows whenever something is learnt.
    pub(super) fn revision(&self) -> u64 {
        self.tree.revision() + self.other_tree.revision()
    }
}

/// An id is unique in the process, so that a reply about one level cannot pass for one about the next.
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
    /// It is `None` if nothing was learnt since the last reply.
    pub(super) known: Option<Known>,
}

/// All that the analyst knows by now.
#[derive(Clone, Debug)]
pub(super) struct Known {
    pub(super) tree: Tree,
    pub(super) other_tree: Tree,
    pub(super) reasons: Reasons,
}

/// The explanations of the player's position that take a search.
#[derive(Clone, Debug, Default)]
pub(super) struct Reasons {
    pub(super) dead_end: Option<Arc<DeadEnd>>,
    pub(super) outlook: Option<Arc<Outlook>>,
    pub(super) ideas: Option<Arc<Ideas>>,
    /// Whether the player wants ideas.
    pub(super) wish: Wish,
}

impl Reasons {
    /// What is known stays as it is, since the player may be reading it, but ideas come one by one.
    pub(super) fn add(&mut self, found: Self) {
        let Self { dead_end, outlook, ideas, wish: _ } = found;
        self.dead_end = self.dead_end.take().or(dead_end);
        self.outlook = self.outlook.take().or(outlook);
        self.ideas = ideas.or(self.ideas.take());
    }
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
    /// The work on a position with this `count`, after so many `nodes`.
    pub(super) fn on(count: Count, nodes: u64) -> Self {
        if count.is_proven() { Self::Pondering } else { Self::Searching { nodes } }
    }
}

/// Holds a job while the analyst works on it, and sends the replies.
pub(super) struct Reporter<'a> {
    /// What the analyst learns goes into the trees of the job.
    pub job: Job,
    pub reasons: Reasons,
    pub nodes: u64,
    sent_revision: u64,
    sent_activity: Activity,
    on_reply: &'a mut dyn FnMut(Reply),
}

impl<'a> Reporter<'a> {
    pub fn new(job: Job, on_reply: &'a mut dyn FnMut(Reply)) -> Self {
        Self {
            reasons: Reasons { wish: job.wish.clone(), ..Reasons::default() },
            nodes: 0,
            sent_revision: job.revision(),
            sent_activity: Activity::on(job.count(), 0),
            job,
            on_reply,
        }
    }

    pub fn activity(&self) -> Activity {
        Activity::on(self.job.count(), self.nodes)
    }

    /// Replies if a count or the activity has changed.
    pub fn send_news(&mut self) {
        let activity = self.activity();
        if self.sent_revision != self.job.revision() {
            self.send_all(activity);
        } else if self.sent_activity != activity {
            self.sent_activity = activity;
            (self.on_reply)(Reply { job: self.job.id, activity, known: None });
        }
    }

    /// Replies with all that is known, the reasons too.
    pub fn send_all(&mut self, activity: Activity) {
        self.sent_revision = self.job.revision();
        self.sent_activity = activity;
        let known = Known {
            tree: self.job.tree.clone(),
            other_tree: self.job.other_tree.clone(),
            reasons: self.reasons.clone(),
        };
        (self.on_reply)(Reply { job: self.job.id, activity, known: Some(known) });
    }
}
