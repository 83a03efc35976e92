//! Which targets must be filled before which: a plan that leaves open all the orders that it can.

use super::course::{Course, range};
use super::knob;
use crate::rules::Direction;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Cell, CellSet};

pub struct Precedence {
    /// For each cell, the targets that a box there would close off, and itself.
    needs: Vec<CellSet>,
    /// Targets that others need.
    needed: CellSet,
    targets: CellSet,
}

impl Precedence {
    pub fn new(course: Course, budget: &mut Budget) -> Result<Self, Stop> {
        let (maze, targets) = (course.maze, course.targets.cells);
        let mut needs = vec![maze.empty_set(); maze.size()];
        let mut needed = maze.empty_set();
        if knob!("PLAIN", 0) == 0 {
            let anyway = unfillable(course, None, budget)?;
            for target in (targets - &anyway).iter() {
                let mut closed = &unfillable(course, Some(target), budget)? - &anyway;
                closed.remove(target);
                needed |= &closed;
                needs[target.index()] = closed;
            }
        }
        Ok(Self { needs, needed, targets: targets.clone() })
    }

    /// How many of `boxes` are on targets, and close off no empty one.
    pub fn packed(&self, boxes: &CellSet) -> usize {
        (boxes & &self.targets).iter().filter(|cell| self.needs[cell.index()].is_subset(boxes)).count()
    }

    /// The same, with a box on `cell` added to `others`, of which `packed` are.
    #[inline]
    pub fn packed_with(&self, others: &CellSet, packed: usize, cell: Cell) -> usize {
        if !self.targets.contains(cell) {
            packed
        } else if !self.needs[cell.index()].is_subset(others) {
            packed
        } else if self.needed.contains(cell) {
            let mut boxes = others.clone();
            boxes.insert(cell);
            self.packed(&boxes)
        } else {
            packed + 1
        }
    }
}

/// The targets that stay filled when, again and again, each that could be the last is emptied.
fn unfillable(course: Course, fixed: Option<Cell>, budget: &mut Budget) -> Result<CellSet, Stop> {
    let Course { maze, way, .. } = course;
    let mut filled = course.targets.cells.clone();
    loop {
        let supplied = range(maze, way, &filled, &(course.origins - &filled), None, budget)?;
        let enters = |target: Cell, direction: Direction| {
            let from = maze.next(target, direction.opposite());
            let room = match way { crate::solver::space::Way::Push => maze.next(from, direction.opposite()), _ => maze.next(target, direction) };
            supplied.contains(from) && room != Cell::WALL && !filled.contains(room)
        };
        let last = filled.iter().filter(|&it| Some(it) != fixed && Direction::ALL.into_iter().any(|direction| enters(it, direction)));
        let last = maze.set_of(last);
        if last.is_empty() {
            return Ok(filled);
        }
        filled -= &last;
    }
}
