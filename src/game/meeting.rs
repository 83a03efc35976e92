//! Where the forward and the reverse game meet, their moves make one solution.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::Itertools;

use super::attempt::Game;
use super::lines::through_last_push;
use super::reverse::Reverse;
use crate::rules::{Direction, Move, Position, Solution, Square};

/// A line's beginning, up to a push or a pull.
#[derive(Clone, Copy)]
struct Stop {
    moves: usize,
    pushes: usize,
}

impl Game {
    /// The solution of fewest pushes that follows this try, or none of it, to a position that the
    /// reverse game has passed, and then takes the pulls back.
    pub fn meeting(&self) -> Option<Solution> {
        let backward = self.reverse.as_ref()?.played();
        let start = &self.start;
        let goals = self.start.board().goals();
        let pulled = stops(start.player(), goals, backward, |player, way| {
            (player.towards(way.opposite()), player)
        });
        let pulled = pulled.into_iter().skip(1).into_group_map();
        if pulled.is_empty() {
            return None;
        }
        let pushed = stops(start.player(), start.boxes(), &self.moves, |player, way| {
            (player.towards(way), player.towards(way).towards(way))
        });
        let alike = |(key, ahead): (u64, Stop)| {
            pulled.get(&key).into_iter().flatten().map(move |&behind| (ahead, behind))
        };
        let pairs = pushed.into_iter().flat_map(alike);
        pairs.sorted_by_key(|(ahead, behind)| ahead.pushes + behind.pushes).find_map(
            |(ahead, behind)| join(start, &self.moves[..ahead.moves], &backward[..behind.moves]),
        )
    }
}

/// The start of `line` and each of its pushes, keyed by where the boxes then stand. `carried` tells
/// from where to where a box goes when the player leaves a square.
fn stops(
    mut player: Square,
    boxes: &[Square],
    line: &[Move],
    carried: impl Fn(Square, Direction) -> (Square, Square),
) -> Vec<(u64, Stop)> {
    let hash = |square: Square| BuildHasherDefault::<DefaultHasher>::default().hash_one(square);
    let mut key = boxes.iter().fold(0, |key, &square| key ^ hash(square));
    let mut stops = vec![(key, Stop { moves: 0, pushes: 0 })];
    for (moves, step) in (1..).zip(line) {
        if step.is_push() {
            let (from, to) = carried(player, step.direction());
            key ^= hash(from) ^ hash(to);
            stops.push((key, Stop { moves, pushes: stops.len() }));
        }
        player = player.towards(step.direction());
    }
    stops
}

/// `None` if the player cannot walk from the end of one line to the end of the other.
fn join(start: &Position, forward: &[Move], backward: &[Move]) -> Option<Solution> {
    let mut ahead = start.clone();
    ahead.play(forward.iter().map(|step| step.direction())).ok()?;
    let walk = ahead.walk_to(Reverse::position_on(start, backward)?.player())?;
    let home: Vec<Move> = backward.iter().rev().map(|step| step.reversed()).collect();
    let directions = |moves: &[Move]| moves.iter().map(|step| step.direction()).collect();
    let steps = [directions(forward), walk, directions(through_last_push(&home))];
    Solution::replay(start, steps.concat()).ok()
}
