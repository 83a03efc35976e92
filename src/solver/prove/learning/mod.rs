//! Iterative deepening on waste, learning from each failure which few boxes caused it.
//!
//! A solution's length is the matching bound plus its waste (see [`Prices`]). On a large level
//! most boxes have nothing to do with each other, and a best-first search drowns in the orders in
//! which they can move. This one finds that *these three* boxes must waste four pushes, wherever
//! the others are, and never looks into that again.

mod conflict;
mod ends;
mod nogoods;
mod ordering;
mod refute;
mod restarts;
mod subproblem;
mod traps;
mod waste;

use std::cell::RefCell;

use super::certificate::{Certificate, Log};
use crate::solver::bounds::Prices;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use nogoods::Nogoods;
use waste::Waste;

/// First bounds the waste at both ends of the level, then looks for a solution with no more.
pub fn search_by_learning(
    problem: Problem,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Some(prices) = &Prices::new(problem.distances, problem.start, meter)? else {
        return Ok(());
    };
    learn(problem, &mut Waste::new(problem.maze, prices, findings), None, meter)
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
    // Getting to the answer stops it too.
    let _ = learn(problem, &mut waste, Some(&log), meter);
    waste.certify(problem, certificate, log)
}

fn learn(
    problem: Problem,
    waste: &mut Waste,
    log: Option<&RefCell<Log>>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut nogoods = Nogoods::new(problem.maze, log, meter.lease());
    ends::bound_waste(problem, waste, &mut nogoods, meter)?;
    restarts::until_proven(problem, waste, &mut nogoods, meter)
}
