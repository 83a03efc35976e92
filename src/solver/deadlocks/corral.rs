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
    let mut closed = maze.floor() - region;
    closed -= &state.boxes;
    let scene = Scene { maze, live, state, region, pushes };
    let mut best: Option<(usize, Corral)> = None;
    while let Some(seed) = closed.first() {
        let area = maze.region(&state.boxes, seed);
        closed -= &area;
        let corral = Corral { fence: maze.touching(&state.boxes, &area), area };
        if let Some(corral) = scene.complete(corral) {
            let count = scene.pushes.iter().filter(|push| corral.is_entered_by(push)).count();
            if best.as_ref().is_none_or(|(fewest, _)| count < *fewest) {
                best = Some((count, corral));
            }
        }
    }
    if let Some((_, corral)) = best {
        pushes.retain(|push| corral.is_entered_by(push));
    }
}

struct Corral {
    area: CellSet,
    fence: CellSet,
}

impl Corral {
    fn is_entered_by(&self, push: &Shift) -> bool {
        self.area.contains(push.to)
    }
}

struct Scene<'a> {
    maze: &'a Maze,
    live: &'a CellSet,
    state: &'a State,
    region: &'a CellSet,
    pushes: &'a [Shift],
}

impl Scene<'_> {
    /// Grows `corral` by whatever hinders its pushes until it is a PI-corral, if it can be.
    fn complete(&self, mut corral: Corral) -> Option<Corral> {
        let (maze, boxes) = (self.maze, &self.state.boxes);
        loop {
            let escapes = |push: &Shift| {
                corral.fence.contains(push.from)
                    && self.region.contains(push.to)
                    && !self.is_fatal(&corral.fence, *push)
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
                None => {
                    let at_rest = corral.fence.is_subset(maze.goals());
                    return (!at_rest || corral.area.intersects(maze.goals())).then_some(corral);
                }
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
                if needed.is_some() && !self.is_fatal(&corral.fence, push) {
                    return needed;
                }
            }
        }
        None
    }

    fn is_fatal(&self, fence: &CellSet, push: Shift) -> bool {
        let mut fence = fence.clone();
        fence.carry(push.from, push.to);
        freezes(self.maze, self.live, &fence, push.to)
    }
}
