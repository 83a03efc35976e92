//! Packing order: which targets can still be filled once others are.
//!
//! Read backward, packing takes the boxes off their targets one by one, each by one macro move
//! to a cell where a box sets out. Taking one away only makes room, so any order will do and no
//! search is needed. It knows nothing of parking, so it advises a search and proves nothing.

use super::macro_moves::MoveGenerator;
use super::{CellSet, Maze, Shift, Way};
use crate::solver::meter::{Meter, Stop};

/// Boxes to be taken from `origins` to `targets`.
pub struct Packing<'a> {
    origins: &'a CellSet,
    targets: &'a CellSet,
    backward: MoveGenerator<'a>,
}

impl<'a> Packing<'a> {
    pub fn new(
        maze: &'a Maze,
        way: Way,
        origins: &'a CellSet,
        targets: &'a CellSet,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        Ok(Self { origins, targets, backward: MoveGenerator::new(maze, way.reversed(), meter)? })
    }

    /// The other targets that cannot be filled in any order once `placed` are. `allowed` is asked
    /// of the shifts that undo the packing.
    pub fn unfillable(
        &mut self,
        placed: &CellSet,
        allowed: impl Fn(Shift) -> bool,
        meter: &mut Meter,
    ) -> Result<CellSet, Stop> {
        let mut left = self.targets - placed;
        loop {
            let filled = &left | placed;
            let last =
                self.backward.able_to_reach((&filled, &left), self.origins, &allowed, meter)?;
            left -= &last;
            if last.is_empty() || left.is_empty() {
                return Ok(left);
            }
        }
    }
}

#[test]
fn a_box_in_a_blind_alley_closes_off_the_goals_behind_it() {
    use super::State;
    use crate::rules::{Square, drawn};
    use crate::solver::meter::Budget;

    let position = drawn(
        "###########
         #####     #
         #...  $$$ #
         #####   @ #
         ###########",
    );
    let (maze, budget) = (&Maze::new(position.board()), Budget::unlimited());
    let (start, meter) = (State::of(maze, &position).unwrap(), &mut Meter::new(&budget));
    let mut packing = Packing::new(maze, Way::Push, &start.boxes, maze.goals(), meter).unwrap();
    let alley =
        |columns: &[u16]| maze.set_of(columns.iter().map(|&it| maze.cell(Square::new(2, it))));
    for (placed, closed) in [(&[][..], &[][..]), (&[1], &[]), (&[2], &[1]), (&[1, 3], &[2])] {
        assert_eq!(packing.unfillable(&alley(placed), |_| true, meter), Ok(alley(closed)));
    }
}
