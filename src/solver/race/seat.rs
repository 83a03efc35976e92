//! One strategy's place in a race: when its turns end, and what it is charged for them.

use std::cell::Cell;
use std::sync::Arc;

use super::turns::{Ticket, Turns};
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Portion, Stop};

/// Turns start short, so that an easy level is not kept waiting, and grow to spare the caches.
/// They go by effort, so a busy machine only slows a search down.
const TURN_EFFORT: (u64, u64) = (500_000, 25_000_000);

/// What a strategy may take beside the others.
#[derive(Clone, Copy)]
pub struct Claim {
    /// The cores' effort is divided in proportion to the shares.
    pub share: u32,
    /// While the strategy is behind or stuck, its share is divided by up to this.
    pub gives_way_by: u32,
    /// While no solution is known, a prover's share is divided by this.
    pub waits_by: u32,
    /// The effort that a prover has in full even if there is no solution yet.
    pub grace: u64,
    /// The first strategy of a race keeps a core for this effort.
    pub head_start: u64,
    /// On many cores it runs in as many variants as this percentage of them.
    pub spread: usize,
    /// What each of its tables may take.
    pub memory: Portion,
    /// The bytes of its thread's stack. All count against a limit on address space, used or not.
    pub stack: usize,
}

/// Dropping it leaves the race.
pub struct Seat {
    turns: Arc<Turns>,
    ticket: Ticket,
    claim: Claim,
    findings: Findings,
    turn_began: Cell<u64>,
}

impl Seat {
    pub(super) fn new(
        turns: &Arc<Turns>,
        ticket: Ticket,
        claim: Claim,
        findings: &Findings,
    ) -> Self {
        let listener = Arc::clone(turns);
        let findings = findings.share(move || listener.announce());
        Self { turns: Arc::clone(turns), ticket, claim, findings, turn_began: Cell::new(0) }
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// From now on the strategy takes `part` in `whole` of its share, as far as its claim allows.
    pub fn take_part_of_share(&self, part: u64, whole: u64) {
        let Claim { share, gives_way_by, .. } = self.claim;
        let reduced = (u64::from(share) * part / whole) as u32;
        self.turns.set_share(self.ticket, reduced.max(share / gives_way_by));
    }

    /// Uses no core until `ready`, which is asked again after each better solution. It stops if
    /// no strategy is left that could find one.
    pub fn rest_until(&self, ready: impl Fn() -> bool, meter: &mut Meter) -> Result<(), Stop> {
        meter.check()?;
        loop {
            // Read first, so that a solution that comes while `ready` runs is not slept through.
            let news = self.turns.news();
            if ready() {
                self.turn_began.set(meter.effort());
                return Ok(());
            }
            if !self.turns.rest(self.ticket, news) {
                return Err(Stop::Over);
            }
        }
    }

    pub(super) fn await_turn(&self) {
        self.turns.await_turn(self.ticket);
    }

    /// `effort` is all that the strategy has spent.
    pub(super) fn end_turn_if_due(&self, effort: u64) {
        let began = self.turn_began.get();
        if effort - began >= (began / 4).clamp(TURN_EFFORT.0, TURN_EFFORT.1) {
            self.turns.pass(self.ticket, (effort - began) * self.rate(effort));
            self.turn_began.set(effort);
        }
    }

    /// How many times over the strategy is charged for its effort. A prover gives way to one
    /// whose bound is higher, and to the finders until one succeeds.
    fn rate(&self, effort: u64) -> u64 {
        let Self { findings, claim, .. } = self;
        match findings.own_bound() {
            _ if effort < claim.head_start => 0,
            Some(own) if own.0.saturating_add(1) < findings.lower_bound().0 => {
                claim.gives_way_by.into()
            }
            Some(_) if findings.best_pushes().is_none() && effort > claim.grace => {
                claim.waits_by.into()
            }
            _ => 1,
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.turns.leave(self.ticket);
    }
}
