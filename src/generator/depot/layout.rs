//! Draws the building: a goal room, other rooms, and the doors and corridors between them.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::generator::canvas::Canvas;
use crate::generator::evolve::{any_of, any_rectangle, one_of};
use crate::generator::grid::{Grid, Squares};
use crate::generator::room::Room;
use crate::rules::{Direction, Square};

/// Widths and heights. Rooms are tried in this order, so that small ones fill what large ones leave.
const ROOMS: [&[(u16, u16)]; 2] =
    [&[(4, 3), (3, 4), (5, 3), (4, 4), (3, 3), (3, 5)], &[(3, 3), (3, 2), (2, 3), (4, 2), (2, 2)]];
const TRIES_TO_FIT: usize = 25;
const LONGEST_CORRIDOR: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub room: Room,
    /// The floor of the goal room, without its doors.
    pub goal_room: Squares,
}

impl Layout {
    /// A building whose goals are a block of this width and height; `None` if it falls apart.
    pub fn draw(canvas: Canvas, block: (u16, u16), random: &mut ChaCha8Rng) -> Option<Self> {
        let grid = canvas.grid;
        let (goal_room, goals) = draw_goal_room(canvas, block, random);
        let mut floor = goal_room;
        for sizes in ROOMS {
            for _ in 0..TRIES_TO_FIT {
                let room = any_rectangle(canvas, one_of(sizes, random), random);
                if !grid.halo(room).meets(floor) {
                    floor = floor | room;
                }
            }
        }
        let mut loops = random.random_range(1..=3);
        for _ in 0..200 {
            let Some((corridor, ends)) = corridor(grid, floor, goals, random) else { continue };
            let closes_a_loop = (ends - grid.flood(ends.first(), floor)).is_empty();
            let doors = (grid.beside(goal_room) & (floor | corridor)) - goal_room;
            if doors.count() <= 2 && (!closes_a_loop || loops > 0) {
                loops -= i32::from(closes_a_loop);
                floor = floor | corridor;
            }
        }
        grid.is_joined(floor).then_some(Self { room: Room { grid, floor, goals }, goal_room })
    }

    /// The floor outside the goal room.
    pub fn yard(&self) -> Squares {
        self.room.floor - self.goal_room
    }
}

/// A room at the left or right edge, and its goals, which stand against that edge.
fn draw_goal_room(
    canvas: Canvas,
    (columns, rows): (u16, u16),
    random: &mut ChaCha8Rng,
) -> (Squares, Squares) {
    let (apron, aisle) = one_of(&[(1, 0), (2, 0), (1, 1), (1, 1)], random);
    let (width, height) = (columns + apron, rows + aisle);
    let top = random.random_range(0..=canvas.height - height);
    let first_row = top + random.random_range(0..=aisle);
    let (left, first_column) =
        one_of(&[(0, 0), (canvas.width - width, canvas.width - columns)], random);
    (
        canvas.grid.rectangle(Square::new(top, left), width, height),
        canvas.grid.rectangle(Square::new(first_row, first_column), columns, rows),
    )
}

/// A straight way through the wall from floor to floor that grazes no other and starts at no
/// goal, and the squares that it joins.
fn corridor(
    grid: Grid,
    floor: Squares,
    goals: Squares,
    random: &mut ChaCha8Rng,
) -> Option<(Squares, Squares)> {
    let way = one_of(&[Direction::Right, Direction::Down], random);
    let start = any_of(floor - grid.shift(floor, way.opposite()), random);
    let mut corridor = Squares::NONE;
    let mut next = grid.shift(start, way);
    for _ in 0..LONGEST_CORRIDOR {
        corridor = corridor | next;
        next = grid.shift(next, way);
        if next.meets(floor) {
            let ends = start | next;
            let wraps = grid.square(next).column < grid.square(start).column;
            return (!wraps && grid.beside(corridor) & floor == ends && !ends.meets(goals))
                .then_some((corridor, ends));
        }
    }
    None
}
