//! Every solvable position of a room with its fewest pushes, found by pulling boxes off the goals.
//!
//! The solver has such a table for any board. This one serves small rooms only and has nothing to
//! prepare, because the making of one level builds thousands.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::grid::Squares;
use super::room::{Placement, Room};
use crate::rules::{Direction, Pushes};

/// It keeps its memory from one room to the next.
#[derive(Default)]
pub struct Table {
    /// In order of pushes, so it is the queue of the search too.
    placements: Vec<Placement>,
    pushes: Vec<Pushes>,
    /// Places in `placements`, hashed by boxes alone: a position is then found from any square of
    /// its region, and only new positions cost a flood fill.
    places: HashTable<u32>,
    /// The positions examined in all rooms so far. Whoever studies the table adds theirs.
    pub work: usize,
}

/// A room has more solvable positions than were allowed.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLarge;

impl Table {
    /// Searches `room` breadth first. A pull is a push played backwards, so a position's depth is
    /// its fewest pushes, and a position that is never reached is unsolvable.
    pub fn fill(&mut self, room: &Room, most: usize) -> Result<(), TooLarge> {
        self.placements.clear();
        self.pushes.clear();
        self.places.clear();
        let grid = room.grid;
        for region in grid.parts(room.floor - room.goals) {
            self.add(Placement { boxes: room.goals, region }, Pushes(0));
        }
        let mut next = 0;
        while let Some(&Placement { boxes, region }) = self.placements.get(next)
            && self.size() <= most
        {
            let pushes = self.pushes[next] + Pushes(1);
            for direction in Direction::ALL {
                let back = direction.opposite();
                let pullable = boxes & grid.shift(region & grid.shift(region, back), back);
                for from in pullable.iter() {
                    let to = grid.shift(from, direction);
                    let boxes = (boxes - from) | to;
                    let player = grid.shift(to, direction);
                    if self.find(boxes, player).is_none() {
                        self.add(room.place(boxes, player), pushes);
                    }
                }
            }
            next += 1;
        }
        self.work += self.size() + room.floor.count() as usize;
        if self.size() > most { Err(TooLarge) } else { Ok(()) }
    }

    pub fn size(&self) -> usize {
        self.placements.len()
    }

    /// The position with the player on any of `player`, and its fewest pushes; `None` if it is
    /// unsolvable.
    #[inline(always)]
    pub fn find(&self, boxes: Squares, player: Squares) -> Option<(Placement, Pushes)> {
        let is_it = |&place: &u32| {
            let known = &self.placements[place as usize];
            known.boxes == boxes && known.region.meets(player)
        };
        let place = *self.places.find(hash(boxes), is_it)? as usize;
        Some((self.placements[place], self.pushes[place]))
    }

    /// The positions that need at most `most` pushes, the farthest from solved first.
    pub fn farthest(&self, most: Pushes) -> impl Iterator<Item = Placement> {
        let end = self.pushes.partition_point(|&pushes| pushes <= most);
        self.placements[..end].iter().rev().copied()
    }

    #[inline]
    fn add(&mut self, placement: Placement, pushes: Pushes) {
        let place = self.placements.len() as u32;
        self.placements.push(placement);
        self.pushes.push(pushes);
        let rehash = |&place: &u32| hash(self.placements[place as usize].boxes);
        self.places.insert_unique(hash(placement.boxes), place, rehash);
    }
}

#[inline(always)]
fn hash(boxes: Squares) -> u64 {
    FxBuildHasher.hash_one(boxes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;
    use crate::solver::plain;

    fn room() -> Room {
        let level = drawn(
            "--#--
             -$$.-
             -#.--
             @--##",
        );
        Room::of(&level).unwrap().0
    }

    #[test]
    fn every_position_agrees_with_the_plain_search() {
        let (room, mut table) = (room(), Table::default());
        table.fill(&room, usize::MAX).unwrap();
        let pairs = room.floor.iter().flat_map(|one| room.floor.iter().map(move |two| (one, two)));
        let mut solvable = 0;
        for boxes in pairs.filter(|(one, two)| one.0 < two.0).map(|(one, two)| one | two) {
            for region in room.grid.parts(room.floor - boxes) {
                let position = room.position(boxes, region.first());
                let pushes = table.find(boxes, region.first()).map(|(_, pushes)| pushes);
                assert_eq!(pushes, plain::fewest_pushes(&position), "{position:?}");
                solvable += usize::from(pushes.is_some());
            }
        }
        assert_eq!(table.size(), solvable);
    }

    #[test]
    fn a_table_past_its_limit_is_refused() {
        let mut table = Table::default();
        table.fill(&room(), usize::MAX).unwrap();
        let size = table.size();
        assert_eq!(table.fill(&room(), size), Ok(()));
        assert_eq!(table.fill(&room(), size - 1), Err(TooLarge));
    }
}
