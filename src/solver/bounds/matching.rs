//! The cheapest way to give each box a target of its own.
//!
//! Sound because every solution is such an assignment, and no box beats its lone distance. If no
//! assignment exists, the position is dead. This is the Hungarian method with a price on each
//! target: every box holds a target that is cheapest for it at these prices. A box that moves is
//! reassigned by one shortest augmenting path, and the others keep what they have.

use super::Distances;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{CellSet, Place, State};

const FAR: i32 = Distances::FAR as i32;
/// Prices only rise. Long before they near [`FAR`], they are forgotten.
const HIGHEST_PRICE: i32 = FAR / 64;

/// An assignment that follows the search from state to state. It must always be given the same
/// [`Distances`], and states with a box for each target.
pub struct Matching {
    /// The box that holds each target.
    holder: Vec<Place>,
    price: Vec<i32>,
    total: u32,
    path: PathSearch,
    waiting: Vec<Place>,
}

/// Dijkstra's search over targets.
struct PathSearch {
    cost: Vec<i32>,
    /// The target whose holder would move on to this one.
    via: Vec<Option<u16>>,
    /// Targets not yet settled come first.
    order: Vec<u16>,
    unsettled: usize,
}

impl Matching {
    pub fn new(distances: &Distances) -> Self {
        let count = if distances.has_rows() { distances.targets().len() } else { 0 };
        let path = PathSearch {
            cost: vec![0; count],
            via: vec![None; count],
            order: (0..count as u16).collect(),
            unsettled: 0,
        };
        let holder = vec![Place::NONE; count];
        Self { holder, price: vec![0; count], total: 0, path, waiting: Vec::new() }
    }

    /// The bound for `state`; `None` if it is dead. Cheap when few boxes moved since the last call.
    pub fn bound(
        &mut self,
        distances: &Distances,
        state: &State,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        let place = |cell| distances.sides().place(cell, state.player);
        if !distances.has_rows() {
            let sum = distances.sum_of_nearest(state);
            self.total = sum.unwrap_or(Distances::FAR);
            return Ok(sum);
        }
        let unassigned = self.release_moved(distances, state);
        self.waiting.clear();
        self.waiting.extend(unassigned.iter().map(place));
        while let Some(place) = self.waiting.pop() {
            let end = self.path.run(distances, &self.holder, &self.price, place);
            meter.work((self.holder.len() - self.path.unsettled) * self.holder.len() * 2)?;
            let Some(end) = end else { return Ok(None) };
            self.augment(place, end);
        }
        let held = self.holder.iter().enumerate();
        self.total = held.map(|(target, &place)| distances.row(place)[target]).sum();
        if self.price.iter().any(|&price| price > HIGHEST_PRICE) {
            *self = Self::new(distances);
            return self.bound(distances, state, meter);
        }
        Ok(Some(self.total))
    }

    /// The bound if, in the state last given to [`Self::bound`], one box went `from` one place
    /// `to` another. The assignment stays as it is.
    #[inline]
    pub fn bound_after(
        &mut self,
        distances: &Distances,
        (from, to): (Place, Place),
    ) -> Option<u32> {
        if distances.nearest(to) >= Distances::FAR {
            return None;
        }
        let Some(target) = self.holder.iter().position(|&place| place == from) else {
            return Some(self.total - distances.nearest(from) + distances.nearest(to));
        };
        let paid = distances.row(from)[target] as i32 + self.price[target];
        // Mostly its own target is still the cheapest, and no other box need change.
        let costs =
            distances.row(to).iter().zip(&self.price).map(|(&far, price)| far as i32 + price);
        let own = distances.row(to)[target] as i32 + self.price[target];
        if costs.min() == Some(own) {
            return Some(self.total.wrapping_add_signed(own - paid));
        }
        self.holder[target] = Place::NONE;
        let end = self.path.run(distances, &self.holder, &self.price, to);
        self.holder[target] = from;
        end.map(|end| self.total.wrapping_add_signed(self.path.cost[end] - paid))
    }

    /// The price of each target.
    pub fn prices(&self) -> impl Iterator<Item = u32> {
        self.price.iter().map(|price| price.unsigned_abs())
    }

    /// Frees the targets of boxes that are gone, and returns the boxes that hold none.
    fn release_moved(&mut self, distances: &Distances, state: &State) -> CellSet {
        let (sides, mut unassigned) = (distances.sides(), state.boxes.clone());
        for place in self.holder.iter_mut().filter(|place| **place != Place::NONE) {
            let cell = sides.cell(*place);
            if state.boxes.contains(cell) && sides.place(cell, state.player) == *place {
                unassigned.remove(cell);
            } else {
                *place = Place::NONE;
            }
        }
        unassigned
    }

    fn augment(&mut self, place: Place, end: usize) {
        for &target in &self.path.order[self.path.unsettled..] {
            let target = usize::from(target);
            self.price[target] += self.path.cost[end] - self.path.cost[target];
        }
        let mut target = end;
        while let Some(before) = self.path.via[target].map(usize::from) {
            self.holder[target] = self.holder[before];
            target = before;
        }
        self.holder[target] = place;
    }
}

impl PathSearch {
    /// The free target at the end of the cheapest chain of reassignments that starts with `place`.
    #[inline]
    fn run(
        &mut self,
        distances: &Distances,
        holder: &[Place],
        price: &[i32],
        place: Place,
    ) -> Option<usize> {
        self.unsettled = self.order.len();
        self.cost.fill(i32::MAX);
        let (mut row, mut base, mut via) = (distances.row(place), 0, None);
        loop {
            // Among equally cheap targets a free one wins: it ends the search.
            let mut cheapest = (i64::MAX, 0);
            for (index, &target) in self.order[..self.unsettled].iter().enumerate() {
                let target = usize::from(target);
                let cost = base + row[target] as i32 + price[target];
                if cost < self.cost[target] {
                    (self.cost[target], self.via[target]) = (cost, via);
                }
                let rank =
                    i64::from(self.cost[target]) * 2 + i64::from(holder[target] != Place::NONE);
                if rank < cheapest.0 {
                    cheapest = (rank, index);
                }
            }
            self.unsettled -= 1;
            self.order.swap(cheapest.1, self.unsettled);
            let target = usize::from(self.order[self.unsettled]);
            if self.cost[target] >= FAR / 2 {
                return None;
            }
            if holder[target] == Place::NONE {
                return Some(target);
            }
            row = distances.row(holder[target]);
            base = self.cost[target] - row[target] as i32 - price[target];
            via = Some(target as u16);
        }
    }
}
