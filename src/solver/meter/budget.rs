//! What all the threads of one search may spend together, and what they have spent.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::memory::Memory;
use crate::solver::limits::{Cancel, Limits, StopCause};

/// The limits of a search that has begun. Clones share one account.
#[derive(Clone)]
pub struct Budget(Arc<Account>);

struct Account {
    limits: Limits,
    cancel: Cancel,
    memory: Memory,
    started: Instant,
    nodes: AtomicU64,
    closed: AtomicBool,
    lacks_thread: AtomicBool,
}

impl Budget {
    /// Starts the clock, and sets the limit of `memory`.
    pub fn new(limits: &Limits, cancel: &Cancel, memory: &Memory) -> Self {
        memory.set_limit(limits.usable_memory());
        Self(Arc::new(Account {
            limits: limits.clone(),
            cancel: cancel.clone(),
            memory: memory.clone(),
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            lacks_thread: AtomicBool::new(false),
            closed: AtomicBool::new(false),
        }))
    }

    /// A budget with a pool of its own, which nobody cancels.
    #[cfg(test)]
    pub fn of(limits: &Limits) -> Self {
        Self::new(limits, &Cancel::new(), &Memory::default())
    }

    #[cfg(test)]
    pub fn unlimited() -> Self {
        Self::of(&Limits { time: None, memory: usize::MAX, ..Limits::default() })
    }

    /// A second budget, for finishing touches after this one is over.
    pub fn extension(&self, time: Duration) -> Self {
        let limits = self.limits();
        // A run that is to be repeatable leaves the clock out of it.
        let time = (limits.time.is_some() || limits.nodes.is_none()).then_some(time);
        // With no clock, only the caller can cut it short.
        let cancel = if time.is_some() { Cancel::new() } else { self.0.cancel.clone() };
        Self::new(&Limits { time, nodes: None, ..limits.clone() }, &cancel, self.memory())
    }

    /// What is left of this budget, open again.
    pub fn remainder(&self) -> Self {
        let Account { limits, cancel, memory, started, .. } = &*self.0;
        Self(Arc::new(Account {
            limits: limits.clone(),
            cancel: cancel.clone(),
            memory: memory.clone(),
            started: *started,
            nodes: AtomicU64::new(self.nodes()),
            lacks_thread: AtomicBool::new(self.0.lacks_thread.load(Relaxed)),
            closed: AtomicBool::new(false),
        }))
    }

    pub fn limits(&self) -> &Limits {
        &self.0.limits
    }

    pub fn memory(&self) -> &Memory {
        &self.0.memory
    }

    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.0.started.elapsed()
    }

    pub(super) fn count_nodes(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.limits().nodes.unwrap_or(u64::MAX).saturating_sub(self.nodes())
    }

    /// Stops all work, since no more is needed.
    pub fn close(&self) {
        self.0.closed.store(true, Relaxed);
    }

    /// Records that the system refused a thread.
    pub fn lack_thread(&self) {
        self.0.lacks_thread.store(true, Relaxed);
    }

    /// Once all work has ended: what ended it, unless the budget was closed. A prover that meets
    /// no other limit ends only with a proof or for want of memory.
    pub fn limit_reached(&self) -> Option<StopCause> {
        let reached = [
            (StopCause::Threads, self.0.lacks_thread.load(Relaxed)),
            (StopCause::Cancel, self.0.cancel.is_cancelled()),
            (StopCause::Nodes, self.nodes_left() == 0),
            (StopCause::Time, self.is_late_by(Duration::ZERO)),
        ];
        let limit = reached.into_iter().find(|it| it.1).map_or(StopCause::Memory, |it| it.0);
        (!self.0.closed.load(Relaxed)).then_some(limit)
    }

    pub fn is_over(&self) -> bool {
        self.0.closed.load(Relaxed) || self.nodes_left() == 0 || self.is_late_by(Duration::ZERO)
    }

    /// Whether the search is cancelled, or its time ran out at least `overtime` ago.
    pub fn is_late_by(&self, overtime: Duration) -> bool {
        self.0.cancel.is_cancelled()
            || self
                .limits()
                .time
                .is_some_and(|most| self.elapsed() >= most.saturating_add(overtime))
    }
}
