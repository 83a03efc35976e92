//! PI-corrals: closed-off areas that must be dealt with, and so may be dealt with first.
//!
//! Take an area that the player cannot reach and a fence of boxes that includes all that touch
//! it. Suppose that a fence box is off its goal or the area has an empty goal: then some fence box
//! must move. Suppose too that every push which could be the fence's first, even with all other
//! boxes gone, goes into the area and can be played now. Playing it now only clears space outside,
//! so any solution can be reordered, at the same length, to begin with one of these pushes.

use super::freezes_after;
use crate::rules::Direction;
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

/// The look for corrals gives up after so many flood fills, which only levels with dozens of
/// closed areas need. There each area grows into all the others, at great cost and to no gain.
const MOST_FLOODS: usize = 64;
/// On a huge floor it gives up sooner, after about this effort.
const MOST_EFFORT: usize = 1_000_000;

/// A guess at the effort of [`corral_pushes`].
pub fn corral_effort(maze: &Maze, state: &State) -> usize {
    state.boxes.len() * maze.flood_effort() / 2
}

/// Narrows `pushes`, the legal ones from `region`, to those of the PI-corral that has fewest, and
/// returns its fence. None left proves the position dead.
/// Unless `state` has a box for every goal, each empty goal must lie in `region`.
pub fn corral_pushes(
    maze: &Maze,
    live: &CellSet,
    state: &State,
    region: &CellSet,
    pushes: &mut Vec<Shift>,
) -> Option<CellSet> {
    let search = CorralSearch { maze, live, state, region, pushes, affordable: |_| true };
    let must_open = |corral: &Corral| {
        !corral.fence.is_subset(maze.goals()) || corral.area.intersects(maze.goals())
    };
    let corral = search.narrowest_corral(must_open)?;
    pushes.retain(|push| corral.is_entered_by(push));
    Some(corral.fence)
}

/// Those of `boxes` that touch `area`, and those that touch them.
#[inline]
pub fn fence_round(maze: &Maze, boxes: &CellSet, area: &CellSet) -> CellSet {
    let fence = maze.touching(boxes, area);
    &fence | &maze.touching(boxes, &fence)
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
pub struct CorralSearch<'a, F> {
    pub maze: &'a Maze,
    pub live: &'a CellSet,
    pub state: &'a State,
    pub region: &'a CellSet,
    /// The legal pushes.
    pub pushes: &'a [Shift],
    /// False for pushes that no solution of interest makes.
    pub affordable: F,
}

impl<F: Fn(Shift) -> bool> CorralSearch<'_, F> {
    /// Among the PI-corrals that `must_open`, the one with fewest pushes.
    pub fn narrowest_corral(&self, must_open: impl Fn(&Corral) -> bool) -> Option<Corral> {
        let (maze, boxes) = (self.maze, &self.state.boxes);
        let mut closed = maze.floor() - self.region;
        closed -= boxes;
        closed.first()?;
        // A box that can escape whatever its fence is spares the trouble of completing that.
        let escapes =
            |push: &&Shift| self.region.contains(push.to) && !self.is_ruled_out(boxes, **push);
        let loose = maze.set_of(self.pushes.iter().filter(escapes).map(|push| push.from));
        let corrals = std::iter::from_fn(|| {
            let area = maze.region(boxes, closed.first()?);
            closed -= &area;
            Some(Corral { fence: maze.touching(boxes, &area), area })
        });
        let pushes = |corral: &Corral| {
            let entering = self.pushes.iter().filter(|push| corral.is_entered_by(push));
            entering.filter(|&&push| (self.affordable)(push)).count()
        };
        let mut floods = MOST_FLOODS.min(MOST_EFFORT / maze.flood_effort());
        let hopeful = corrals.take(floods).filter(|corral| !corral.fence.intersects(&loose));
        let complete = hopeful.filter_map(|corral| self.complete(corral, &loose, &mut floods));
        complete.filter(must_open).min_by_key(pushes)
    }

    /// Grows `corral` by whatever hinders its pushes until it is a PI-corral, if it can be.
    ///
    /// A larger corral only rules more pushes out, so no box needs checking twice.
    fn complete(&self, mut corral: Corral, loose: &CellSet, floods: &mut usize) -> Option<Corral> {
        let (maze, boxes) = (self.maze, &self.state.boxes);
        let (mut checked, mut outside) = (maze.empty_set(), None);
        while checked != corral.fence {
            let unchecked = &corral.fence - &checked;
            let escapes = |push: &Shift| {
                unchecked.contains(push.from)
                    && self.region.contains(push.to)
                    && !self.is_ruled_out(&corral.fence, *push)
            };
            if self.pushes.iter().any(escapes) {
                return None;
            }
            for from in unchecked.iter() {
                while let Some(cell) = self.hindrance(&corral, from, &mut outside) {
                    if boxes.contains(cell) {
                        corral.fence.insert(cell);
                    } else {
                        maze.flood(boxes, cell, &mut corral.area);
                        corral.fence |= &maze.touching(boxes, &corral.area);
                    }
                    (outside, *floods) = (None, floods.checked_sub(1)?);
                    if corral.fence.intersects(loose) {
                        return None;
                    }
                }
            }
            checked |= &unchecked;
        }
        Some(corral)
    }

    /// A box or closed-off cell, not yet in `corral`, that a push of its box on `from` would need.
    /// `outside` caches where the player could go if the fence stood alone.
    #[inline]
    fn hindrance(
        &self,
        corral: &Corral,
        from: Cell,
        outside: &mut Option<CellSet>,
    ) -> Option<Cell> {
        let around = self.maze.neighbours(from);
        let is_open = around.map(|cell| cell != Cell::WALL && !corral.fence.contains(cell));
        for direction in Direction::ALL {
            let (ahead, behind) = (direction as usize, direction.opposite() as usize);
            let (to, stance) = (around[ahead], around[behind]);
            if !(is_open[ahead] & is_open[behind]) || !self.live.contains(to) {
                continue;
            }
            let is_playable = self.region.contains(stance);
            let needed = if is_playable { to } else { stance };
            if corral.area.contains(needed) || self.region.contains(needed) {
                continue;
            }
            let reach = || self.maze.region(&corral.fence, self.state.player);
            if !self.is_ruled_out(&corral.fence, Way::Push.shift(self.maze, from, direction))
                && (is_playable || outside.get_or_insert_with(reach).contains(stance))
            {
                return Some(needed);
            }
        }
        None
    }

    fn is_ruled_out(&self, fence: &CellSet, push: Shift) -> bool {
        !(self.affordable)(push) || freezes_after(self.maze, self.live, fence, push)
    }
}
