//! Iterative deepening on waste, learning from each failure which few boxes caused it.
//!
//! A solution's length is the matching bound plus its waste (see [`Prices`]). On a large level
//! most boxes have nothing to do with each other, and a best-first search drowns in the orders in
//! which they can move. This one finds that *these three* boxes must waste four pushes, wherever
//! the others are, and never looks into that again.

mod conflict;
mod ends;
mod nogood;
mod nogoods;
mod ordering;
mod refute;
mod restarts;
mod subproblem;
#[cfg(test)]
mod tests;
mod traps;
mod waste;

use std::cell::RefCell;

use super::certificate::{Certificate, Log};
use crate::solver::bounds::Prices;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use nogoods::Nogoods;
pub use refute::DEEP_STACK;
use waste::Waste;

/// First bounds the waste at both ends of the level, then looks for a solution with no more.
pub fn search_by_learning(
    problem: Problem,
    certificate: Option<&Certificate>,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Some(prices) = &Prices::new(problem.distances, problem.start, meter)? else {
        return Ok(());
    };
    let waste = &mut Waste::new(problem.maze, prices, findings);
    let log = RefCell::new(Log::new(meter.lease()));
    let mut nogoods = Nogoods::new(problem.maze, certificate.and(Some(&log)), meter.lease());
    let ending = ends::bound_waste(problem, waste, &mut nogoods, meter)
        .and_then(|()| restarts::until_proven(problem, waste, &mut nogoods, meter));
    drop(nogoods);
    // Getting to the answer stops it too.
    certificate.map_or(ending, |certificate| waste.certify(problem, certificate, log))
}
