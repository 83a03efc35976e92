//! Which boxes bar which: with a wall in the one's place, the other could reach no target.

use crate::solver::find::course::Course;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet};

/// On a larger maze the table takes too long to make.
const MOST_CELLS: usize = 1500;

pub struct Hotspots {
    /// For each cell, the cells that it bars or is barred by. Empty on a large maze.
    bars: Vec<CellSet>,
    _lease: Lease,
}

impl Hotspots {
    pub fn new(course: Course, meter: &mut Meter) -> Result<Self, Stop> {
        let Course { maze, targets, live, .. } = course;
        let (mut bars, mut lease) = (Vec::new(), meter.lease());
        if maze.size() <= MOST_CELLS {
            lease.grow(maze.size() * (size_of::<CellSet>() + maze.size() / 8))?;
            bars.resize(maze.size(), maze.empty_set());
            for cell in (live - targets.cells).iter() {
                let wall = maze.set_of([cell]);
                let unhindered = course.feeders(targets.cells, &wall, None, meter)?;
                for barred in (&(live - &unhindered) - &wall).iter() {
                    bars[cell.index()].insert(barred);
                    bars[barred.index()].insert(cell);
                }
            }
        }
        Ok(Self { bars, _lease: lease })
    }

    /// How many of `boxes` a box on `cell` bars or is barred by.
    #[inline]
    pub fn at(&self, cell: Cell, boxes: &CellSet) -> u32 {
        self.bars.get(cell.index()).map_or(0, |bars| bars.count_shared(boxes) as u32)
    }

    /// The pairs among `boxes`.
    pub fn among(&self, boxes: &CellSet) -> u32 {
        boxes.iter().map(|cell| self.at(cell, boxes)).sum::<u32>() / 2
    }
}
