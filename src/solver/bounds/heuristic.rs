//! The bound that guides the best-first searches.

use super::distances::Distances;
use super::matching::Matching;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Place, State};

/// A matching together with its distances.
pub struct Heuristic<'a> {
    pub distances: &'a Distances,
    matching: Matching,
}

impl<'a> Heuristic<'a> {
    pub fn new(distances: &'a Distances) -> Self {
        Self { distances, matching: Matching::new(distances) }
    }

    pub fn bound(&mut self, state: &State, meter: &mut Meter) -> Result<Option<u32>, Stop> {
        self.matching.bound(self.distances, state, meter)
    }

    pub fn bound_after(&mut self, places: (Place, Place)) -> Option<u32> {
        self.matching.bound_after(self.distances, places)
    }
}
