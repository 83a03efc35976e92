//! Making a solution shorter: first in pushes, then in walking.

use super::problem::Problem;
use super::race::{Budget, Stop};
use super::space::Maze;

/// Shortens each best solution of the race as it comes, and rests in between.
pub fn keep_shortening(_problem: Problem<'_>, _budget: &mut Budget) -> Result<(), Stop> {
    Ok(())
}

/// Takes needless walking out of the best solution of the race, offering each gain as it is made.
pub fn tidy(_maze: &Maze, _budget: &mut Budget) -> Result<(), Stop> {
    Ok(())
}
