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

pub struct OpenList<P> {
    buckets: BTreeMap<P, Vec<NodeId>>,
    len: usize,
    lease: Lease,
}

impl<P: Copy + Ord> OpenList<P> {
    pub fn new(lease: Lease) -> Self {
        Self { buckets: BTreeMap::new(), len: 0, lease }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn lowest(&self) -> Option<P> {
        self.buckets.first_key_value().map(|(&priority, _)| priority)
    }

    /// How many states come before the first whose priority is not `wanted`.
    pub fn count_while(&self, wanted: impl Fn(P) -> bool) -> usize {
        self.buckets.iter().take_while(|(it, _)| wanted(**it)).map(|(_, nodes)| nodes.len()).sum()
    }

    /// What [`Self::pop`] would return.
    pub fn peek(&self) -> Option<(P, NodeId)> {
        let (&priority, bucket) = self.buckets.first_key_value()?;
        Some((priority, *bucket.last()?))
    }

    #[inline]
    pub fn push(&mut self, priority: P, node: NodeId) -> Result<(), Stop> {
        let bucket = self.buckets.entry(priority).or_default();
        if let Err(stop) = self.lease.reserve(bucket, 1) {
            // An empty bucket would hide those after it.
            self.buckets.retain(|_, bucket| !bucket.is_empty());
            return Err(stop);
        }
        bucket.push(node);
        self.len += 1;
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(P, NodeId)> {
        let mut bucket = self.buckets.first_entry()?;
        let (priority, node) = (*bucket.key(), bucket.get_mut().pop()?);
        if bucket.get().is_empty() {
            self.lease.shrink(bucket.remove().capacity() * size_of::<NodeId>());
        }
        self.len -= 1;
        Some((priority, node))
    }
}
