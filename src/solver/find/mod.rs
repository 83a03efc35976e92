//! Finding some solution fast. Nothing here feeds a bound or an "unsolvable".

use super::problem::Problem;
use super::race::Strategy;

/// The strategies that look for a first solution.
pub fn strategies(_problem: Problem<'_>) -> Vec<Strategy<'_>> {
    Vec::new()
}
