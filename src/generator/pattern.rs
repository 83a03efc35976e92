//! The style `pattern`: walls, goals and boxes share one symmetry, which the solution must break.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::canvas::{Canvas, Symmetry};
use super::constraints::Attempt;
use super::evolve::{Breed, any_of, any_rectangle, discounted, evolve, one_of, patch};
use super::finalist::Finalist;
use super::grid::Squares;
use super::interest::Critic;
use super::kind::Difficulty;
use super::room::{Placement, Push, Room};
use super::table::Table;
use crate::rules::Pushes;
use crate::solver::Cancel;

/// The symmetric starts, farthest from solved, that are tried in each figure.
const STARTS: usize = 6;

/// A figure with this many times more arrangements of boxes than its table may hold seldom fits.
const SPARSENESS: u64 = 8;

struct Recipe {
    sizes: &'static [(u16, u16)],
    /// One is drawn. Left to itself, evolution would always settle on four.
    boxes: &'static [u32],
    pars: RangeInclusive<u32>,
    /// Figures with more solvable positions are given up.
    table_size: usize,
    work: usize,
}

const fn recipe(difficulty: Difficulty) -> Recipe {
    match difficulty {
        Difficulty::Easy => Recipe {
            sizes: &[(7, 7), (7, 7), (6, 6), (7, 5), (9, 5), (8, 5), (7, 6)],
            boxes: &[2, 3, 4, 4, 4],
            pars: 8..=18,
            table_size: 4_000,
            // With more, figures this small all evolve into the same few.
            work: 50_000,
        },
        Difficulty::Medium => Recipe {
            sizes: &[(7, 7), (8, 8), (9, 9), (9, 7), (9, 6), (8, 7)],
            boxes: &[4, 4, 5, 6],
            pars: 16..=32,
            table_size: 15_000,
            work: 800_000,
        },
        Difficulty::Hard => Recipe {
            sizes: &[(9, 9), (9, 9), (8, 8), (10, 10), (9, 7), (11, 7), (11, 9)],
            boxes: &[4, 5, 6, 6, 8],
            pars: 24..=70,
            table_size: 25_000,
            work: 3_500_000,
        },
    }
}

pub fn make(
    difficulty: Difficulty,
    attempt: Attempt,
    random: &mut ChaCha8Rng,
    cancel: &Cancel,
) -> Option<Finalist> {
    use Symmetry::{Cross, LeftRight, Pinwheel, Saltire, Star};
    let usual = recipe(difficulty);
    let canvas = Canvas::new(attempt.floor_size(one_of(usual.sizes, random)));
    let recipe = Recipe {
        pars: attempt.pars(usual.pars),
        table_size: attempt.table_size(usual.table_size),
        work: attempt.work(usual.work, canvas.area()),
        ..usual
    };
    let symmetries: &[_] = if canvas.width == canvas.height {
        &[Cross, Saltire, Pinwheel, Pinwheel, Star]
    } else {
        &[Cross, Cross, LeftRight]
    };
    let symmetry = one_of(symmetries, random);
    let boxes = attempt.boxes(one_of(recipe.boxes, random), canvas.area());
    let mut figures = Figures { recipe: &recipe, canvas, symmetry, boxes, table: Table::default() };
    let room = evolve(&mut figures, recipe.work, random, cancel)?;
    let (start, _) = figures.best_start(&room)?;
    // The player spoils the figure least where it has the fewest twins.
    let spoiling = |&at: &Squares| {
        let at_square = canvas.grid.square(at);
        let off_centre = (2 * at_square.row + 1).abs_diff(canvas.height)
            + (2 * at_square.column + 1).abs_diff(canvas.width);
        (at.meets(room.goals), figures.with_twins(at).count(), off_centre)
    };
    let player = start.region.iter().min_by_key(spoiling)?;
    Finalist::prove(room.position(start.boxes, player), recipe.pars, cancel)
}

struct Figures<'a> {
    recipe: &'a Recipe,
    canvas: Canvas,
    symmetry: Symmetry,
    boxes: u32,
    table: Table,
}

