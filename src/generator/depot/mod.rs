//! The style `depot`: a building with a goal room, and boxes that stand in each other's way.
//!
//! Boxes are pulled out of the goal room of a random `layout`. Then boxes and walls evolve, and
//! each design is judged by what its `clearing` takes.

mod clearing;
mod layout;

use std::ops::RangeInclusive;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::canvas::Canvas;
use super::constraints::Attempt;
use super::evolve::{Breed, any_of, discounted, evolve, one_of, patch};
use super::finalist::Finalist;
use super::grid::Squares;
use super::kind::Difficulty;
use super::room::{Placement, Room};
use crate::rules::Handling;
use crate::solver::Cancel;
use clearing::MacroMoves;
use layout::Layout;

struct Recipe {
    sizes: &'static [(u16, u16)],
    /// The columns and rows of the goals.
    blocks: &'static [(u16, u16)],
    pars: RangeInclusive<u32>,
    /// Length and knots are rewarded up to here and no further.
    wanted_pushes: u32,
    wanted_knots: u32,
    work: usize,
}

const fn recipe(difficulty: Difficulty) -> Recipe {
    match difficulty {
        Difficulty::Easy => Recipe {
            sizes: &[(11, 6), (12, 6), (11, 7)],
            blocks: &[(2, 2), (2, 2), (2, 2), (3, 1)],
            pars: 25..=60,
            wanted_pushes: 35,
            wanted_knots: 1,
            work: 150_000,
        },
        Difficulty::Medium => Recipe {
            sizes: &[(13, 7), (12, 8), (13, 8), (14, 7)],
            blocks: &[(2, 3), (3, 2)],
            pars: 55..=110,
            wanted_pushes: 75,
            wanted_knots: 3,
            work: 1_000_000,
        },
        Difficulty::Hard => Recipe {
            sizes: &[(15, 8), (15, 8), (13, 9)],
            blocks: &[(2, 4), (4, 2), (3, 3), (3, 3), (2, 5), (3, 4), (4, 3)],
            pars: 100..=220,
            wanted_pushes: 145,
            wanted_knots: 4,
            work: 4_000_000,
        },
    }
}

pub fn make(
    difficulty: Difficulty,
    attempt: Attempt,
    random: &mut ChaCha8Rng,
    cancel: &Cancel,
) -> Option<Finalist> {
    let usual = recipe(difficulty);
    let canvas = Canvas::new(attempt.floor_size(one_of(usual.sizes, random)));
    let (columns, rows) = match attempt.asked_boxes() {
        Some(boxes) => block_of(boxes as u16),
        None => one_of(usual.blocks, random),
    };
    // The goal room may have an aisle beside its goals.
    let block = if rows < canvas.height { (columns, rows) } else { (rows, columns) };
    let recipe = Recipe {
        pars: attempt.pars(usual.pars),
        wanted_pushes: attempt.wanted_par(usual.wanted_pushes),
        work: attempt.work(usual.work, canvas.area()),
        ..usual
    };
    let mut depots = Depots { recipe: &recipe, canvas, block, macro_moves: MacroMoves::default() };
    let Depot { layout, start, .. } = evolve(&mut depots, recipe.work, random, cancel)?;
    let clearing = clearing::clear(&layout, start, &mut depots.macro_moves)?;
    if clearing.knots == 0 || clearing.pushes < *recipe.pars.start() {
        return None;
    }
    Finalist::prove(layout.room.level(start), recipe.pars, cancel).filter(Finalist::needs_an_idea)
}

/// The columns and rows of the squarest block of so many `goals`.
fn block_of(goals: u16) -> (u16, u16) {
    let rows = (1..=goals.isqrt()).rfind(|&rows| goals.is_multiple_of(rows)).unwrap_or(1);
    (goals / rows, rows)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Depot {
    layout: Layout,
    start: Placement,
    /// The floor as it was first drawn. Straying from it wears the rooms down to caves.
    drawn: Squares,
}

struct Depots<'a> {
    recipe: &'a Recipe,
    canvas: Canvas,
    block: (u16, u16),
    macro_moves: MacroMoves,
}

impl Breed for Depots<'_> {
    type Design = Depot;

    const TOLERANCE: u32 = 3;

    fn founder(&self, random: &mut ChaCha8Rng) -> Option<Depot> {
        (0..20).find_map(|_| {
            let layout = Layout::draw(self.canvas, self.block, random)?;
            Some(Depot { layout, start: scatter(&layout, random)?, drawn: layout.room.floor })
        })
    }

    fn mutate(&self, depot: &Depot, random: &mut ChaCha8Rng) -> Option<Depot> {
        let Layout { room: Room { grid, mut floor, goals }, goal_room } = depot.layout;
        let mut boxes = depot.start.boxes;
        let mut region = depot.start.region;
        let site = self.canvas.squares() - grid.halo(goal_room);
        for _ in 0..one_of(&[1, 1, 2], random) {
            let free = (floor & site) - boxes;
            match random.random_range(0..12u32) {
                0 | 1 => floor = floor | patch(grid, (grid.beside(floor) & site) - floor, random),
                2..5 => floor = floor - patch(grid, free, random),
                5 => region = any_of(free, random),
                kind => {
                    let from = any_of(boxes, random);
                    let near = if kind < 9 { grid.halo(from) } else { site };
                    boxes = (boxes - from) | any_of(near & free, random);
                }
            }
        }
        let room = Room { grid, floor, goals };
        let player = ((region & floor) - boxes).first();
        let is_sound = (boxes & room.live()).count() == goals.count() && grid.is_joined(floor);
        (is_sound && !player.is_empty()).then(|| Depot {
            layout: Layout { room, goal_room },
            start: room.place(boxes, player),
            ..*depot
        })
    }

    fn fitness(&mut self, &Depot { layout, start, drawn }: &Depot) -> Option<u32> {
        let clearing = clearing::clear(&layout, start, &mut self.macro_moves)?;
        let Recipe { wanted_pushes, wanted_knots, .. } = *self.recipe;
        let merit = clearing.pushes.min(wanted_pushes)
            + 15 * clearing.knots.min(wanted_knots)
            + 4 * clearing.parking.min(4 * wanted_knots);
        let Room { grid, floor, .. } = layout.room;
        let strayed = ((floor - drawn) | (drawn - floor)).count();
        let halls = grid.blocks(grid.blocks(layout.yard())).count();
        Some(discounted(
            merit,
            grid.raggedness(floor) / 2 + 4 * grid.pinches(floor) + 3 * strayed + 2 * halls,
        ))
    }

    fn work(&self) -> usize {
        self.macro_moves.work
    }
}

/// Pulls each box out of the goal room, to the farther of two places from which the player can
/// get back; `None` if one has nowhere to go.
fn scatter(layout: &Layout, random: &mut ChaCha8Rng) -> Option<Placement> {
    let room = &layout.room;
    let macro_moves = &mut MacroMoves::default();
    let outside = layout.yard() - room.grid.beside(layout.goal_room);
    let mut placement = room.place(room.goals, outside.first());
    for goal in clearing::unpacking_order(layout, macro_moves)? {
        let mut ends = Vec::new();
        macro_moves.find(room, placement, goal, (Handling::Pull, room.floor), |end| {
            if end.square.meets(outside) && end.region.meets(layout.goal_room) {
                ends.push(*end);
            }
            false
        });
        let mut draw = || random.random_range(0..ends.len().max(1) as u32) as usize;
        let end = ends.get(draw().max(draw()))?;
        placement = Placement { boxes: (placement.boxes - goal) | end.square, region: end.region };
    }
    Some(placement)
}
