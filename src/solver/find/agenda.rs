//! The work that waits in a feature-space search: a queue for each niche, served in turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::knob;
use super::score::Niche;
use crate::solver::race::{Lease, Stop};

pub struct Agenda<T> {
    queues: Vec<Queue<T>>,
    numbers: FxHashMap<Niche, usize>,
    /// When each queue that holds work is due, and its number.
    rota: BinaryHeap<Reverse<(u64, usize)>>,
    now: u64,
    lease: Lease,
}

struct Queue<T> {
    niche: Niche,
    tasks: BinaryHeap<Reverse<T>>,
    served: u64,
    due: u64,
    betters: u64,
}

impl<T: Ord> Agenda<T> {
    pub fn new(lease: Lease) -> Self {
        let (queues, numbers, rota) = Default::default();
        Self { queues, numbers, rota, now: 0, lease }
    }

    pub fn add(&mut self, niche: Niche, task: T) -> Result<(), Stop> {
        let number = *self.numbers.entry(niche).or_insert_with(|| {
            let beats = |a: Niche, b: Niche| a.strays <= b.strays && a.steps <= b.steps && a.regions <= b.regions && a.loops <= b.loops;
            let mut betters = 0;
            for queue in &mut self.queues {
                betters += u64::from(beats(queue.niche, niche));
                queue.betters += u64::from(beats(niche, queue.niche));
            }
            self.queues.push(Queue { niche, tasks: BinaryHeap::new(), served: 0, due: 0, betters });
            self.queues.len() - 1
        });
        let queue = &mut self.queues[number];
        if queue.tasks.len() == queue.tasks.capacity() {
            let more = queue.tasks.len() / 2 + 16;
            self.lease.grow(more * size_of::<T>())?;
            queue.tasks.reserve_exact(more);
        }
        if queue.tasks.is_empty() {
            self.rota.push(Reverse((queue.due.max(self.now), number)));
        }
        queue.tasks.push(Reverse(task));
        Ok(())
    }

    /// The least task of the niche whose turn it is.
    pub fn take(&mut self) -> Option<(Niche, T)> {
        let Reverse((now, number)) = self.rota.pop()?;
        let queue = &mut self.queues[number];
        let Reverse(task) = queue.tasks.pop()?;
        queue.served += 1;
        let wait = match knob!("ROTA", 6) { 0 => 1, 1 => queue.served, 2 => queue.served.isqrt(), 3 => 1 + queue.betters, 4 => queue.served.isqrt() * (1 + queue.betters).isqrt(), 6 => queue.served.isqrt() * (1 + queue.betters), _ => queue.served * (1 + queue.betters) };
        (self.now, queue.due) = (now, now + wait);
        if !queue.tasks.is_empty() {
            self.rota.push(Reverse((queue.due, number)));
        }
        Some((queue.niche, task))
    }
}
