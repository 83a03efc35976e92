//! The work that waits in a feature-space search: a queue for each niche, served in turn.
//!
//! No niche starves, but one waits longer the more it has been served and the more niches are
//! better in every way. So a fresh advance gets attention at once, and a false one soon loses it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Niche;
use crate::solver::race::{Budget, Lease, Stop};

pub struct Agenda<T> {
    queues: Vec<Queue<T>>,
    numbers: FxHashMap<Niche, QueueId>,
    /// When each queue that holds work is due.
    rota: BinaryHeap<Reverse<(u64, QueueId)>>,
    now: u64,
    lease: Lease,
}

/// A niche's queue. They are numbered from 0 in the order of their opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QueueId(pub usize);

struct Queue<T> {
    niche: Niche,
    tasks: BinaryHeap<Reverse<T>>,
    served: u64,
    due: u64,
    /// How many other niches dominate this one.
    betters: u64,
}

impl<T: Ord> Agenda<T> {
    pub fn new(lease: Lease) -> Self {
        let (queues, numbers, rota) = Default::default();
        Self { queues, numbers, rota, now: 0, lease }
    }

    pub fn niche(&self, queue: QueueId) -> Niche {
        self.queues[queue.0].niche
    }

    /// The queue of `niche`, which is opened if there is none.
    pub fn queue(&mut self, niche: Niche, budget: &mut Budget) -> Result<QueueId, Stop> {
        if let Some(&id) = self.numbers.get(&niche) {
            return Ok(id);
        }
        budget.work(self.queues.len() * 5)?;
        // With its entries in the index and the rota, and room for all three to grow.
        self.lease.grow(3 * size_of::<Queue<T>>())?;
        let (id, mut betters) = (QueueId(self.queues.len()), 0);
        for queue in &mut self.queues {
            betters += u64::from(queue.niche.dominates(niche));
            queue.betters += u64::from(niche.dominates(queue.niche));
        }
        self.queues.push(Queue { niche, tasks: BinaryHeap::new(), served: 0, due: 0, betters });
        self.numbers.insert(niche, id);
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
    use crate::solver::find::tests::with_budget;

    #[test]
    fn a_dominated_niche_is_served_less_but_in_full_and_in_order() {
        with_budget(|budget| {
            let mut agenda = Agenda::new(budget.lease());
            let [worse, better] = [2, 1].map(|steps| {
                let niche = Niche { progress: Progress::new(0, steps), ..Niche::default() };
                let queue = agenda.queue(niche, budget).unwrap();
                (0..50).rev().for_each(|task| agenda.add(queue, task).unwrap());
                queue
            });
            let taken: Vec<_> = std::iter::from_fn(|| agenda.take()).collect();
            let from = |queue, taken: &[(QueueId, i32)]| -> Vec<i32> {
                taken.iter().filter(|it| it.0 == queue).map(|it| it.1).collect()
            };
            assert!((10..23).contains(&from(worse, &taken[..50]).len()));
            assert_eq!(from(worse, &taken), Vec::from_iter(0..50));
            assert_eq!(from(better, &taken), Vec::from_iter(0..50));
        });
    }
}
