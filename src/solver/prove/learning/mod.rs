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
mod waste;

use crate::solver::bounds::Prices;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use nogoods::Nogoods;
use waste::prove_waste;

/// First bounds the waste at both ends of the level, then looks for a solution with no more.
pub fn search_by_learning(
    problem: Problem,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Some(prices) = &Prices::new(problem.distances, problem.start, meter)? else {
        return Ok(());
    };
    prove_waste(prices, 0, findings);
    let mut nogoods = Nogoods::new(problem.maze, meter.lease());
    ends::bound_waste(problem, prices, &mut nogoods, findings, meter)?;
    restarts::until_proven(problem, prices, &mut nogoods, findings, meter)
}
