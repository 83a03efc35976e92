//! The look of one level: its size and symmetry, random rooms in that look, and their mutations.
//!
//! Each level has a blueprint of its own. With a single one, evolution would keep arriving at the
//! same few shapes.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::generator::canvas::{Canvas, Symmetry};
use crate::generator::constraints::Attempt;
use crate::generator::evolve::{any_of, any_rectangle, one_of, patch};
use crate::generator::grid::{Grid, Squares};
use crate::generator::kind::Difficulty;
use crate::generator::room::Room;
use crate::rules::Pushes;

const GRID: Grid = Grid::STANDARD;

/// The ranges from which a level's blueprint is drawn, and the work that it may take.
pub struct Recipe {
    /// One is drawn, so a count that is listed twice is twice as common.
    pub boxes: &'static [u32],
    /// Of the floor, without the outer walls.
    pub width: RangeInclusive<u16>,
    pub height: RangeInclusive<u16>,
    /// A winner with fewer pushes is thrown away, and the work begins again.
    pub least_par: u32,
    /// Length is rewarded up to here and no further.
    pub wanted_par: u32,
    /// A ceiling keeps levels from scoring by length, and drawing it varies their length.
    pub most_par: RangeInclusive<u32>,
    /// Rooms with more solvable positions are given up: they are loose, and slow to judge.
    pub table_size: usize,
    /// Positions to examine for one level. Never time, which would differ between machines.
    pub work: usize,
}

impl Recipe {
    pub const fn of(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self {
                boxes: &[2, 3, 3],
                width: 6..=8,
                height: 5..=6,
                least_par: 10,
                wanted_par: 14,
                most_par: 12..=24,
                table_size: 2_000,
                // With more, rooms this small all evolve into the same few levels.
                work: 50_000,
            },
            Difficulty::Medium => Self {
                boxes: &[3, 4],
                width: 6..=9,
                height: 5..=7,
                least_par: 20,
                wanted_par: 29,
                most_par: 30..=44,
                table_size: 4_000,
                work: 3_000_000,
            },
            Difficulty::Hard => Self {
                boxes: &[4, 4, 5, 5, 5, 6, 6, 7],
                width: 7..=9,
                height: 6..=8,
                least_par: 30,
                wanted_par: 47,
                most_par: 48..=80,
                table_size: 8_000,
                work: 6_000_000,
            },
        }
    }

    pub fn fitted_to(self, attempt: Attempt) -> Self {
        // More boxes than any recipe but the hardest has need its floor too.
        let is_crowded = attempt.asked_boxes().is_some_and(|boxes| boxes > 4);
        let Self { width, height, .. } = Self::of(Difficulty::Hard);
        Self {
            width: if is_crowded { width } else { self.width },
            height: if is_crowded { height } else { self.height },
            least_par: *attempt.pars(self.least_par..=*self.most_par.end()).start(),
            wanted_par: attempt.wanted_par(self.wanted_par),
            most_par: attempt.ceilings(self.most_par),
            table_size: attempt.table_size(self.table_size),
            ..self
        }
    }
}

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
    /// It gives `None` if the floor that chance picks has no room for the boxes.
    pub fn draw(recipe: &Recipe, attempt: Attempt, random: &mut ChaCha8Rng) -> Option<Self> {
        use Symmetry::{HalfTurn, LeftRight, None, TopBottom};
        let most_par = Pushes(random.random_range(recipe.most_par.clone()));
        let usual_boxes = one_of(recipe.boxes, random);
        let usual_width = random.random_range(recipe.width.clone());
        let usual_height = random.random_range(recipe.height.clone());
        let (width, height) = attempt.floor_size((usual_width, usual_height));
        let canvas = Canvas { grid: GRID, width, height };
        let boxes = attempt.boxes(usual_boxes, canvas.area());
        (boxes + 2 <= canvas.area()).then(|| Self {
            most_par,
            boxes,
            canvas,
            symmetry: one_of(
                &[None, None, None, None, LeftRight, LeftRight, TopBottom, HalfTurn],
                random,
            ),
            floor_cost: random.random_range(0..=2),
            scatter_cost: one_of(&[0, 10, 25], random),
        })
    }

    #[cfg(test)]
    pub fn without_symmetry() -> Self {
        let most_par = Pushes(99);
        let symmetry = Symmetry::None;
        let canvas = Canvas { grid: GRID, width: 9, height: 9 };
        Self { most_par, boxes: 1, canvas, symmetry, floor_cost: 1, scatter_cost: 0 }
    }

    /// A few overlapping rectangles, with goals anywhere.
    pub fn random_room(&self, random: &mut ChaCha8Rng) -> Room {
        let wanted = (14 + 2 * self.boxes + random.random_range(0..8))
            .min(self.canvas.area() - 3)
            .max(self.boxes + 2);
        let mut floor = Squares::NONE;
        while floor.count() < wanted || !GRID.is_joined(floor) {
            floor = if floor.count() < wanted { floor } else { Squares::NONE };
            let (width, height) = one_of(&[(2, 2), (3, 2), (2, 3), (4, 1), (1, 4)], random);
            let size = (self.canvas.width.min(width), self.canvas.height.min(height));
            floor = floor | self.with_twins(any_rectangle(self.canvas, size, random));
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
    use crate::rules::Square;

    #[test]
    fn mutations_keep_to_the_blueprint() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        for difficulty in Difficulty::ALL.repeat(20) {
            let blueprint =
                Blueprint::draw(&Recipe::of(difficulty), Attempt::default(), random).unwrap();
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
