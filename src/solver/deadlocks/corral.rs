//! PI-corrals: closed-off areas that must be dealt with, and so may be dealt with first.
//!
//! Take an area that the player cannot reach and a fence of boxes that includes all that touch
//! it. Suppose that a fence box is off its goal or the area has an empty goal: then some fence box
//! must move. Suppose too that every push which could be the fence's first, even with all other
//! boxes gone, goes into the area and can be played now. Playing it now only clears space outside,
//! so any solution can be reordered, at the same length, to begin with one of these pushes.

use super::freezes;
use crate::rules::Direction;
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

/// Narrows `pushes`, the legal ones from `region`, to those of the PI-corral that has fewest.
/// None left proves the position dead. `state` must have a box for every goal.
pub fn corral_pushes(
    maze: &Maze,
    live: &CellSet,
    state: &State,
    region: &CellSet,
    pushes: &mut Vec<Shift>,
) {
    let scene = Scene { maze, live, state, region, pushes, affordable: |_| true };
    let must_open = |corral: &Corral| {
        !corral.fence.is_subset(maze.goals()) || corral.area.intersects(maze.goals())
    };
    if let Some(corral) = scene.narrowest_corral(must_open) {
        pushes.retain(|push| corral.is_entered_by(push));
    }
}

/// A closed-off area and its fence.
pub struct Corral {
    area: CellSet,
    pub fence: CellSet,
}

impl Corral {
    pub fn is_entered_by(&self, push: &Shift) -> bool {
        self.area.contains(push.to)
    }
}

/// A state in which to look for corrals.
pub struct Scene<'a, F> {
    pub maze: &'a Maze,
    pub live: &'a CellSet,
    pub state: &'a State,
    pub region: &'a CellSet,
    /// The legal pushes.
    pub pushes: &'a [Shift],
    /// False for pushes that no solution of interest makes.
    pub affordable: F,
}

impl<F: Fn(Shift) -> bool> Scene<'_, F> {
    /// Among the PI-corrals that `must_open`, the one with fewest pushes.
    pub fn narrowest_corral(&self, must_open: impl Fn(&Corral) -> bool) -> Option<Corral> {
        let (maze, boxes) = (self.maze, &self.state.boxes);
        let mut closed = maze.floor() - self.region;
        closed -= boxes;
        let corrals = std::iter::from_fn(|| {
            let area = maze.region(boxes, closed.first()?);
            closed -= &area;
            Some(Corral { fence: maze.touching(boxes, &area), area })
        });
        let pushes = |corral: &Corral| {
            let entering = self.pushes.iter().filter(|push| corral.is_entered_by(push));
            entering.filter(|&&push| (self.affordable)(push)).count()
        };
        corrals.filter_map(|corral| self.complete(corral)).filter(must_open).min_by_key(pushes)
    }

    /// Grows `corral` by whatever hinders its pushes until it is a PI-corral, if it can be.
    fn complete(&self, mut corral: Corral) -> Option<Corral> {
        let (maze, boxes) = (self.maze, &self.state.boxes);
        loop {
            let escapes = |push: &Shift| {
                corral.fence.contains(push.from)
                    && self.region.contains(push.to)
                    && !self.is_ruled_out(&corral.fence, *push)
            };
            if self.pushes.iter().any(escapes) {
                return None;
            }
            match self.hindrance(&corral) {
                Some(cell) if boxes.contains(cell) => corral.fence.insert(cell),
                Some(cell) => {
                    maze.flood(boxes, cell, &mut corral.area);
                    corral.fence |= &maze.touching(boxes, &corral.area);
                }
                None => return Some(corral),
            }
        }
    }

    /// A box or closed-off cell, not yet in `corral`, that a push of its fence would need.
    fn hindrance(&self, corral: &Corral) -> Option<Cell> {
        let mut outside = None;
        for from in corral.fence.iter() {
            for direction in Direction::ALL {
                let push = Way::Push.shift(self.maze, from, direction);
                let stance = self.maze.next(from, direction.opposite());
                let impossible = (stance == Cell::WALL)
                    | !self.live.contains(push.to)
                    | corral.fence.contains(push.to)
                    | corral.fence.contains(stance)
                    | corral.area.contains(stance);
                if impossible {
                    continue;
                }
                let needed = if !self.region.contains(stance) {
                    let reach = || self.maze.region(&corral.fence, self.state.player);
                    outside.get_or_insert_with(reach).contains(stance).then_some(stance)
                } else {
                    Some(push.to)
                        .filter(|&to| !corral.area.contains(to) && !self.region.contains(to))
                };
                if needed.is_some() && !self.is_ruled_out(&corral.fence, push) {
                    return needed;
                }
            }
        }
        None
    }

    fn is_ruled_out(&self, fence: &CellSet, push: Shift) -> bool {
        let mut fence = fence.clone();
        fence.carry(push.from, push.to);
        !(self.affordable)(push) || freezes(self.maze, self.live, &fence, push.to)
    }
}
