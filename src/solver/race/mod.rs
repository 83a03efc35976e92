//! Strategies racing on one position: what they may spend, whose turn it is, what they found.
//!
//! Each strategy is a plain blocking function on a thread of its own. It reports its work to a
//! [`Budget`], which is also where it waits while others have the cores. So no search needs to
//! be written as a resumable state machine, and one thread still means one core.

mod budget;
mod findings;
mod memory;
mod turns;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

pub use budget::{Budget, Stop};
pub use findings::Findings;
pub use memory::{Lease, Memory};
use turns::{Seat, Turns};

use super::{Aim, Cancel, Limits, Report};
use crate::rules::{Position, Push, Pushes, Solution};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// How long after the deadline a solution that was found in time may still be replayed.
const TIME_TO_REPLAY: Duration = Duration::from_millis(20);
/// Some searches recurse once for each push of a solution.
const STACK_BYTES: usize = 64 << 20;

type Run<'a> = Box<dyn FnOnce(&mut Budget) -> Result<(), Stop> + Send + 'a>;

/// One way to attack the position, and its claim on the cores beside the others.
pub struct Strategy<'a> {
    share: u32,
    run: Run<'a>,
}

impl<'a> Strategy<'a> {
    pub fn new(share: u32, run: impl FnOnce(&mut Budget) -> Result<(), Stop> + Send + 'a) -> Self {
        Self { share, run: Box::new(run) }
    }
}

/// All that the strategies on one position have in common.
pub struct Race {
    limits: Limits,
    cancel: Cancel,
    started: Instant,
    nodes: AtomicU64,
    over: AtomicBool,
    memory: Memory,
    findings: Findings,
    turns: Turns,
}

impl Race {
    pub fn new(start: &Position, limits: &Limits, cancel: &Cancel, memory: &Memory) -> Self {
        memory.set_limit(limits.memory);
        Self {
            limits: limits.clone(),
            cancel: cancel.clone(),
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            over: AtomicBool::new(false),
            memory: memory.clone(),
            findings: Findings::new(start),
            turns: Turns::new(limits.threads),
        }
    }

    /// A race with no limits, for work that is known to be small.
    #[cfg(test)]
    pub fn unlimited(start: &Position) -> Self {
        let limits = Limits { time: None, memory: usize::MAX, ..Limits::default() };
        Self::new(start, &limits, &Cancel::new(), &Memory::default())
    }

    /// A second race on the same position, for finishing touches after this one is over. It has
    /// this one's node count, and no findings yet.
    pub fn encore(&self, time: Duration) -> Self {
        // A run that is to be repeatable leaves the clock out of it.
        let time = (self.limits.time.is_some() || self.limits.nodes.is_none()).then_some(time);
        let limits = Limits { time, nodes: None, aim: Aim::FewestPushes, ..self.limits.clone() };
        let encore = Self::new(self.findings.start(), &limits, &Cancel::new(), &self.memory);
        encore.nodes.store(self.nodes.load(Ordering::Relaxed), Ordering::Relaxed);
        encore
    }

    pub fn aim(&self) -> Aim {
        self.limits.aim
    }

    /// A budget for the calling thread, which takes no turns.
    pub fn budget(&self) -> Budget<'_> {
        Budget::new(self, None)
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// Replays `pushes`, and keeps them if they are the best solution yet. If they are not
    /// replayed to the end it stops, so that a prover concludes nothing from having offered them.
    pub fn offer_pushes(&self, pushes: impl IntoIterator<Item = Push>) -> Result<(), Stop> {
        // On a huge board the walks between the pushes can take seconds to find.
        let is_late = || {
            let overtime = self.started.elapsed().saturating_sub(TIME_TO_REPLAY);
            self.cancel.is_cancelled() || self.limits.time.is_some_and(|most| overtime > most)
        };
        let in_time = (1..).zip(pushes).take_while(|(count, _)| count % 64 != 0 || !is_late());
        let solution = Solution::from_pushes(self.findings.start(), in_time.map(|(_, push)| push));
        debug_assert!(solution.is_some() || is_late(), "these pushes solve nothing");
        solution.map(|solution| self.offer(solution)).ok_or(Stop::Over)
    }

    /// Keeps `solution` if it is the best yet.
    pub fn offer(&self, solution: Solution) {
        if self.findings.offer(solution) {
            self.end_if_decided();
            self.turns.announce();
        }
    }

    /// Records that no solution has fewer pushes than `bound`.
    pub fn prove_at_least(&self, bound: Pushes) {
        self.findings.raise(bound);
        self.end_if_decided();
    }

    /// Records that no solution is shorter than the best one offered. If none was, there is none.
    pub fn prove_nothing_shorter(&self) {
        self.prove_at_least(Findings::ENDLESS);
    }

    fn end_if_decided(&self) {
        let enough = self.limits.aim == Aim::AnySolution && self.findings.best_pushes().is_some();
        if enough || self.findings.is_proven() {
            self.over.store(true, Ordering::Relaxed);
        }
    }

    pub fn is_over(&self) -> bool {
        self.over.load(Ordering::Relaxed)
            || self.cancel.is_cancelled()
            || self.limits.nodes.is_some_and(|most| self.nodes.load(Ordering::Relaxed) >= most)
            || self.limits.time.is_some_and(|most| self.started.elapsed() >= most)
    }

    pub fn report(&self) -> Report {
        Report {
            outcome: self.findings.outcome(),
            nodes: self.nodes.load(Ordering::Relaxed),
            elapsed: self.started.elapsed(),
        }
    }

    /// Runs `strategies` until all have ended. The calling thread only passes on the news.
    pub fn run(&self, strategies: Vec<Strategy>, on_progress: &mut dyn FnMut(&Report)) {
        let seats = self.turns.seat(strategies.iter().map(|strategy| strategy.share));
        thread::scope(|scope| {
            for (seat, strategy) in seats.into_iter().zip(strategies) {
                let thread = thread::Builder::new().name("solver".into()).stack_size(STACK_BYTES);
                let spawned = thread.spawn_scoped(scope, move || self.compete(seat, strategy));
                if spawned.is_err() {
                    self.turns.leave(seat);
                }
            }
            while self.turns.await_news(PROGRESS_INTERVAL) {
                on_progress(&self.report());
            }
        });
    }

    fn compete(&self, seat: Seat, strategy: Strategy) {
        let mut budget = Budget::new(self, Some(seat));
        if !self.is_over() {
            // A strategy that stops, for want of memory too, leaves the field to the others.
            let _ = (strategy.run)(&mut budget);
        }
    }
}
