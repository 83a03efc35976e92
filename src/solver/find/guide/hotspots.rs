//! Which boxes bar which: with a wall in the one's place, the other could reach no target.

use crate::solver::find::course::Course;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet};

/// On a larger maze the table takes too long to make.
const MOST_CELLS: usize = 1500;

pub struct Hotspots {
    /// For each cell, the cells that it bars or is barred by. Empty on a large maze.
    rivals: Vec<CellSet>,
    _lease: Lease,
}

impl Hotspots {
    pub fn new(course: Course, meter: &mut Meter) -> Result<Self, Stop> {
        let Course { maze, targets, live, .. } = course;
        let (mut rivals, mut lease) = (Vec::new(), meter.lease());
        if maze.size() <= MOST_CELLS {
            lease.grow(maze.size() * (size_of::<CellSet>() + maze.size() / 8))?;
            rivals.resize(maze.size(), maze.empty_set());
            for cell in (live - targets.cells).iter() {
                let wall = maze.set_of([cell]);
                let unhindered = course.feeders(targets.cells, &wall, None, meter)?;
                for barred in (&(live - &unhindered) - &wall).iter() {
                    rivals[cell.index()].insert(barred);
                    rivals[barred.index()].insert(cell);
                }
            }
        }
        Ok(Self { rivals, _lease: lease })
    }

    /// How many of `boxes` a box on `cell` bars or is barred by.
    #[inline]
    pub fn at(&self, cell: Cell, boxes: &CellSet) -> u32 {
        self.rivals.get(cell.index()).map_or(0, |rivals| rivals.count_shared(boxes) as u32)
    }

    /// The pairs among `boxes`.
    pub fn among(&self, boxes: &CellSet) -> u32 {
        boxes.iter().map(|cell| self.at(cell, boxes)).sum::<u32>() / 2
    }
}