impl Figures<'_> {
    fn with_twins(&self, squares: Squares) -> Squares {
        self.canvas.with_twins(squares, self.symmetry)
    }

    /// The best symmetric start, and its merit.
    fn best_start(&mut self, room: &Room) -> Option<(Placement, u32)> {
        self.table.fill(room, self.recipe.table_size).ok()?;
        let mut twins = [Squares::NONE; Squares::CAPACITY];
        room.floor.iter().for_each(|square| twins[square.index()] = self.with_twins(square));
        let is_symmetric = |&Placement { boxes, .. }: &Placement| {
            boxes.iter().all(|square| (twins[square.index()] - boxes).is_empty())
        };
        let critic = Critic::new(room, &self.table);
        let with_merit = |start: Placement| {
            let (interest, solution) = critic.study(start)?;
            let rewards = 4 * interest.par.0 + 8 * self.surprises(start.boxes, &solution);
            Some((start, rewards.saturating_add_signed(interest.score())))
        };
        let starts = self.table.farthest(Pushes(*self.recipe.pars.end())).filter(is_symmetric);
        starts.take(STARTS).filter_map(with_merit).max_by_key(|&(_, merit)| merit)
    }

    /// How often boxes that start as twins need journeys of different lengths. Where none do, a
    /// level is one small puzzle several times over.
    fn surprises(&self, boxes: Squares, solution: &[Push]) -> u32 {
        let mut journeys: Vec<_> = boxes.iter().map(|at| (at, self.with_twins(at), 0)).collect();
        for push in solution {
            if let Some((at, _, pushes)) = journeys.iter_mut().find(|(at, ..)| *at == push.from) {
                *at = push.to;
                *pushes += 1;
            }
        }
        let kinds = journeys.iter().map(|&(_, twins, pushes)| (twins, pushes)).unique().count();
        (kinds - journeys.iter().map(|&(_, twins, _)| twins).unique().count()) as u32
    }

    /// Blocks of floor, added until they join up, with goals anywhere.
    fn random_figure(&self, random: &mut ChaCha8Rng) -> Option<Room> {
        let grid = self.canvas.grid;
        let all = self.canvas.squares();
        let wanted = all.count() * random.random_range(30..=55) / 100;
        let mut floor = Squares::NONE;
        while floor.count() < wanted || !grid.is_joined(floor) {
            let size = one_of(&[(2, 2), (3, 1), (1, 3)], random);
            floor = floor | self.with_twins(any_rectangle(self.canvas, size, random));
        }
        let mut goals = Squares::NONE;
        while goals.count() < self.boxes.min(floor.count()) {
            goals = goals | self.with_twins(any_of(floor, random));
        }
        self.sound(floor, goals)
    }

    /// The figure, if it is in one piece and worth a table.
    fn sound(&self, floor: Squares, goals: Squares) -> Option<Room> {
        let grid = self.canvas.grid;
        let recipe = self.recipe;
        let room = Room { grid, floor, goals };
        let is_sound = (goals - floor).is_empty()
            && goals.count() == self.boxes
            && grid.is_joined(floor)
            && room.live().count() >= 2 * goals.count()
            && arrangements(&room) <= SPARSENESS * recipe.table_size as u64;
        is_sound.then_some(room)
    }
}

/// The ways to stand the boxes on live squares.
fn arrangements(room: &Room) -> u64 {
    let live = u64::from(room.live().count());
    (0..u64::from(room.goals.count())).fold(1, |ways, placed| ways * (live - placed) / (placed + 1))
}

impl Breed for Figures<'_> {
    type Design = Room;

    fn founder(&self, random: &mut ChaCha8Rng) -> Option<Room> {
        (0..100).find_map(|_| self.random_figure(random))
    }

    fn mutate(&self, room: &Room, random: &mut ChaCha8Rng) -> Option<Room> {
        let Room { grid, mut floor, mut goals } = *room;
        for _ in 0..one_of(&[1, 1, 2, 2, 3], random) {
            let walls = (grid.beside(floor) & self.canvas.squares()) - floor;
            match random.random_range(0..8u32) {
                0..3 => floor = floor | self.with_twins(patch(grid, walls, random)),
                3..6 => floor = floor - self.with_twins(patch(grid, floor - goals, random)),
                _ => {
                    let kept = goals - self.with_twins(any_of(goals, random));
                    goals = kept | self.with_twins(any_of(floor, random));
                }
            }
        }
        self.sound(floor, goals)
    }

    fn fitness(&mut self, room: &Room) -> Option<u32> {
        let (start, merit) = self.best_start(room)?;
        let Room { grid, floor, goals } = *room;
        let is_blind = |&square: &Squares| (grid.beside(square) & floor).count() == 1;
        let blind_alleys = (floor - goals).iter().filter(is_blind).count() as u32;
        let hidden_goals = (start.boxes & goals).count();
        let clutter = grid.raggedness(floor) / 2
            + 4 * grid.pinches(floor)
            + 3 * blind_alleys
            + 5 * hidden_goals;
        Some(discounted(merit, clutter))
    }

    fn work(&self) -> usize {
        self.table.work
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

    fn surprises(picture: &str, size: (u16, u16)) -> u32 {
        let (room, start) = Room::of(&drawn(picture)).unwrap();
        let (recipe, canvas) = (&recipe(Difficulty::Easy), Canvas::new(size));
        let mut figures = Figures {
            recipe,
            canvas,
            symmetry: Symmetry::LeftRight,
            boxes: 2,
            table: Table::default(),
        };
        figures.table.fill(&room, usize::MAX).unwrap();
        let (_, solution) = Critic::new(&room, &figures.table).study(start).unwrap();
        figures.surprises(start.boxes, &solution)
    }

    #[test]
    fn twins_that_do_the_same_are_no_surprise() {
        assert_eq!(surprises(".$@$.", (5, 1)), 0);
        let one_goes_farther = "###.###
                                ###.###
                                -$-@-$-
                                -------";
        assert_eq!(surprises(one_goes_farther, (7, 4)), 1);
    }
}
