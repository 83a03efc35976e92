//! An order in which to pack and park boxes, and how far a position has come with it.
//!
//! It may be wrong: it orders a search, and prunes nothing.

use super::unpacking::{Supply, find_phases};
use crate::solver::find::course::Course;
use crate::solver::find::fess::Progress;
use crate::solver::findings::Findings;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, MacroMove, State};

pub struct PackingOrder {
    /// The latest first. The earliest may have boxes already, if unpacking gave up.
    phases: Vec<Phase>,
    /// The phases that the position last assessed has reached, or could with one more box.
    prospects: Vec<Prospect>,
    /// Its progress if it has reached none of them.
    fallback: Progress,
    _lease: Lease,
}

struct Phase {
    /// The boxes that are in place.
    boxes: CellSet,
    /// Where the player must be to go on.
    region: CellSet,
    /// Where a box is out of reach of the later phases.
    astray: CellSet,
}

struct Prospect {
    /// How many phases come after it, which is also its index.
    phase: usize,
    lacking: Option<Cell>,
    progress: Progress,
}

impl PackingOrder {
    /// The best packing order that about `effort` can find.
    pub fn new(
        course: Course,
        supply: Supply,
        effort: u64,
        findings: &Findings,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (maze, mut lease) = (course.maze, meter.lease());
        let mut phases: Vec<Phase> = Vec::new();
        let mut later: Option<State> = None;
        // Where a box can wait for the later phases.
        let mut usable: Option<CellSet> = None;
        for state in find_phases(course, supply, effort, findings, meter)? {
            lease.grow(2 * size_of::<Phase>() + maze.size() / 2)?;
            meter.work(2 * maze.flood_effort())?;
            if let Some(next) = later.filter(|next| next.boxes.len() > state.boxes.len()) {
                let arrival = &next.boxes - &state.boxes;
                let feeders = course.feeders(&arrival, &state.boxes, Some(next.player), meter)?;
                usable = Some(match usable {
                    Some(usable) => merge(supply, &usable, &feeders, course.origins),
                    None => feeders,
                });
            }
            let astray = &(maze.floor() - usable.as_ref().unwrap_or(maze.floor())) - &state.boxes;
            phases.push(Phase { boxes: state.boxes.clone(), region: state.region(maze), astray });
            later = Some(state);
        }
        Ok(Self { phases, prospects: Vec::new(), fallback: Progress::default(), _lease: lease })
    }

    /// The latest phase that is reached if a box goes `from` one cell `to` another, and the
    /// progress towards it before that.
    #[inline]
    fn phase_after(&self, (from, to): (Cell, Cell), player: Cell) -> (&Phase, Progress) {
        let reached = |prospect: &&Prospect| {
            let phase = &self.phases[prospect.phase];
            prospect.lacking.is_none_or(|cell| cell == to)
                && (from == to || !phase.boxes.contains(from))
                && phase.region.contains(player)
        };
        match self.prospects.iter().find(reached) {
            Some(prospect) => (&self.phases[prospect.phase], prospect.progress),
            None => (&self.phases[self.phases.len() - 1], self.fallback),
        }
    }

    /// Turns to `state`, and tells its progress.
    pub fn assess(&mut self, state: &State, meter: &mut Meter) -> Result<Progress, Stop> {
        let boxes = &state.boxes;
        meter.work(self.phases.len() * (10 + 2 * boxes.words().len()))?;
        self.prospects.clear();
        for (index, phase) in self.phases.iter().enumerate() {
            let lacking = &phase.boxes - boxes;
            let (count, is_earliest) = (lacking.len(), index + 1 == self.phases.len());
            if count <= 1 || is_earliest {
                let progress = Progress::new(boxes.count_shared(&phase.astray), index + count);
                if is_earliest {
                    self.fallback = progress;
                } else {
                    self.prospects.push(Prospect {
                        phase: index,
                        lacking: lacking.first(),
                        progress,
                    });
                }
            }
        }
        Ok(self.phase_after((Cell::WALL, Cell::WALL), state.player).1)
    }

    /// The progress after a macro move from the state last assessed.
    #[inline]
    pub fn after(&self, MacroMove { from, to, player, .. }: MacroMove) -> Progress {
        let (Phase { boxes, astray, .. }, before) = self.phase_after((from, to), player);
        let count = |set: &CellSet, cell| u32::from(set.contains(cell));
        Progress {
            strays: before.strays + count(astray, to) - count(astray, from),
            steps: before.steps + count(boxes, from) - count(boxes, to),
        }
    }

    /// A guess at the effort of [`Self::after`].
    pub fn macro_move_effort(&self) -> usize {
        10 + self.prospects.len()
    }
}

/// Where a box can wait, given the cells that serve the `later` phases and those that serve `this`
/// one. With one basin for all it must serve every phase, if any origin does; else one is enough.
fn merge(supply: Supply, later: &CellSet, this: &CellSet, origins: &CellSet) -> CellSet {
    let both = later & this;
    if supply == Supply::Basin && both.intersects(origins) { both } else { later | this }
}
