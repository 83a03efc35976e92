//! The estimate: the least total distance with which each box gets a target of its own.

use super::distances::{Place, Sides};
use super::floor::{NEVER, Way, sum};

/// On larger levels each box takes its nearest target.
const MOST_GOALS: usize = 400;
const MOST_GOALS_TIMES_CELLS: usize = 1 << 22;

/// The Hungarian method. Each box holds a target that is cheapest for it at the targets' prices, so
/// once all hold one, no assignment is cheaper. Only boxes that have moved are assigned anew.
pub struct Matching {
    nearest: Vec<i64>,
    /// Empty on a large level.
    targets: Vec<Target>,
    places: Vec<Place>,
}

struct Target {
    distances: Vec<i64>,
    /// One assignment lifts the highest price by less than 2^26, and a proof asks for under 2^33.
    price: i64,
    holder: Option<usize>,
}

/// The cheapest known chain of boxes, each taking the next one's target, that ends at a target.
#[derive(Clone, Copy)]
struct Chain {
    cost: i64,
    previous: Option<usize>,
    is_final: bool,
}

impl Matching {
    pub fn new(sides: &Sides, way: Way) -> Self {
        let mut ends = sides.targets(way);
        if ends.len() > MOST_GOALS || ends.len() * sides.floor.size() > MOST_GOALS_TIMES_CELLS {
            ends.clear();
        }
        let target =
            |end| Target { distances: sides.heights(way, end, &[0]), price: 0, holder: None };
        let targets = ends.chunks(1).map(target).collect();
        Self { nearest: sides.nearest(way), targets, places: Vec::new() }
    }

    /// `places` has a box for each target.
    pub fn estimate(&mut self, places: &[Place]) -> i64 {
        if self.targets.is_empty() {
            return sum(places.iter().map(|&place| self.nearest[place]));
        }
        let mut holds = vec![false; places.len()];
        for target in &mut self.targets {
            target.holder.take_if(|&mut holder| self.places[holder] != places[holder]);
            target.holder.inspect(|&holder| holds[holder] = true);
        }
        places.clone_into(&mut self.places);
        if (0..places.len()).any(|index| !holds[index] && self.assign(index).is_none()) {
            return NEVER;
        }
        sum(self.targets.iter().filter_map(|it| Some(it.distances[places[it.holder?]])))
    }

    /// The least sum of distances and `prices` with which each box gets a target of its own, while
    /// some may be left over. `None` on a large level.
    pub fn cheapest(&mut self, places: &[Place], prices: &[i64]) -> Option<i64> {
        self.targets.first()?;
        for (target, &price) in self.targets.iter_mut().zip(prices) {
            target.price = price;
            target.holder = None;
        }
        places.clone_into(&mut self.places);
        if (0..places.len()).any(|index| self.assign(index).is_none()) {
            return Some(NEVER);
        }
        let targets = self.targets.iter().zip(prices);
        Some(sum(targets.filter_map(|(it, price)| Some(it.distances[places[it.holder?]] + price))))
    }

    /// Finds the box `new` a target by Dijkstra's method; `None` if no chain ends at a free one.
    fn assign(&mut self, new: usize) -> Option<()> {
        let Self { targets, places, .. } = self;
        let mut chains =
            vec![Chain { cost: NEVER, previous: None, is_final: false }; targets.len()];
        let mut mover = new;
        let mut spent = 0;
        let mut previous = None;
        let mut last = loop {
            for (chain, target) in chains.iter_mut().zip(&*targets) {
                let distance = target.distances[places[mover]];
                if distance != NEVER && spent + distance + target.price < chain.cost {
                    chain.cost = spent + distance + target.price;
                    chain.previous = previous;
                }
            }
            let open =
                (0..chains.len()).filter(|&it| !chains[it].is_final && chains[it].cost < NEVER);
            let next = open.min_by_key(|&it| (chains[it].cost, targets[it].holder.is_some()))?;
            chains[next].is_final = true;
            let Target { ref distances, price, holder: Some(holder) } = targets[next] else {
                break next;
            };
            spent = chains[next].cost - distances[places[holder]] - price;
            mover = holder;
            previous = Some(next);
        };
        for (chain, target) in chains.iter().zip(&mut *targets).filter(|(it, _)| it.is_final) {
            target.price += chains[last].cost - chain.cost;
        }
        while let Some(previous) = chains[last].previous {
            (targets[last].holder, last) = (targets[previous].holder, previous);
        }
        targets[last].holder = Some(new);
        Some(())
    }
}
