//! Iterative deepening on waste, learning from each failure which few boxes caused it.
//!
//! A solution's length is the matching bound plus its waste (see [`Prices`]). On a large level
//! most boxes have nothing to do with each other, and a best-first search drowns in the orders in
//! which they can move. This one finds that *these three* boxes must waste four pushes, wherever
//! the others are, and never looks into that again.

mod conflict;
mod ends;
mod exchange;
mod nogood;
mod nogoods;
mod ordering;
mod packing_plan;
mod refute;
mod restarts;
mod subproblem;
#[cfg(test)]
mod tests;
mod tie_breaks;
mod traps;
mod waste;

use std::cell::RefCell;

use super::certificate::{Certificate, Log};
use crate::solver::bounds::Prices;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use exchange::Exchange;
use nogoods::Nogoods;
use tie_breaks::TieBreaks;
use waste::Waste;

/// The effort after which every third variant leaves the ends to the others, and dives.
const BRIEF_ENDS: u64 = 100_000_000;

/// First bounds the waste at both ends of the level, then looks for a solution with no more.
/// Each `variant` breaks ties in its own way, and they share nogoods.
pub fn search_by_learning(
    variant: usize,
    problem: Problem,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Some(prices) = prices_to_share(problem, meter)? else { return Ok(()) };
    let exchange = Exchange::new(problem.shared_nogoods, findings.budget().memory());
    let nogoods = Nogoods::sharing(problem.maze, exchange, meter.lease());
    learn(problem, &mut Waste::new(problem.maze, &prices, findings), nogoods, variant, meter)
}

/// The prices of the latest shared nogoods, if they give as high a bound as new ones.
fn prices_to_share<'a>(
    problem: Problem<'a>,
    meter: &mut Meter,
) -> Result<Option<Prices<'a>>, Stop> {
    let Problem { distances, shared_nogoods, start, .. } = problem;
    match (Prices::new(distances, start, meter)?, shared_nogoods.prices()) {
        (Some(new), Some(earlier)) => new.or_keep(earlier, start, meter).map(Some),
        (new, _) => Ok(new),
    }
}

pub fn certify_by_learning(
    problem: Problem,
    certificate: &Certificate,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Some(prices) = &Prices::new(problem.distances, problem.start, meter)? else {
        return Ok(());
    };
    let mut waste = Waste::new(problem.maze, prices, findings);
    let log = RefCell::new(Log::new(meter.lease()));
    let nogoods = Nogoods::new(problem.maze, Some(&log), meter.lease());
    // Getting to the answer stops it too.
    let _ = learn(problem, &mut waste, nogoods, 0, meter);
    waste.certify(problem, certificate, log)
}

fn learn(
    problem: Problem,
    waste: &mut Waste,
    mut nogoods: Nogoods,
    variant: usize,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (ties, effort) =
        (TieBreaks::of(variant), if variant % 3 == 2 { BRIEF_ENDS } else { u64::MAX });
    meter.attempt(effort, |meter| ends::bound_waste(problem, waste, &mut nogoods, ties, meter))?;
    restarts::until_proven(problem, waste, &mut nogoods, ties, meter)
}
