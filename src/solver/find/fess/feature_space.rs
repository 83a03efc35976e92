//! The work that waits in a feature-space search: a queue for each feature cell, served in turn.
//!
//! No feature cell starves, but one waits longer the more it has been served and the more feature
//! cells are better in every way. So a fresh advance gets attention at once, and a false one soon
//! loses it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::score::FeatureCell;
use crate::solver::meter::{Lease, Meter, Stop};

pub struct FeatureSpace<T> {
    queues: Vec<Queue<T>>,
    numbers: FxHashMap<FeatureCell, QueueId>,
    /// When each queue that holds work is due.
    rota: BinaryHeap<Reverse<(u64, QueueId)>>,
    now: u64,
    lease: Lease,
}

/// A feature cell's queue. They are numbered from 0 in the order of their opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QueueId(pub usize);

struct Queue<T> {
    feature_cell: FeatureCell,
    tasks: BinaryHeap<Reverse<T>>,
    served: u64,
    due: u64,
    /// How many other feature cells dominate this one.
    betters: u64,
}

impl<T: Ord> FeatureSpace<T> {
    pub fn new(lease: Lease) -> Self {
        let (queues, numbers, rota) = Default::default();
        Self { queues, numbers, rota, now: 0, lease }
    }

    pub fn feature_cell(&self, queue: QueueId) -> FeatureCell {
        self.queues[queue.0].feature_cell
    }

    /// The queue of `feature_cell`, which is opened if there is none.
    pub fn queue(&mut self, feature_cell: FeatureCell, meter: &mut Meter) -> Result<QueueId, Stop> {
        if let Some(&id) = self.numbers.get(&feature_cell) {
            return Ok(id);
        }
        meter.work(self.queues.len() * 5)?;
        // With its entries in the index and the rota, and room for all three to grow.
        self.lease.grow(3 * size_of::<Queue<T>>())?;
        let (id, mut betters) = (QueueId(self.queues.len()), 0);
        for queue in &mut self.queues {
            betters += u64::from(queue.feature_cell.dominates(feature_cell));
            queue.betters += u64::from(feature_cell.dominates(queue.feature_cell));
        }
        self.queues.push(Queue {
            feature_cell,
            tasks: BinaryHeap::new(),
            served: 0,
            due: 0,
            betters,
        });
        self.numbers.insert(feature_cell, id);
        Ok(id)
    }

    pub fn add(&mut self, id: QueueId, task: T) -> Result<(), Stop> {
        let queue = &mut self.queues[id.0];
        if queue.tasks.len() == queue.tasks.capacity() {
            let more = queue.tasks.len() / 2 + 16;
            self.lease.grow(more * size_of::<T>())?;
            queue.tasks.reserve_exact(more);
        }
        if queue.tasks.is_empty() {
            self.rota.push(Reverse((queue.due.max(self.now), id)));
        }
        queue.tasks.push(Reverse(task));
        Ok(())
    }

    /// The least task of the queue whose turn it is.
    pub fn take(&mut self) -> Option<(QueueId, T)> {
        let Reverse((now, id)) = self.rota.pop()?;
        let queue = &mut self.queues[id.0];
        let Reverse(task) = queue.tasks.pop()?;
        queue.served += 1;
        (self.now, queue.due) = (now, now + queue.served.isqrt() * (1 + queue.betters));
        if !queue.tasks.is_empty() {
            self.rota.push(Reverse((queue.due, id)));
        }
        Some((id, task))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::find::fess::Progress;
    use crate::solver::find::tests::with_meter;

    #[test]
    fn a_dominated_feature_cell_is_served_less_but_in_full_and_in_order() {
        with_meter(|meter| {
            let mut feature_space = FeatureSpace::new(meter.lease());
            let [worse, better] = [2, 1].map(|steps| {
                let feature_cell =
                    FeatureCell { progress: Progress::new(0, steps), ..FeatureCell::default() };
                let queue = feature_space.queue(feature_cell, meter).unwrap();
                (0..50).rev().for_each(|task| feature_space.add(queue, task).unwrap());
                queue
            });
            let taken: Vec<_> = std::iter::from_fn(|| feature_space.take()).collect();
            let from = |queue, taken: &[(QueueId, i32)]| -> Vec<i32> {
                taken.iter().filter(|it| it.0 == queue).map(|it| it.1).collect()
            };
            assert!((10..23).contains(&from(worse, &taken[..50]).len()));
            assert_eq!(from(worse, &taken), Vec::from_iter(0..50));
            assert_eq!(from(better, &taken), Vec::from_iter(0..50));
        });
    }
}
