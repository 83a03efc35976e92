//! The messages between the coach and the analyst.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::judgement::Count;
use super::tree::{NodeId, Tree};
use crate::game::Game;
use crate::solver::explain::{DeadEnd, Outlook};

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
}

impl Job {
    /// The node of the position in which the player stands.
    pub(super) fn here(&self) -> NodeId {
        self.line[self.line.len() - 1]
    }

    pub(super) fn count(&self) -> Count {
        self.tree[self.here()].count()
    }

    /// Grows whenever something is learnt.
    pub(super) fn revision(&self) -> u64 {
        self.tree.revision() + self.other_tree.revision()
    }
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
    pub(super) other_tree: Tree,
    pub(super) reasons: Reasons,
}

/// The explanations of the player's position that take a search.
#[derive(Clone, Debug, Default)]
pub(super) struct Reasons {
    pub(super) dead_end: Option<Arc<DeadEnd>>,
    pub(super) outlook: Option<Arc<Outlook>>,
}

impl Reasons {
    /// What is known stays as it is, since the player may be reading it.
    pub(super) fn add(&mut self, found: Self) {
        self.dead_end = self.dead_end.take().or(found.dead_end);
        self.outlook = self.outlook.take().or(found.outlook);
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
