//! Where one box can be taken while all the others stand still.

use crate::generator::room::{Placement, Room};
use crate::generator::squares::Squares;
use crate::rules::Direction;

#[derive(Clone, Copy)]
pub enum Way {
    Push,
    Pull,
}

/// A place that the box has been taken to.
#[derive(Clone, Copy)]
pub struct Stop {
    pub square: Squares,
    pub region: Squares,
    pub pushes: u32,
}

/// It keeps its memory from one search to the next.
#[derive(Default)]
pub struct Hauler {
    stops: Vec<Stop>,
    /// The positions examined so far.
    pub work: usize,
}

impl Hauler {
    /// The nearest stop of the box on `square` that `is_wanted`. The box keeps to `track`.
    pub fn haul(
        &mut self,
        room: &Room,
        Placement { boxes, region }: Placement,
        square: Squares,
        (way, track): (Way, Squares),
        mut is_wanted: impl FnMut(&Stop) -> bool,
    ) -> Option<Stop> {
        let (grid, free) = (room.grid, room.floor - (boxes - square));
        // For each direction, the squares from which the box has been moved that way.
        let mut tried = [Squares::NONE; 4];
        self.stops.clear();
        self.stops.push(Stop { square, region, pushes: 0 });
        let mut next = 0;
        while let Some(&stop) = self.stops.get(next) {
            next += 1;
            self.work += 1;
            if is_wanted(&stop) {
                return Some(stop);
            }
            for direction in Direction::ALL {
                let square = grid.shift(stop.square, direction) & free & track;
                let (before, after) = match way {
                    Way::Push => (grid.shift(stop.square, direction.opposite()), stop.square),
                    Way::Pull => (square, grid.shift(square, direction) & free),
                };
                let tried = &mut tried[direction as usize];
                let is_possible =
                    !square.is_empty() && !after.is_empty() && before.meets(stop.region);
                if is_possible && !tried.meets(stop.square) {
                    *tried = *tried | stop.square;
                    let region = grid.flood(after, free - square);
                    self.stops.push(Stop { square, region, pushes: stop.pushes + 1 });
                }
            }
        }
        None
    }
}
