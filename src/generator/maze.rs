//! The style `maze`: one box in narrow passages, where each turn takes a walk round a loop.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::canvas::Canvas;
use super::constraints::Attempt;
use super::evolve::{Breed, any_of, discounted, evolve, one_of, patch};
use super::finalist::Finalist;
use super::grid::Squares;
use super::interest::Critic;
use super::kind::Difficulty;
use super::room::{Placement, Push, Room};
use super::table::Table;
use crate::rules::{Pushes, Square};
use crate::solver::Cancel;

/// A walk of this many steps is longer than any round a box in the open, or round one pillar.
const LONG_WAY: u32 = 8;

struct Recipe {
    /// Odd, so that passages and walls alternate from edge to edge.
    sizes: &'static [(u16, u16)],
    pars: RangeInclusive<u32>,
    work: usize,
}

const fn recipe(difficulty: Difficulty) -> Recipe {
    match difficulty {
        Difficulty::Easy => {
            Recipe { sizes: &[(9, 5), (7, 7), (9, 7), (11, 5)], pars: 8..=18, work: 100_000 }
        }
        Difficulty::Medium => {
            Recipe { sizes: &[(11, 7), (9, 9), (13, 7)], pars: 18..=34, work: 900_000 }
        }
        Difficulty::Hard => {
            Recipe { sizes: &[(13, 9), (13, 9), (15, 7), (11, 9)], pars: 32..=70, work: 4_000_000 }
        }
    }
}

pub fn make(
    difficulty: Difficulty,
    attempt: Attempt,
    random: &mut ChaCha8Rng,
    cancel: &Cancel,
) -> Option<Finalist> {
    let Recipe { sizes, pars, work } = recipe(difficulty);
    let (width, height) = attempt.floor_size(one_of(sizes, random));
    let odd = |length: u16| (length - 1) | 1;
    let canvas = Canvas::new((odd(width), odd(height)));
    let mut mazes = Mazes {
        canvas,
        most_par: Pushes(random.random_range(attempt.ceilings(pars.start() + 2..=*pars.end()))),
        table: Table::default(),
    };
    let room = evolve(&mut mazes, attempt.work(work, canvas.area()), random, cancel)?;
    let (start, _) = mazes.best_start(&room)?;
    Finalist::prove(room.level(start), attempt.pars(pars), cancel)
}

struct Mazes {
    canvas: Canvas,
    most_par: Pushes,
    table: Table,
}

impl Mazes {
    /// The start farthest from solved, and its merit.
    fn best_start(&mut self, room: &Room) -> Option<(Placement, u32)> {
        self.table.fill(room, usize::MAX).ok()?;
        let start = self.table.farthest(self.most_par).next()?;
        let (interest, solution) = Critic::new(room, &self.table).study(start)?;
        self.table.work += 2 * solution.len();
        let winding = Winding::of(room, &solution);
        let rewards =
            4 * interest.par.0 + 8 * winding.long_ways + 2 * winding.crossings + 2 * interest.traps;
        Some((start, rewards.saturating_sub(2 * interest.plods)))
    }

    /// In per cent. A maze has narrow passages between thin walls that meet squarely.
    fn clutter(&self, &Room { grid, floor, .. }: &Room) -> u32 {
        let walls = self.canvas.squares() - floor;
        let pillars = walls - grid.beside(walls);
        8 * grid.blocks(floor).count()
            + 4 * grid.blocks(walls).count()
            + 12 * grid.pinches(floor)
            + 2 * pillars.count()
    }
}

impl Breed for Mazes {
    type Design = Room;

    const TOLERANCE: u32 = 5;

    /// A lattice of streets, some of them walled up.
    fn founder(&self, random: &mut ChaCha8Rng) -> Option<Room> {
        let grid = self.canvas.grid;
        let mut is_open = |Square { row, column }| match row % 2 + column % 2 {
            0 => true,
            1 => random.random_ratio(3, 4),
            _ => false,
        };
        let streets =
            self.canvas.squares().iter().filter(|&bit| is_open(grid.square(bit))).collect();
        let floor = grid.parts(streets).max_by_key(|part| part.count())?;
        Some(Room { grid, floor, goals: any_of(floor, random) })
    }

    fn mutate(&self, room: &Room, random: &mut ChaCha8Rng) -> Option<Room> {
        let Room { grid, mut floor, mut goals } = *room;
        let canvas = self.canvas.squares();
        // Changes that lie close together can move a wall or a door.
        let near = grid.halo(any_of(canvas, random)) & canvas;
        for _ in 0..one_of(&[1, 2, 2, 3], random) {
            match random.random_range(0..9u32) {
                0..4 => floor = floor | patch(grid, near - floor, random),
                4..8 => floor = floor - patch(grid, near & floor, random),
                _ => goals = any_of(floor, random),
            }
        }
        (floor.meets(goals) && grid.is_joined(floor)).then_some(Room { grid, floor, goals })
    }

    fn fitness(&mut self, room: &Room) -> Option<u32> {
        Some(discounted(self.best_start(room)?.1, self.clutter(room)))
    }

    fn work(&self) -> usize {
        self.table.work
    }
}

/// What makes the way of one box hard to see.
#[derive(Debug, PartialEq, Eq)]
struct Winding {
    /// Times that the player must go a long way round to get behind the box.
    long_ways: u32,
    /// Pushes onto a square on which the box has stood before.
    crossings: u32,
}

impl Winding {
    fn of(room: &Room, solution: &[Push]) -> Self {
        let is_long_way = |(last, next): &(&Push, &Push)| {
            let grid = room.grid;
            let free = room.floor - next.from;
            let near = (1..LONG_WAY).fold(last.from, |near, _| near | (grid.beside(near) & free));
            !near.meets(grid.shift(next.from, next.direction.opposite()))
        };
        let visited: Squares = solution.iter().map(|push| push.from | push.to).collect();
        Self {
            long_ways: solution.iter().tuple_windows().filter(is_long_way).count() as u32,
            crossings: solution.len() as u32 + 1 - visited.count().max(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

    fn winding(picture: &str) -> Winding {
        let ((room, start), mut table) = (Room::of(&drawn(picture)).unwrap(), Table::default());
        table.fill(&room, usize::MAX).unwrap();
        Winding::of(&room, &Critic::new(&room, &table).study(start).unwrap().1)
    }

    #[test]
    fn only_a_walk_round_a_wall_is_a_long_way() {
        let in_the_open = "###.
                           @$--
                           ##--";
        assert_eq!(winding(in_the_open), Winding { long_ways: 0, crossings: 0 });
        let round_a_wall = "####.
                            @-$--
                            -###-
                            -----";
        assert_eq!(winding(round_a_wall), Winding { long_ways: 1, crossings: 0 });
    }

    #[test]
    fn a_box_that_comes_back_crosses_its_own_way() {
        let level = "---##
                     -#-##
                     --$@.";
        assert_eq!(winding(level).crossings, 1);
    }
}
