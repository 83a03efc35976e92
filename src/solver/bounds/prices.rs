//! The matching bound as a sum over boxes, which makes it possible to say what each push wastes.
//!
//! Fix the matching's price for each goal, and let a box's *height* be its cheapest distance plus
//! price. A push lowers the height by at most one; what it falls short of that is its *waste*. So
//! is the price of the goal where a box stays, beyond its height there. A solution's length is then
//! exactly the matching bound of the start plus all its waste. Waste is never negative and belongs
//! to one box, so bounds on the waste of disjoint groups of boxes add up.

use super::{Distances, Matching};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, Place, Shift, State, Way};

pub struct Prices<'a> {
    distances: &'a Distances,
    base: u32,
    prices: Vec<u32>,
    height: Vec<u32>,
    /// The waste of staying at each place for good; [`Distances::FAR`] where there is no goal.
    staying: Vec<u32>,
}

impl<'a> Prices<'a> {
    /// `None` if `start` is dead, or the level too large for a matching.
    pub fn new(
        distances: &'a Distances,
        start: &State,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let mut matching = Matching::new(distances);
        let base = matching.bound(distances, start, meter)?;
        let Some(base) = base.filter(|_| distances.has_rows()) else { return Ok(None) };
        let prices: Vec<u32> = matching.prices().collect();
        let (mut height, mut staying) = (Vec::new(), Vec::new());
        for place in (0..distances.sides().size() as u32).map(Place) {
            meter.work(prices.len() * 2)?;
            let offers = || distances.row(place).iter().zip(&prices);
            let lowest = offers().map(|(far, price)| far + price).fold(Distances::FAR, u32::min);
            let here = offers().find(|&(&far, _)| far == 0);
            height.push(lowest);
            staying.push(here.map_or(Distances::FAR, |(_, price)| price - lowest));
        }
        Ok(Some(Self { distances, base, prices, height, staying }))
    }

    /// The matching bound of the start: the length of a solution with no waste.
    pub fn base(&self) -> u32 {
        self.base
    }

    /// The price of each goal, in reading order.
    pub fn of_goals(&self) -> &[u32] {
        &self.prices
    }

    /// The height of a box on `cell`, seen from `player`.
    pub fn height(&self, cell: Cell, player: Cell) -> u32 {
        self.height[self.distances.sides().place(cell, player).index()]
    }

    /// What a push, or the push that undoes a pull, wastes. It is more than half of
    /// [`Distances::FAR`] if the box is then lost.
    #[inline]
    pub fn waste(&self, way: Way, shift: Shift) -> u32 {
        let (sides, side) = (self.distances.sides(), way.side(shift.direction));
        let height = |cell| self.height[sides.beside(cell, side).index()];
        match way {
            Way::Push => height(shift.to) + 1 - height(shift.from),
            Way::Pull => height(shift.from) + 1 - height(shift.to),
        }
    }

    /// What it wastes if `boxes` never move again.
    pub fn waste_of_staying(&self, boxes: &CellSet, player: Cell) -> u32 {
        let waste = |cell| self.staying[self.distances.sides().place(cell, player).index()];
        boxes.iter().map(waste).fold(0, |sum, waste| (sum + waste).min(Distances::FAR))
    }
}
