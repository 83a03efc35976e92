//! The look of one level: its size and symmetry, random rooms in that look, and their mutations.
//!
//! Each level has a plan of its own. With a single plan, evolution would keep arriving at the same
//! few shapes.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::difficulty::Recipe;
use super::grid::Grid;
use super::room::Room;
use super::squares::Squares;
use crate::rules::{Direction, Pushes, Square};

const GRID: Grid = Grid::STANDARD;

/// A symmetry of the floor. Boxes are free of it, so that no half of a level repeats the other.
#[derive(Clone, Copy)]
enum Symmetry {
    None,
    LeftRight,
    TopBottom,
    HalfTurn,
}

pub struct Plan {
    pub most_par: Pushes,
    boxes: u32,
    width: u16,
    height: u16,
    symmetry: Symmetry,
    /// The clutter of each floor square: a low cost gives airy rooms.
    floor_cost: u32,
    /// The clutter of each separate group of goals: a high cost gives one storeroom.
    scatter_cost: u32,
}

impl Plan {
    pub fn draw(recipe: &Recipe, random: &mut ChaCha8Rng) -> Self {
        use Symmetry::{HalfTurn, LeftRight, None, TopBottom};
        Self {
            most_par: Pushes(random.random_range(recipe.most_par.clone())),
            boxes: one_of(recipe.boxes, random),
            width: random.random_range(recipe.width.clone()),
            height: random.random_range(recipe.height.clone()),
            symmetry: one_of(
                &[None, None, None, None, LeftRight, LeftRight, TopBottom, HalfTurn],
                random,
            ),
            floor_cost: random.random_range(0..=2),
            scatter_cost: one_of(&[0, 10, 25], random),
        }
    }

    #[cfg(test)]
    pub fn without_symmetry() -> Self {
        let (most_par, symmetry) = (Pushes(99), Symmetry::None);
        Self { most_par, boxes: 1, width: 9, height: 9, symmetry, floor_cost: 1, scatter_cost: 0 }
    }

    /// A few overlapping rectangles, with goals anywhere.
    pub fn random_room(&self, random: &mut ChaCha8Rng) -> Room {
        let wanted =
            (14 + 2 * self.boxes + random.random_range(0..8)).min(self.canvas().count() - 3);
        let mut floor = Squares::NONE;
        while floor.count() < wanted || !is_joined(floor) {
            floor = if floor.count() < wanted { floor } else { Squares::NONE };
            let (width, height) = one_of(&[(2, 2), (3, 2), (2, 3), (4, 1), (1, 4)], random);
            let top = random.random_range(0..=self.height - height);
            let left = random.random_range(0..=self.width - width);
            floor = floor | self.with_twins(rectangle(Square::new(top, left), width, height));
        }
        let mut goals = Squares::NONE;
        while goals.count() < self.boxes {
            goals = goals | any_of(floor, random);
        }
        Room { grid: GRID, floor, goals }
    }

    /// `room` after a few small changes; `None` if they cut it in two or bury a goal.
    pub fn mutate(&self, room: &Room, random: &mut ChaCha8Rng) -> Option<Room> {
        let Room { mut floor, mut goals, .. } = *room;
        for _ in 0..one_of(&[1, 1, 2, 2, 3], random) {
            let walls = (GRID.beside(floor) & self.canvas()) - floor;
            match random.random_range(0..7u32) {
                0 | 1 => floor = floor | self.with_twins(patch(walls, random)),
                2 | 3 => floor = floor - self.with_twins(patch(floor - goals, random)),
                4 => {
                    let wall = any_of(walls, random);
                    let moved_to = any_of(GRID.beside(wall) & (floor - goals), random);
                    floor = (floor | self.with_twins(wall)) - self.with_twins(moved_to);
                }
                kind => {
                    let within = if kind == 5 { GRID.beside(goals) & floor } else { floor };
                    goals = (goals - any_of(goals, random)) | any_of(within - goals, random);
                }
            }
        }
        let is_sound = (goals & floor).count() == self.boxes && is_joined(floor);
        is_sound.then_some(Room { grid: GRID, floor, goals })
    }

