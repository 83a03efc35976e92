//! Random one-box grids, and the textbook way to solve them.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sokoban::{Position, Setup, Square};

/// The share of the squares that are walls.
const WALLS: f64 = 0.15;

/// A square room inside a border of wall, with squares numbered in reading order.
pub struct Grid {
    stride: usize,
    is_wall: Vec<bool>,
    player: usize,
    start: usize,
    goal: usize,
}

impl Grid {
    /// Walls at random; the box, the goal and the player anywhere but in the outermost squares.
    pub fn random(side: usize, seed: u64) -> Self {
        let (mut random, stride) = (ChaCha8Rng::seed_from_u64(seed), side + 2);
        let is_inside = |index: usize| (1..=side).contains(&index);
        let is_wall = |square: usize| {
            !is_inside(square / stride) || !is_inside(square % stride) || random.random_bool(WALLS)
        };
        let is_wall: Vec<bool> = (0..stride * stride).map(is_wall).collect();
        let mut taken = Vec::new();
        while taken.len() < 3 {
            let square = random.random_range(2..side) * stride + random.random_range(2..side);
            if !is_wall[square] && !taken.contains(&square) {
                taken.push(square);
            }
        }
        Self { stride, is_wall, player: taken[0], start: taken[1], goal: taken[2] }
    }

    pub fn position(&self) -> Position {
        let square =
            |index| Square::new((index / self.stride) as u16, (index % self.stride) as u16);
        let mut setup = Setup::new(self.stride as u16, self.stride as u16);
        setup.walls = (0..self.is_wall.len()).filter(|&it| self.is_wall[it]).map(square).collect();
        setup.players.push(square(self.player));
        setup.boxes.push(square(self.start));
        setup.goals.push(square(self.goal));
        setup.position().expect("the pieces stand on squares of their own")
    }

    /// Breadth first over box and player, with a flood fill for each push.
    pub fn textbook_pushes(&self) -> Option<u32> {
        let mut seen = vec![[false; 4]; self.is_wall.len()];
        let mut queue = VecDeque::from([(self.start, self.player, 0)]);
        while let Some((square, player, pushes)) = queue.pop_front() {
            if square == self.goal {
                return Some(pushes);
            }
            let around = self.neighbours(square);
            for side in 0..4 {
                let (stance, landing) = (around[side], around[side ^ 1]);
                if !self.is_wall[stance]
                    && !self.is_wall[landing]
                    && !seen[landing][side]
                    && self.flood(player, square)[stance]
                {
                    seen[landing][side] = true;
                    queue.push_back((landing, square, pushes + 1));
                }
            }
        }
        None
    }

    /// Opposite sides stand next to each other.
    fn neighbours(&self, square: usize) -> [usize; 4] {
        [square - 1, square + 1, square - self.stride, square + self.stride]
    }

    fn flood(&self, from: usize, blocked: usize) -> Vec<bool> {
        let (mut reached, mut pending) = (vec![false; self.is_wall.len()], vec![from]);
        reached[from] = true;
        while let Some(square) = pending.pop() {
            for next in self.neighbours(square) {
                if !self.is_wall[next] && next != blocked && !reached[next] {
                    reached[next] = true;
                    pending.push(next);
                }
            }
        }
        reached
    }
}
