//! Clears a depot as a player would: takes home every box that can go, and parks one when stuck.
//!
//! It is many times faster than the solver, and proves nothing but that there is a solution. What
//! it had to do is the measure of a depot.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::layout::Layout;
use crate::generator::grid::Squares;
use crate::generator::room::{Placement, Room};
use crate::rules::{Direction, Handling};

/// A depot that takes more tries at parking is given up.
const MOST_TRIES: usize = 150;

/// What a solution has taken so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clearing {
    pub pushes: u32,
    /// Pushes that took no box home.
    pub parking: u32,
    /// Times that no box could go home until one was parked.
    pub knots: u32,
}

#[derive(Clone, Copy)]
struct Progress {
    placement: Placement,
    /// The boxes that are not home.
    loose: Squares,
    so_far: Clearing,
}

/// An order in which the goals can be filled, found by pulling the boxes out of the goal room;
/// `None` if some stay. The goal that is filled last comes first.
pub fn unpacking_order(layout: &Layout, macro_moves: &mut MacroMoves) -> Option<Vec<Squares>> {
    let room = &layout.room;
    let yard = layout.yard();
    let mut boxes = room.goals;
    let mut order = Vec::new();
    let outside = yard - room.grid.beside(layout.goal_room);
    while !boxes.is_empty() {
        let placement = room.place(boxes, outside.first());
        let comes_out = |&goal: &Squares| {
            let handling = (Handling::Pull, room.floor);
            macro_moves
                .find(room, placement, goal, handling, |end| end.square.meets(outside))
                .is_some()
        };
        let goal = boxes.iter().find(comes_out)?;
        boxes = boxes - goal;
        order.push(goal);
    }
    Some(order)
}

/// Searches best first: the fewest loose boxes, then the least parking.
pub fn clear(layout: &Layout, start: Placement, macro_moves: &mut MacroMoves) -> Option<Clearing> {
    let room = &layout.room;
    let order = unpacking_order(layout, macro_moves)?;
    let mut mover = Mover { room, live: room.live(), order, macro_moves };
    let first = Progress { placement: start, loose: start.boxes, so_far: Clearing::default() };
    let mut stages = vec![mover.deliver_all(first)];
    let mut waiting = BinaryHeap::from([Reverse((0, 0, 0))]);
    let mut seen = FxHashSet::default();
    while let Some(Reverse((_, _, index))) = waiting.pop() {
        let Progress { placement, loose, so_far } = stages[index];
        if loose.is_empty() {
            return Some(so_far);
        }
        for push in room.pushes(placement) {
            let boxes = push.applied_to(placement.boxes);
            if !push.from.meets(loose) || !mover.can_park(push.to, boxes) {
                continue;
            }
            let placement = room.place(boxes, push.from);
            if !seen.insert((boxes, placement.region)) {
                continue;
            }
            let so_far =
                Clearing { pushes: so_far.pushes + 1, parking: so_far.parking + 1, ..so_far };
            let mut next =
                mover.deliver_all(Progress { placement, loose: push.applied_to(loose), so_far });
            next.so_far.knots += u32::from(next.loose.count() < loose.count());
            waiting.push(Reverse((next.loose.count(), so_far.parking, stages.len())));
            stages.push(next);
        }
        if stages.len() > MOST_TRIES {
            break;
        }
    }
    None
}

struct Mover<'a> {
    room: &'a Room,
    live: Squares,
    order: Vec<Squares>,
    macro_moves: &'a mut MacroMoves,
}

impl Mover<'_> {
    /// Whether the box on `square`, one of `boxes`, is not plainly lost there.
    fn can_park(&self, square: Squares, boxes: Squares) -> bool {
        let Room { grid, floor, goals } = *self.room;
        let jams = grid.blocks(grid.halo(square) - (floor - boxes));
        square.meets(goals) || (square.meets(self.live) && jams.is_empty())
    }

    fn deliver_all(&mut self, mut stage: Progress) -> Progress {
        while let Some(next) = self.deliver(stage) {
            stage = next;
        }
        stage
    }

    /// Takes any one box to the goal whose turn it is.
    fn deliver(&mut self, Progress { placement, loose, so_far }: Progress) -> Option<Progress> {
        let goal = self.order[loose.count().checked_sub(1)? as usize];
        (loose & self.room.grid.beside(placement.region)).iter().find_map(|square| {
            let handling = (Handling::Push, self.live);
            let end = self
                .macro_moves
                .find(self.room, placement, square, handling, |end| end.square == goal)?;
            Some(Progress {
                placement: Placement {
                    boxes: (placement.boxes - square) | goal,
                    region: end.region,
                },
                loose: loose - square,
                so_far: Clearing { pushes: so_far.pushes + end.pushes, ..so_far },
            })
        })
    }
}

/// Where a macro move leaves its box and the player, and what it takes.
#[derive(Clone, Copy)]
pub struct MacroMove {
    pub square: Squares,
    pub region: Squares,
    pub pushes: u32,
}

/// Finds where one box can be taken while all the others stand still.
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
        (handling, track): (Handling, Squares),
        mut is_wanted: impl FnMut(&MacroMove) -> bool,
    ) -> Option<MacroMove> {
        let grid = room.grid;
        let free = room.floor - (boxes - square);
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
                let (before, after) = match handling {
                    Handling::Push => (grid.shift(end.square, direction.opposite()), end.square),
                    Handling::Pull => (square, grid.shift(square, direction) & free),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Square, drawn};

    /// The goal room is the first three columns.
    fn cleared(picture: &str) -> Option<Clearing> {
        let (room, start) = Room::of(&drawn(picture)).unwrap();
        let goal_room = room.grid.rectangle(Square::new(0, 0), 3, 3) & room.floor;
        clear(&Layout { room, goal_room }, start, &mut MacroMoves::default())
    }

    #[test]
    fn boxes_that_can_go_home_one_by_one_make_no_knot() {
        let level = "####-----
                     ..---$-$@
                     ####-----";
        assert_eq!(cleared(level), Some(Clearing { pushes: 11, parking: 0, knots: 0 }));
    }

    #[test]
    fn a_box_that_must_be_parked_is_a_knot() {
        let level = "#####----
                     #####----
                     ..---$$-@
                     #####----";
        let clearing = cleared(level).unwrap();
        assert_eq!((clearing.parking, clearing.knots), (1, 1));
    }

    #[test]
    fn a_depot_with_no_solution_is_not_cleared() {
        assert_eq!(cleared("..---$$@\n-\n-"), None);
    }
}
