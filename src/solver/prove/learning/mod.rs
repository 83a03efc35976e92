//! Iterative deepening on waste, learning from each failure which few boxes caused it.
//!
//! A solution's length is the matching bound plus its waste (see [`Prices`]). On a large level
//! most boxes have nothing to do with each other, and a best-first search drowns in the orders in
//! which they can move. This one finds that *these three* boxes must waste four pushes, wherever
//! the others are, and never looks into that again.

mod case;
mod dive;
mod ends;
mod guide;
mod lessons;
mod outing;
mod refute;
mod task;

use crate::rules::Pushes;
use crate::solver::bounds::Prices;
use crate::solver::problem::Problem;
use crate::solver::race::{Budget, Stop};
use lessons::{Lesson, Lessons};

/// First bounds the waste at both ends of the level, then looks for a solution with no more.
pub fn search_by_learning(problem: Problem, budget: &mut Budget) -> Result<(), Stop> {
    let Some(prices) = &Prices::new(problem.distances, problem.start, budget)? else {
        return Ok(());
    };
    prove_waste(prices, 0, budget);
    let mut lessons = Lessons::new(problem.maze, budget.lease());
    ends::bound_waste(problem, prices, &mut lessons, budget)?;
    dive::until_proven(problem, prices, &mut lessons, budget)
}

/// Records that every solution wastes at least `waste`.
fn prove_waste(prices: &Prices, waste: u32, budget: &mut Budget) {
    if waste >= Lesson::DEAD {
        budget.race().prove_nothing_shorter();
    } else {
        budget.prove_at_least(Pushes(prices.base() + waste));
    }
}
