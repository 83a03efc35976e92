//! What tells a search that it is getting on. A guide may be wrong: it orders, and prunes nothing.

mod hotspots;
mod plan;
mod planner;
mod precedence;
#[cfg(test)]
mod tests;

pub use hotspots::Hotspots;
pub use plan::Plan;
pub use planner::Supply;
pub use precedence::Precedence;

use super::fess::Progress;
use super::hauls::Haul;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{CellSet, State};

/// Measures a position, and then cheaply each position that is one haul from it.
pub trait Guide {
    /// Turns to `state`.
    fn assess(&mut self, state: &State, budget: &mut Budget) -> Result<Progress, Stop>;

    /// The progress after each haul of the one box of that state that is not among `others`.
    fn after_hauls(&self, others: &CellSet) -> impl Fn(Haul) -> Progress;

    /// A guess at the most effort that measuring one haul takes.
    fn haul_effort(&self) -> usize;
}
