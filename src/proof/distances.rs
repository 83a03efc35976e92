//! How far a lone box is from where it must go, knowing which side of it the player is on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::floor::{Cell, Floor, NEVER, State, Way};
use crate::rules::Direction;

/// A box's cell and the player's side of it: four times the cell, plus the first direction in
/// which that side lies.
pub type Place = usize;

pub struct Sides<'a> {
    pub floor: &'a Floor,
    /// The place of a box on each cell with the player on each neighbour.
    beside: Vec<[Place; 4]>,
}

impl<'a> Sides<'a> {
    /// Two neighbours are on one side of a cell if the steps to them lie on a cycle: that is, in
    /// one biconnected component of the floor. A depth-first walk finds these.
    pub fn new(floor: &'a Floor) -> Self {
        let around = |cell| Direction::ALL.map(|direction| floor.next(cell, direction));
        // Walls count as visited last.
        let mut visit = vec![usize::MAX; floor.size() + 1];
        let mut tree = Vec::new();
        let mut pending = vec![(0, 0)];
        while let Some((cell, parent)) = pending.pop() {
            if cell != floor.size() && visit[cell] == usize::MAX {
                visit[cell] = tree.len();
                tree.push((cell, parent));
                pending.extend(around(cell).map(|next| (next, cell)));
            }
        }
        // The earliest visit that one step reaches from each subtree.
        let mut low = visit.clone();
        for &(cell, parent) in tree.iter().rev() {
            low[cell] = around(cell).iter().fold(low[cell], |low, &next| low.min(visit[next]));
            low[parent] = low[parent].min(low[cell]);
        }
        // A step belongs to the component of the end that was visited later.
        let mut component = vec![0; floor.size() + 1];
        for &(cell, parent) in &tree {
            component[cell] = if low[cell] < visit[parent] { component[parent] } else { cell };
        }
        component[floor.size()] = usize::MAX;
        let places = |cell: Cell| {
            let later = |next: Cell| if visit[next] > visit[cell] { next } else { cell };
            let steps = around(cell).map(|next| component[later(next)]);
            steps.map(|step| 4 * cell + steps.iter().take_while(|&&other| other != step).count())
        };
        Self { floor, beside: (0..floor.size()).map(places).collect() }
    }

    /// The place of a box on `cell` that `way` is about to move, or has moved, in `direction`.
    pub fn place(&self, way: Way, cell: Cell, direction: Direction) -> Place {
        self.beside[cell][way.side(direction) as usize]
    }

    /// The place of each box. A walk from the player first comes to a cell from the player's side.
    pub fn places(&self, state: &State) -> Vec<Place> {
        let mut places = vec![None; self.floor.size()];
        let mut pending = vec![state.player];
        while let Some(cell) = pending.pop() {
            for direction in Direction::ALL {
                let next = self.floor.next(cell, direction);
                if let Some(place @ None) = places.get_mut(next) {
                    *place = Some(self.place(Way::Push, next, direction));
                    pending.push(next);
                }
            }
        }
        state.boxes.iter().map(|&cell| places[cell].expect("the floor is in one piece")).collect()
    }

    /// For each target of `way`, the places in which a box may end there.
    pub fn targets(&self, way: Way) -> Vec<Vec<Place>> {
        match way {
            Way::Push => self.floor.goals.iter().map(|&goal| self.beside[goal].to_vec()).collect(),
            Way::Pull => self.places(&self.floor.start).into_iter().map(|it| vec![it]).collect(),
        }
    }

    /// For each place, the least sum of its distance to one of `targets` and that target's price.
    pub fn heights(&self, way: Way, targets: &[Vec<Place>], prices: &[i64]) -> Vec<i64> {
        let mut heights = vec![NEVER; 4 * self.floor.size()];
        let mut pending = BinaryHeap::new();
        for (places, &price) in targets.iter().zip(prices) {
            pending.extend(places.iter().map(|&place| (Reverse(price), place)));
        }
        while let Some((Reverse(height), place)) = pending.pop() {
            if heights[place] != NEVER {
                continue;
            }
            heights[place] = height;
            for direction in Direction::ALL {
                let from = self.floor.next(place / 4, direction.opposite());
                if self.floor.shift(way, from, direction).is_some()
                    && self.place(way, place / 4, direction) == place
                {
                    pending.push((Reverse(height + 1), self.place(way, from, direction)));
                }
            }
        }
        heights
    }

    /// For each place, its distance to the nearest target of `way`.
    pub fn nearest(&self, way: Way) -> Vec<i64> {
        self.heights(way, &self.targets(way), &vec![0; self.floor.goals.len()])
    }
}
