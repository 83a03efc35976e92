//! The memory that one search of the optimiser may take.

use crate::solver::race::{Budget, Lease, Stop};

/// A table of this size still grows, and is freed, within milliseconds.
const MOST_BYTES: usize = 64 << 20;

/// A lease that stays small, so that a search which would be given up anyway never takes the
/// memory that a proof needs.
pub struct Room(Lease);

impl Room {
    pub fn new(budget: &Budget) -> Self {
        Self(budget.lease())
    }

    pub fn size(&self) -> usize {
        MOST_BYTES.min(self.0.limit() / 8)
    }

    pub fn take(&mut self, bytes: usize) -> Result<(), Stop> {
        if self.0.bytes() + bytes > self.size() { Err(Stop::Memory) } else { self.0.grow(bytes) }
    }
}
