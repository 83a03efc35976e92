//! An order in which to pack and park boxes, and how far a position has come with it.

use super::Guide;
use super::planner::{Supply, find_stages};
use crate::solver::find::course::Course;
use crate::solver::find::fess::Progress;
use crate::solver::find::hauls::Haul;
use crate::solver::race::{Budget, Lease, Stop};
use crate::solver::space::{Cell, CellSet, State};

pub struct Plan {
    /// The latest first. The earliest may have boxes already, if the planner gave up.
    stages: Vec<Stage>,
    /// The stages that the position last assessed has reached, or could with one more box.
    prospects: Vec<Prospect>,
    /// Its progress if it has reached none of them.
    fallback: Progress,
    _lease: Lease,
}

struct Stage {
    /// The boxes that are in place.
    boxes: CellSet,
    /// Where the player must be to go on.
    region: CellSet,
    /// Where a box is out of reach of the later stages.
    astray: CellSet,
}

struct Prospect {
    /// How many stages come after it, which is also its index.
    stage: usize,
    lacking: Option<Cell>,
    progress: Progress,
}

impl Plan {
    /// The best plan that about `effort` can find.
    pub fn new(
        course: Course,
        supply: Supply,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (maze, mut lease) = (course.maze, budget.lease());
        let mut stages: Vec<Stage> = Vec::new();
        let mut later: Option<State> = None;
        // Where a box can wait for the later stages.
        let mut usable: Option<CellSet> = None;
        for state in find_stages(course, supply, effort, budget)? {
            lease.grow(2 * size_of::<Stage>() + maze.size() / 2)?;
            budget.work(2 * maze.flood_effort())?;
            if let Some(next) = later.filter(|next| next.boxes.len() > state.boxes.len()) {
                let arrival = &next.boxes - &state.boxes;
                let feeders = course.feeders(&arrival, &state.boxes, Some(next.player), budget)?;
                usable = Some(match usable {
                    Some(usable) => merge(supply, &usable, &feeders, course.origins),
                    None => feeders,
                });
            }
            let astray = &(maze.floor() - usable.as_ref().unwrap_or(maze.floor())) - &state.boxes;
            stages.push(Stage { boxes: state.boxes.clone(), region: state.region(maze), astray });
            later = Some(state);
        }
        Ok(Self { stages, prospects: Vec::new(), fallback: Progress::default(), _lease: lease })
    }

    /// The latest stage that is reached if a box goes `from` one cell `to` another, and the
    /// progress towards it before that.
    #[inline]
    fn stage_after(&self, (from, to): (Cell, Cell), player: Cell) -> (&Stage, Progress) {
        let reached = |prospect: &&Prospect| {
            let stage = &self.stages[prospect.stage];
            prospect.lacking.is_none_or(|cell| cell == to)
                && (from == to || !stage.boxes.contains(from))
                && stage.region.contains(player)
        };
        match self.prospects.iter().find(reached) {
            Some(prospect) => (&self.stages[prospect.stage], prospect.progress),
            None => (&self.stages[self.stages.len() - 1], self.fallback),
        }
    }
}

/// Where a box can wait, given the cells that serve the `later` stages and those that serve `this`
/// one. With one basin for all it must serve every stage, if any origin does; else one is enough.
fn merge(supply: Supply, later: &CellSet, this: &CellSet, origins: &CellSet) -> CellSet {
    let both = later & this;
    if supply == Supply::Basin && both.intersects(origins) { both } else { later | this }
}

impl Guide for Plan {
    fn assess(&mut self, state: &State, budget: &mut Budget) -> Result<Progress, Stop> {
        let boxes = &state.boxes;
        budget.work(self.stages.len() * (10 + 2 * boxes.words().len()))?;
        self.prospects.clear();
        for (index, stage) in self.stages.iter().enumerate() {
            let lacking = &stage.boxes - boxes;
            let (count, is_earliest) = (lacking.len(), index + 1 == self.stages.len());
            if count <= 1 || is_earliest {
                let progress = Progress::new(boxes.count_shared(&stage.astray), index + count);
                if is_earliest {
                    self.fallback = progress;
                } else {
                    self.prospects.push(Prospect {
                        stage: index,
                        lacking: lacking.first(),
                        progress,
                    });
                }
            }
        }
        Ok(self.stage_after((Cell::WALL, Cell::WALL), state.player).1)
    }

    fn after_hauls(&self, _others: &CellSet) -> impl Fn(Haul) -> Progress {
        |Haul { from, to, player, .. }| {
            let (Stage { boxes, astray, .. }, before) = self.stage_after((from, to), player);
            let count = |set: &CellSet, cell| u32::from(set.contains(cell));
            Progress {
                strays: before.strays + count(astray, to) - count(astray, from),
                steps: before.steps + count(boxes, from) - count(boxes, to),
            }
        }
    }

    fn haul_effort(&self) -> usize {
        10 + self.prospects.len()
    }
}
