//! Strategies racing on one position, and whose turn it is.
//!
//! Each strategy is a plain blocking function on a thread of its own. It reports its work to a
//! [`Meter`], which is also where it waits while others have the cores. So no search needs to
//! be written as a resumable state machine, and one thread still means one core.

mod seat;
mod turns;

use std::sync::Arc;
use std::thread;
use std::time::Duration;

pub use seat::{Claim, Seat};
use turns::Turns;

use super::findings::Findings;
use super::limits::usable_stack;
use super::meter::{Meter, Stop};
use super::report::Report;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Runs `search` on each of the `entrants` until all have ended. The calling thread only passes
/// on the news.
pub fn run<T: Send>(
    entrants: Vec<(T, Claim)>,
    search: impl Fn(T, &Seat, &mut Meter) -> Result<(), Stop> + Sync,
    findings: &Findings,
    on_progress: &mut dyn FnMut(&Report),
) {
    let (budget, search) = (findings.budget(), &search);
    let shares = entrants.iter().map(|(_, claim)| claim.share);
    let turns = Arc::new(Turns::new(budget.limits().threads, shares));
    if findings.best_pushes().is_some() {
        turns.announce();
    }
    thread::scope(|scope| {
        for (ticket, (entrant, claim)) in turns.tickets().zip(entrants) {
            let seat = Seat::new(&turns, ticket, claim, findings);
            let compete = move || {
                seat.await_turn();
                let pace = |effort| seat.end_turn_if_due(effort);
                let mut meter = Meter::new(budget).within(claim.memory).paced_by(&pace);
                if !budget.is_over() {
                    // A strategy that stops, for want of memory too, leaves the field to the
                    // others.
                    let _ = search(entrant, &seat, &mut meter);
                }
            };
            let stack = usable_stack(claim.stack);
            let thread = thread::Builder::new().name("solver".into()).stack_size(stack);
            // The seat is dropped with `compete`, so the others go on.
            if thread.spawn_scoped(scope, compete).is_err() {
                budget.lack_thread();
            }
        }
        while turns.await_news(PROGRESS_INTERVAL) {
            on_progress(&findings.report());
        }
    });
}
