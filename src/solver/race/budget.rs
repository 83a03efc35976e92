//! One strategy's meter: it counts work, enforces the limits and gives up the core in turn.

use std::sync::atomic::Ordering;

use super::turns::Seat;
use super::{Lease, Race};
use crate::rules::Pushes;

/// Effort between two looks at the clock and the other limits.
const CHECK_INTERVAL: u64 = 100_000;
/// Turns start short, so that an easy level is not kept waiting, and grow to spare the caches.
const TURN_EFFORT: (u64, u64) = (500_000, 25_000_000);
/// How many times over a prover is charged for its effort when it should give way.
const TOLL: u64 = 8;
/// The effort that a prover has in full even if there is no solution yet.
const GRACE: u64 = 50_000_000;

/// Why work ended before its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The race is decided, cancelled, or out of time or nodes.
    Over,
    /// The memory limit leaves no room.
    Memory,
    /// The effort granted by [`Budget::attempt`] is used up.
    Allowance,
}

/// Counts work in nodes and in *effort*: a rough guess at nanoseconds that, unlike the clock,
/// is the same in every run. Turns go by effort, so a busy machine only slows a search down.
pub struct Budget<'race> {
    race: &'race Race,
    seat: Option<Seat>,
    effort: u64,
    next_check: u64,
    allowance_ends: u64,
    unreported_nodes: u64,
    nodes_before_check: u64,
    turn_began: u64,
    head_start: u64,
    /// The best bound that this strategy has proven itself, if it proves any.
    own_bound: Option<Pushes>,
}

impl<'race> Budget<'race> {
    /// With a seat, this waits for its first turn.
    pub(super) fn new(race: &'race Race, seat: Option<Seat>) -> Self {
        if let Some(seat) = seat {
            race.turns.await_turn(seat);
        }
        Self {
            race,
            seat,
            effort: 0,
            next_check: 0,
            allowance_ends: u64::MAX,
            unreported_nodes: 0,
            nodes_before_check: 0,
            turn_began: 0,
            head_start: 0,
            own_bound: None,
        }
    }

    pub fn race(&self) -> &'race Race {
        self.race
    }

    /// An empty claim on the memory limit.
    pub fn lease(&self) -> Lease {
        self.race.memory.lease()
    }

    /// All the effort spent so far.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// Counts one position that is about to be examined at about this `effort`.
    #[inline]
    pub fn node(&mut self, effort: usize) -> Result<(), Stop> {
        if self.unreported_nodes >= self.nodes_before_check {
            self.check()?;
        }
        self.work(effort)?;
        self.unreported_nodes += 1;
        Ok(())
    }

    /// Counts work that examines no position. No loop may run for a millisecond without it.
    #[inline]
    pub fn work(&mut self, effort: usize) -> Result<(), Stop> {
        self.effort += effort as u64;
        if self.effort >= self.next_check { self.check() } else { Ok(()) }
    }

    /// Runs `task` with at most `effort`; `None` if that was not enough.
    pub fn attempt<T>(
        &mut self,
        effort: u64,
        task: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let outer = self.allowance_ends;
        self.allowance_ends = outer.min(self.effort.saturating_add(effort));
        self.next_check = self.next_check.min(self.allowance_ends);
        let result = task(self);
        self.allowance_ends = outer;
        match result {
            Err(Stop::Allowance) if self.effort < outer => Ok(None),
            result => result.map(Some),
        }
    }

    /// Tells the race of a bound. This marks the strategy as a prover.
    pub fn prove_at_least(&mut self, bound: Pushes) {
        self.own_bound = self.own_bound.max(Some(bound));
        self.race.prove_at_least(bound);
    }

    /// Lets this strategy, if it is the first of the race, keep a core for its first `effort`.
    pub fn take_head_start(&mut self, effort: u64) {
        self.head_start = effort;
    }

    /// Changes this strategy's claim on the cores.
    pub fn set_share(&self, share: u32) {
        if let Some(seat) = self.seat {
            self.race.turns.set_share(seat, share);
        }
    }

    /// Uses no core until `ready`, which is asked again after each better solution. It stops if
    /// no strategy is left that could find one.
    pub fn rest_until(&mut self, ready: impl Fn() -> bool) -> Result<(), Stop> {
        self.check()?;
        loop {
            // Read first, so that a solution that comes while `ready` runs is not slept through.
            let news = self.race.turns.news();
            if ready() {
                self.turn_began = self.effort;
                return Ok(());
            }
            if !self.seat.is_some_and(|seat| self.race.turns.rest(seat, news)) {
                return Err(Stop::Over);
            }
        }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        self.report_nodes();
        self.next_check = 0;
        if self.effort >= self.allowance_ends {
            return Err(Stop::Allowance);
        }
        if let Some(seat) = self.seat {
            self.end_turn_if_due(seat);
        }
        if self.race.is_over() {
            return Err(Stop::Over);
        }
        let counted = self.race.nodes.load(Ordering::Relaxed);
        self.nodes_before_check =
            self.race.limits.nodes.unwrap_or(u64::MAX).saturating_sub(counted);
        self.next_check = self.allowance_ends.min(self.effort + CHECK_INTERVAL);
        Ok(())
    }

    fn end_turn_if_due(&mut self, seat: Seat) {
        let spent = self.effort - self.turn_began;
        if spent >= (self.turn_began / 4).clamp(TURN_EFFORT.0, TURN_EFFORT.1) {
            self.race.turns.pass(seat, self.charge_for(spent));
            self.turn_began = self.effort;
        }
    }

    fn charge_for(&self, spent: u64) -> u64 {
        if self.effort < self.head_start {
            0
        } else if self.should_give_way() {
            spent * TOLL
        } else {
            spent
        }
    }

    /// A prover gives way to one whose bound is higher, and to the finders until one succeeds.
    fn should_give_way(&self) -> bool {
        let findings = self.race.findings();
        self.own_bound.is_some_and(|own| {
            own.0 + 1 < findings.lower_bound().0
                || findings.best_pushes().is_none() && self.effort > GRACE
        })
    }

    fn report_nodes(&mut self) {
        self.race.nodes.fetch_add(std::mem::take(&mut self.unreported_nodes), Ordering::Relaxed);
        self.nodes_before_check = 0;
    }
}

impl Drop for Budget<'_> {
    fn drop(&mut self) {
        self.report_nodes();
        if std::thread::panicking() {
            self.race.over.store(true, Ordering::Relaxed);
        }
        if let Some(seat) = self.seat {
            self.race.turns.leave(seat);
        }
    }
}