    /// How untidy `room` looks, in per cent.
    pub fn clutter(&self, room: &Room) -> u32 {
        let lopsided_goals = (self.with_twins(room.goals) - room.goals).count();
        self.floor_cost * room.floor.count()
            + 3 * raggedness(room.floor)
            + self.scatter_cost * GRID.parts(room.goals).count() as u32
            + 5 * lopsided_goals
    }

    /// `squares` and their images under the symmetry.
    pub fn with_twins(&self, squares: Squares) -> Squares {
        let twin = |bit| {
            let Square { row, column } = GRID.square(bit);
            let (far_row, far_column) = (self.height - 1 - row, self.width - 1 - column);
            GRID.bit(match self.symmetry {
                Symmetry::None => Square::new(row, column),
                Symmetry::LeftRight => Square::new(row, far_column),
                Symmetry::TopBottom => Square::new(far_row, column),
                Symmetry::HalfTurn => Square::new(far_row, far_column),
            })
        };
        squares | squares.iter().map(twin).collect()
    }

    /// All that may be floor.
    pub fn canvas(&self) -> Squares {
        rectangle(Square::new(0, 0), self.width, self.height)
    }
}

/// The corners of the outline of `floor`. Walls that touch only at a point count as four.
pub fn raggedness(floor: Squares) -> u32 {
    // Bit by bit, these are the four squares that meet at each point of the grid.
    let below = GRID.shift(floor, Direction::Down);
    let [a, b, c, d] =
        [floor, GRID.shift(floor, Direction::Right), below, GRID.shift(below, Direction::Right)]
            .map(|squares| squares.0);
    (a ^ b ^ c ^ d).count_ones() + 4 * ((a ^ b) & (a ^ c) & (b ^ d)).count_ones()
}

pub fn is_joined(floor: Squares) -> bool {
    GRID.flood(floor.first(), floor) == floor
}

fn rectangle(corner: Square, width: u16, height: u16) -> Squares {
    let row = |down| GRID.bit(Square::new(corner.row + down, corner.column)).0 * ((1 << width) - 1);
    (0..height).map(row).map(Squares).collect()
}

/// One of `squares`, and sometimes a neighbour: a straight wall cannot move one square at a time
/// without growing ragged on the way.
fn patch(squares: Squares, random: &mut ChaCha8Rng) -> Squares {
    let first = any_of(squares, random);
    if random.random_ratio(1, 3) {
        first | any_of(GRID.beside(first) & squares, random)
    } else {
        first
    }
}

/// One of `squares`; empty if there is none.
fn any_of(squares: Squares, random: &mut ChaCha8Rng) -> Squares {
    let place = random.random_range(0..squares.count().max(1));
    squares.iter().nth(place as usize).unwrap_or_default()
}

fn one_of<T: Copy>(choices: &[T], random: &mut ChaCha8Rng) -> T {
    *choices.choose(random).expect("every list of choices has one")
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::generator::Difficulty;

    #[test]
    fn raggedness_counts_corners() {
        let block = |row, column, side| rectangle(Square::new(row, column), side, side);
        assert_eq!(raggedness(block(0, 0, 9)), 4);
        assert_eq!(raggedness(block(0, 0, 9) - block(0, 0, 2)), 6);
        assert_eq!(raggedness(block(0, 0, 9) - block(1, 1, 1)), 8);
        assert_eq!(raggedness(block(0, 0, 9) - block(1, 1, 1) - block(2, 2, 1)), 14);
    }

    #[test]
    fn mutations_keep_to_the_plan() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        for difficulty in Difficulty::ALL.repeat(20) {
            let plan = Plan::draw(&difficulty.recipe(), random);
            let mut room = plan.random_room(random);
            for _ in 0..200 {
                room = plan.mutate(&room, random).unwrap_or(room);
                assert_eq!(room.floor - rectangle(Square::new(0, 0), 9, 9), Squares::NONE);
                assert_eq!(plan.with_twins(room.floor), room.floor);
                assert_eq!((room.goals & room.floor).count(), plan.boxes);
                assert_eq!(GRID.parts(room.floor).count(), 1);
            }
        }
    }
}
