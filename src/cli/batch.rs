//! Runs many searches on many cores within one limit on memory, and hands on the results in order.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};
use std::thread;

use crate::solver::{Cancel, Limits, Report, StopCause};

pub(super) const MIB: usize = 1 << 20;

/// With less memory than this for each, levels are better solved one after another.
const LEAST_SHARE: usize = 64 * MIB;

/// As much as the first thread of a process usually has.
const STACK: usize = 8 * MIB;

pub(super) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// What is left of `limits` after the search that made `report`.
pub(super) fn limits_after(report: &Report, limits: &Limits) -> Limits {
    let time = limits.time.map(|time| time.saturating_sub(report.elapsed));
    let nodes = limits.nodes.map(|nodes| nodes.saturating_sub(report.nodes));
    Limits { time, nodes, ..limits.clone() }
}

/// A number of jobs, and how threads and memory are divided among the workers that do them.
pub(super) struct Batch {
    jobs: usize,
    workers: usize,
    whole: Limits,
    share: Limits,
    /// Read by a search that uses a share, and written by one that uses the whole.
    machine: RwLock<()>,
    cancel: Cancel,
}

impl Batch {
    pub(super) fn new(jobs: usize, whole: Limits, cancel: &Cancel) -> Self {
        let whole = Limits { memory: whole.usable_memory(), ..whole };
        let workers = whole.threads.get().min(jobs).min(whole.memory / LEAST_SHARE).max(1);
        let threads = NonZeroUsize::new(whole.threads.get() / workers).unwrap_or(NonZeroUsize::MIN);
        let share = Limits { threads, memory: whole.memory / workers, ..whole.clone() };
        Self { jobs, workers, whole, share, machine: RwLock::new(()), cancel: cancel.clone() }
    }

    /// Calls `work` for each job, and `deliver` with each result as soon as those before it are
    /// delivered. Once cancelled it starts no more jobs, but delivers those that it started.
    pub(super) fn run<T: Send>(
        &self,
        work: impl Fn(usize) -> T + Sync,
        mut deliver: impl FnMut(T) -> io::Result<()> + Send,
    ) -> io::Result<()> {
        let next = AtomicUsize::new(0);
        let mut due = 0;
        let mut early = BTreeMap::new();
        let hand_in = Mutex::new(|job, result| {
            early.insert(job, result);
            while let Some(result) = early.remove(&due) {
                deliver(result)?;
                due += 1;
            }
            io::Result::Ok(())
        });
        let worker = || {
            while !self.cancel.is_cancelled()
                && let job = next.fetch_add(1, Ordering::Relaxed)
                && job < self.jobs
            {
                let result = work(job);
                let mut hand_in = hand_in.lock().unwrap_or_else(PoisonError::into_inner);
                hand_in(job, result).inspect_err(|_| self.cancel.cancel())?;
            }
            Ok(())
        };
        thread::scope(|scope| {
            // A thread that cannot be started leaves its jobs to the others.
            let spawn =
                |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, worker).ok();
            let others: Vec<_> = (1..self.workers).filter_map(spawn).collect();
            others.into_iter().fold(worker(), |result, other| {
                result.and(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }

    /// Runs `work` with a worker's share of the limits.
    pub(super) fn within_share<T>(&self, work: impl FnOnce(&Limits) -> T) -> T {
        let _shared = self.machine.read();
        work(&self.share)
    }

    /// Runs `search` within a worker's share. If that proves too little memory, the search has
    /// the rest of its time and nodes alone, with all the memory that one thread would have had.
    pub(super) fn search(&self, search: impl Fn(&Limits, Option<&Report>) -> Report) -> Report {
        let first = self.within_share(|limits| search(limits, None));
        if self.workers == 1 || first.stopped_by != Some(StopCause::Memory) {
            return first;
        }
        let _alone = self.machine.write();
        let second = search(&limits_after(&first, &self.whole), Some(&first));
        second.joined_with(&first, self.whole.aim.metric())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::time::Duration;

    use super::*;
    use crate::rules::{Metric, Pushes, drawn};
    use crate::solver::{Outcome, solve};

    /// A search that has proven `bound`, and then ran out of memory.
    fn out_of_memory(bound: usize, nodes: u64) -> Report {
        let corridor = drawn(&format!("@${}.", "-".repeat(bound - 1)));
        let report = solve(&corridor, &Limits::default());
        Report {
            outcome: Outcome::Unknown { lower_bound: Pushes(bound as u32) },
            nodes,
            elapsed: Duration::from_secs(10),
            stopped_by: Some(StopCause::Memory),
            ..report
        }
    }

    fn batch(jobs: usize, threads: usize, mebibytes: usize) -> Batch {
        let threads = NonZeroUsize::new(threads).unwrap();
        Batch::new(
            jobs,
            Limits { threads, memory: mebibytes * MIB, ..Limits::default() },
            &Cancel::new(),
        )
    }

    #[test]
    fn threads_and_memory_are_divided_among_the_workers() {
        let division =
            |batch: Batch| (batch.workers, batch.share.threads.get(), batch.share.memory / MIB);
        assert_eq!(division(batch(100, 4, 1000)), (4, 1, 250));
        assert_eq!(division(batch(2, 4, 1000)), (2, 2, 500));
        assert_eq!(division(batch(1, 4, 1000)), (1, 4, 1000));
        assert_eq!(division(batch(100, 4, 100)), (1, 4, 100));
    }

    #[test]
    fn results_come_in_order_although_the_first_job_ends_late() {
        let (meeting, mut delivered) = (Barrier::new(2), Vec::new());
        let work = |job| {
            if job == 0 || job == 4 {
                meeting.wait();
            }
            job
        };
        let deliver = |job| {
            delivered.push(job);
            Ok(())
        };
        batch(6, 2, 1000).run(work, deliver).unwrap();
        assert_eq!(delivered, [0, 1, 2, 3, 4, 5]);
    }

    #[test]
    fn a_failed_delivery_stops_the_batch() {
        let started = AtomicUsize::new(0);
        let work = |_| started.fetch_add(1, Ordering::Relaxed);
        let error =
            batch(9, 1, 1000).run(work, |_| Err(io::ErrorKind::BrokenPipe.into())).unwrap_err();
        assert_eq!((error.kind(), started.into_inner()), (io::ErrorKind::BrokenPipe, 1));
    }

    #[test]
    fn a_second_search_gets_only_the_nodes_that_are_left() {
        let whole = Limits { nodes: Some(100), ..batch(2, 2, 1000).whole };
        let report = Batch::new(2, whole, &Cancel::new()).search(|limits, earlier| {
            out_of_memory(1, if earlier.is_some() { limits.nodes.unwrap() } else { 30 })
        });
        assert_eq!(report.nodes, 100);
    }

    #[test]
    fn a_search_that_its_share_stops_gets_all_the_memory_and_keeps_its_bound() {
        let given = Mutex::new(Vec::new());
        let report = batch(2, 2, 1000).search(|limits, earlier| {
            given.lock().unwrap().push((limits.memory / MIB, limits.time.unwrap().as_secs()));
            out_of_memory(if earlier.is_some() { 5 } else { 7 }, 1)
        });
        assert_eq!(given.into_inner().unwrap(), [(500, 30), (1000, 20)]);
        assert_eq!((report.lower_bound(Metric::Pushes), report.nodes), (Some(7), 2));
    }
}
