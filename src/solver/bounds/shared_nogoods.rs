//! The nogoods that learning searches have found on one board, for the others to read: those that
//! run beside them, and those of later positions.
//!
//! A nogood speaks of its own boxes alone, so it does not matter from which start it was learnt.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::solver::meter::{Lease, Portion};
use crate::solver::space::{CellSet, State, Way};

/// The oldest batches are forgotten to stay within this.
const ROOM: Portion = Portion { parts: 32, most: 8 << 20 };

/// The kind of subproblem for which nogoods were learnt.
#[derive(Clone, PartialEq, Eq)]
pub struct Scope {
    pub way: Way,
    pub prices: Vec<u32>,
    pub exits: CellSet,
    pub uncounted: CellSet,
}

impl Scope {
    /// Whether `other` counts all the waste that this does, so that its nogoods hold there too.
    pub fn carries_over_to(&self, other: &Self) -> bool {
        self.way == other.way
            && self.prices == other.prices
            && other.exits.is_subset(&self.exits)
            && other.uncounted.is_subset(&self.uncounted)
    }
}

/// Nogoods of one scope, each with its waste.
pub struct Batch {
    pub scope: Scope,
    pub nogoods: Vec<(State, u32)>,
    pub lease: Lease,
}

#[derive(Default)]
pub struct SharedNogoods(Mutex<Latest>);

#[derive(Default)]
struct Latest {
    batches: VecDeque<Arc<Batch>>,
    /// How many came before these.
    forgotten: usize,
    bytes: usize,
}

impl SharedNogoods {
    fn lock(&self) -> MutexGuard<'_, Latest> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The prices of the latest batch.
    pub fn prices(&self) -> Option<Vec<u32>> {
        self.lock().batches.back().map(|batch| batch.scope.prices.clone())
    }

    /// Adds a search's `own` batch, and gives it all others after the first so many that it has
    /// `had`.
    pub fn exchange(&self, own: Option<Batch>, had: &mut usize) -> Vec<Arc<Batch>> {
        let mut latest = self.lock();
        let read = had.saturating_sub(latest.forgotten);
        let unread = latest.batches.range(read..).cloned().collect();
        if let Some(own) = own {
            let room = ROOM.of(own.lease.limit());
            latest.bytes += own.lease.bytes();
            latest.batches.push_back(Arc::new(own));
            while latest.bytes > room
                && let Some(oldest) = latest.batches.pop_front()
            {
                latest.bytes -= oldest.lease.bytes();
                latest.forgotten += 1;
            }
        }
        *had = latest.forgotten + latest.batches.len();
        unread
    }
}
