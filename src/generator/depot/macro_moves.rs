//! Macro moves: where one box can be taken while all the others stand still.

use crate::generator::room::{Placement, Room};
use crate::generator::squares::Squares;
use crate::rules::Direction;

#[derive(Clone, Copy)]
pub enum Way {
    Push,
    Pull,
}

/// Where a macro move leaves its box and the player, and what it takes.
#[derive(Clone, Copy)]
pub struct MacroMove {
    pub square: Squares,
    pub region: Squares,
    pub pushes: u32,
}

/// It keeps its memory from one search to the next.
#[derive(Default)]
pub struct MacroMoves {
    ends: Vec<MacroMove>,
    /// The positions examined so far.
    pub work: usize,
}

impl MacroMoves {
    /// The shortest macro move of the box on `square` that `is_wanted`. The box keeps to `track`.
    pub fn find(
        &mut self,
        room: &Room,
        Placement { boxes, region }: Placement,
        square: Squares,
        (way, track): (Way, Squares),
        mut is_wanted: impl FnMut(&MacroMove) -> bool,
    ) -> Option<MacroMove> {
        let (grid, free) = (room.grid, room.floor - (boxes - square));
        // For each direction, the squares from which the box has been moved that way.
        let mut tried = [Squares::NONE; 4];
        self.ends.clear();
        self.ends.push(MacroMove { square, region, pushes: 0 });
        let mut next = 0;
        while let Some(&end) = self.ends.get(next) {
            next += 1;
            self.work += 1;
            if is_wanted(&end) {
                return Some(end);
            }
            for direction in Direction::ALL {
                let square = grid.shift(end.square, direction) & free & track;
                let (before, after) = match way {
                    Way::Push => (grid.shift(end.square, direction.opposite()), end.square),
                    Way::Pull => (square, grid.shift(square, direction) & free),
                };
                let tried = &mut tried[direction as usize];
                let is_possible =
                    !square.is_empty() && !after.is_empty() && before.meets(end.region);
                if is_possible && !tried.meets(end.square) {
                    *tried = *tried | end.square;
                    let region = grid.flood(after, free - square);
                    self.ends.push(MacroMove { square, region, pushes: end.pushes + 1 });
                }
            }
        }
        None
    }
}
