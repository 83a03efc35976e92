//! The look of one level: its size and symmetry, random rooms in that look, and their mutations.
//!
//! Each level has a blueprint of its own. With a single one, evolution would keep arriving at the
//! same few shapes.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::recipe::Recipe;
use crate::generator::canvas::{Canvas, Symmetry};
use crate::generator::chance::{any_of, one_of, patch};
use crate::generator::grid::Grid;
use crate::generator::room::Room;
use crate::generator::squares::Squares;
use crate::rules::{Pushes, Square};

const GRID: Grid = Grid::STANDARD;

pub struct Blueprint {
    pub most_par: Pushes,
    boxes: u32,
    pub canvas: Canvas,
    /// Of the floor. Boxes are free of it, so that no half of a level repeats the other.
    symmetry: Symmetry,
    /// The clutter of each floor square: a low cost gives airy rooms.
    floor_cost: u32,
    /// The clutter of each separate group of goals: a high cost gives one storeroom.
    scatter_cost: u32,
}

impl Blueprint {
    pub fn draw(recipe: &Recipe, random: &mut ChaCha8Rng) -> Self {
        use Symmetry::{HalfTurn, LeftRight, None, TopBottom};
        Self {
            most_par: Pushes(random.random_range(recipe.most_par.clone())),
            boxes: one_of(recipe.boxes, random),
            canvas: Canvas {
                grid: GRID,
                width: random.random_range(recipe.width.clone()),
                height: random.random_range(recipe.height.clone()),
            },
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
        let canvas = Canvas { grid: GRID, width: 9, height: 9 };
        Self { most_par, boxes: 1, canvas, symmetry, floor_cost: 1, scatter_cost: 0 }
    }

    /// A few overlapping rectangles, with goals anywhere.
    pub fn random_room(&self, random: &mut ChaCha8Rng) -> Room {
        let wanted = (14 + 2 * self.boxes + random.random_range(0..8))
            .min(self.canvas.squares().count() - 3);
        let mut floor = Squares::NONE;
        while floor.count() < wanted || !GRID.is_joined(floor) {
            floor = if floor.count() < wanted { floor } else { Squares::NONE };
            let (width, height) = one_of(&[(2, 2), (3, 2), (2, 3), (4, 1), (1, 4)], random);
            let top = random.random_range(0..=self.canvas.height - height);
            let left = random.random_range(0..=self.canvas.width - width);
            floor = floor | self.with_twins(GRID.rectangle(Square::new(top, left), width, height));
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
            let walls = (GRID.beside(floor) & self.canvas.squares()) - floor;
            match random.random_range(0..7u32) {
                0 | 1 => floor = floor | self.with_twins(patch(GRID, walls, random)),
                2 | 3 => floor = floor - self.with_twins(patch(GRID, floor - goals, random)),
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
        let is_sound = (goals & floor).count() == self.boxes && GRID.is_joined(floor);
        is_sound.then_some(Room { grid: GRID, floor, goals })
    }

    /// How untidy `room` looks, in per cent.
    pub fn clutter(&self, room: &Room) -> u32 {
        let lopsided_goals = (self.with_twins(room.goals) - room.goals).count();
        self.floor_cost * room.floor.count()
            + 3 * GRID.raggedness(room.floor)
            + self.scatter_cost * GRID.parts(room.goals).count() as u32
            + 5 * lopsided_goals
    }

    /// `squares` and their images under the symmetry.
    pub fn with_twins(&self, squares: Squares) -> Squares {
        self.canvas.with_twins(squares, self.symmetry)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::generator::Difficulty;

    #[test]
    fn mutations_keep_to_the_blueprint() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        for difficulty in Difficulty::ALL.repeat(20) {
            let blueprint = Blueprint::draw(&Recipe::of(difficulty), random);
            let mut room = blueprint.random_room(random);
            for _ in 0..200 {
                room = blueprint.mutate(&room, random).unwrap_or(room);
                assert_eq!(room.floor - GRID.rectangle(Square::new(0, 0), 9, 9), Squares::NONE);
                assert_eq!(blueprint.with_twins(room.floor), room.floor);
                assert_eq!((room.goals & room.floor).count(), blueprint.boxes);
                assert_eq!(GRID.parts(room.floor).count(), 1);
            }
        }
    }
}
