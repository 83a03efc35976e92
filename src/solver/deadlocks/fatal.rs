//! The cheap test that every search puts to a shift.

use super::freeze::freezes;
use super::groups::DeadGroups;
use crate::solver::bounds::Distances;
use crate::solver::space::{CellSet, Maze, Shift, Way};

/// Whether `shift`, which landed on a live cell, has formed a dead group among `boxes`. Only pushes
/// freeze a box.
#[inline]
pub fn is_fatal(
    maze: &Maze,
    distances: &Distances,
    dead_groups: &DeadGroups,
    shift: Shift,
    boxes: &CellSet,
) -> bool {
    distances.way() == Way::Push && freezes(maze, distances.live(), boxes, shift.to)
        || dead_groups.completed_by(shift, boxes).is_some()
}
