//! How far a lone box is from each target, knowing which side of it the player is on.
//!
//! Other boxes can only be in the way, so these distances are lower bounds in any position. A
//! cell from which no target can be reached is dead.

use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, LoneBox, Maze, Place, Shift, Sides, State, Way};

/// Past these sizes a matching costs more than it saves, and the nearest target must do.
const MOST_TARGETS: usize = 400;
const MOST_ENTRIES: usize = 1 << 22;

/// Where the boxes must go.
#[derive(Clone, Copy)]
pub struct Targets<'a> {
    pub way: Way,
    pub cells: &'a CellSet,
    /// Where the player must end, if that is fixed.
    pub player: Option<Cell>,
}

impl<'a> Targets<'a> {
    pub fn goals(maze: &'a Maze) -> Self {
        Self { way: Way::Push, cells: maze.goals(), player: None }
    }

    /// Back to `start`, by pulls.
    pub fn start(start: &'a State) -> Self {
        Self { way: Way::Pull, cells: &start.boxes, player: Some(start.player) }
    }
}

pub struct Distances {
    way: Way,
    sides: Sides,
    targets: Vec<Cell>,
    nearest: Vec<u32>,
    live: CellSet,
    /// A row for each place and a column for each target; empty if that would be too large.
    table: Vec<u32>,
    _lease: Lease,
}

impl Distances {
    pub const FAR: u32 = LoneBox::FAR;

    /// The distances over `floor`, which is the maze's floor or a part of it.
    pub fn new(
        maze: &Maze,
        floor: &CellSet,
        targets: Targets,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut lease = meter.lease();
        lease.grow(maze.size() * 48)?;
        meter.work(maze.size() * 40)?;
        let lone = LoneBox::new(maze, floor, targets.way);
        let (sides, cells) = (&lone.sides, Vec::from_iter(targets.cells.iter()));
        let nearest = lone.distances_to(targets.cells.iter(), targets.player);
        let live = LoneBox::cells_in_range(maze, sides, &nearest);

        let entries = sides.size() * cells.len();
        let mut table = Vec::new();
        if (2..=MOST_TARGETS).contains(&cells.len())
            && entries <= MOST_ENTRIES.min(lease.limit() / 32)
            && lease.grow(entries * size_of::<u32>()).is_ok()
        {
            table.resize(entries, 0);
            for (column, &cell) in cells.iter().enumerate() {
                meter.work(sides.size() * 10)?;
                let entries = table[column..].iter_mut().step_by(cells.len());
                let distances = lone.distances_to([cell], targets.player);
                entries.zip(distances).for_each(|(entry, far)| *entry = far);
            }
        }
        let sides = lone.sides;
        Ok(Self { way: targets.way, sides, targets: cells, nearest, live, table, _lease: lease })
    }

    /// Distances that were worked out elsewhere. `table` has a row for each place and
    /// a column for each of the `targets`, and `lease` covers it.
    pub fn from_table(
        maze: &Maze,
        way: Way,
        sides: Sides,
        targets: Vec<Cell>,
        table: Vec<u32>,
        lease: Lease,
    ) -> Self {
        let least = |row: &[u32]| row.iter().copied().fold(Self::FAR, u32::min);
        let nearest: Vec<u32> = table.chunks(targets.len()).map(least).collect();
        let live = LoneBox::cells_in_range(maze, &sides, &nearest);
        Self { way, sides, targets, nearest, live, table, _lease: lease }
    }

    pub fn way(&self) -> Way {
        self.way
    }

    pub fn sides(&self) -> &Sides {
        &self.sides
    }

    /// The targets in the order of a row's columns.
    pub fn targets(&self) -> &[Cell] {
        &self.targets
    }

    /// The cells from which a box can reach some target, from some side.
    pub fn live(&self) -> &CellSet {
        &self.live
    }

    #[inline]
    pub fn nearest(&self, place: Place) -> u32 {
        self.nearest[place.index()]
    }

    /// The shifts that take each box to its nearest target; `None` if one reaches none.
    pub fn sum_of_nearest(&self, state: &State) -> Option<u32> {
        let nearest = |cell| self.nearest(self.sides.place(cell, state.player));
        let sum = state.boxes.iter().map(nearest).fold(0, u32::saturating_add);
        (sum < Self::FAR).then_some(sum)
    }

    pub fn has_rows(&self) -> bool {
        !self.table.is_empty()
    }

    /// The distance from `place` to each target. Only if [`Self::has_rows`].
    #[inline]
    pub fn row(&self, place: Place) -> &[u32] {
        &self.table[place.index() * self.targets.len()..][..self.targets.len()]
    }

    /// The places of the box before and after `shift`, a move in this table's way.
    #[inline]
    pub fn places(&self, shift: Shift) -> (Place, Place) {
        let side = self.way.side(shift.direction);
        (self.sides.beside(shift.from, side), self.sides.beside(shift.to, side))
    }
}
