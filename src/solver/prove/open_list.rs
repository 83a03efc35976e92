//! The states that wait to be expanded, in buckets by priority.

use std::collections::BTreeMap;

use crate::solver::meter::{Lease, Stop};
use crate::solver::space::NodeId;

/// Lower goes first. Among equals the newest does, which keeps pushing the same box.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    pub cost: u32,
    /// The bound on what is left: nearer the end breaks ties.
    pub ahead: u32,
}

pub struct OpenList {
    buckets: BTreeMap<Priority, Vec<NodeId>>,
    len: usize,
    lease: Lease,
}

impl OpenList {
    pub fn new(lease: Lease) -> Self {
        Self { buckets: BTreeMap::new(), len: 0, lease }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn lowest(&self) -> Option<Priority> {
        self.buckets.first_key_value().map(|(&priority, _)| priority)
    }

    #[inline]
    pub fn push(&mut self, priority: Priority, node: NodeId) -> Result<(), Stop> {
        let bucket = self.buckets.entry(priority).or_default();
        self.lease.reserve(bucket, 1)?;
        bucket.push(node);
        self.len += 1;
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(Priority, NodeId)> {
        let mut bucket = self.buckets.first_entry()?;
        let (priority, node) = (*bucket.key(), bucket.get_mut().pop()?);
        if bucket.get().is_empty() {
            self.lease.shrink(bucket.remove().capacity() * size_of::<NodeId>());
        }
        self.len -= 1;
        Some((priority, node))
    }
}
