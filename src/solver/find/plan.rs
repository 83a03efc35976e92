//! An order in which to pack and park boxes, and how far a position has come with it.

use super::course::{Course, range};
use super::hauls::Haul;
use super::knob;
use crate::solver::race::{Budget, Lease, Stop};
use crate::solver::space::{Cell, CellSet, State};

pub struct Plan {
    stages: Vec<Stage>,
    _lease: Lease,
}

struct Stage {
    /// The boxes that are in place.
    boxes: CellSet,
    /// Where the player must be to go on.
    region: CellSet,
    /// Where a box is shut out of later stages.
    astray: CellSet,
}

/// Which boxes count as strays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strays {
    /// Those that some later stage could not use.
    AtRisk,
    /// Those that no later stage could use.
    ShutOut,
}

/// How far a position is from the end of the plan.
#[derive(Clone, Copy)]
pub struct Progress {
    pub steps: usize,
    pub strays: usize,
}

/// The stages that a position has reached, or could with one more box; the latest first.
#[derive(Default)]
pub struct Prospects(Vec<Prospect>);

struct Prospect {
    stage: usize,
    lacking: Option<Cell>,
    progress: Progress,
}

impl Plan {
    /// The plan that goes through `states`.
    pub fn new(course: Course, states: &[State], strays: Strays, budget: &mut Budget) -> Result<Self, Stop> {
        let maze = course.maze;
        let mut lease = budget.lease();
        lease.grow(states.len() * (size_of::<Stage>() + maze.size() / 2))?;
        let mut stages = Vec::new();
        let mut usable: Option<CellSet> = None;
        for (index, state) in states.iter().enumerate().rev() {
            if let Some(next) = states.get(index + 1).filter(|next| next.boxes.len() > state.boxes.len()) {
                let arrival = &next.boxes - &state.boxes;
                let feeders = range(maze, course.way.reversed(), &state.boxes, &arrival, Some(next.player), budget)?;
                usable = Some(match (usable, strays) {
                    (None, _) => feeders,
                    (Some(later), Strays::AtRisk) if (&later & &feeders).intersects(course.origins) => &later & &feeders,
                    (Some(later), _) => &later | &feeders,
                });
            }
            let astray = usable.as_ref().map_or(maze.empty_set(), |usable| &(maze.floor() - usable) - &state.boxes);
            let astray = if knob!("GS", 0) == 1 { &astray - course.targets.cells } else { astray };
            stages.push(Stage { boxes: state.boxes.clone(), region: state.region(maze), astray });
        }
        stages.reverse();
        Ok(Self { stages, _lease: lease })
    }

    pub fn len(&self) -> usize {
        self.stages.len()
    }

    pub fn assess(&self, boxes: &CellSet, prospects: &mut Prospects) {
        prospects.0.clear();
        for (index, stage) in self.stages.iter().enumerate().rev() {
            let lacking = &stage.boxes - boxes;
            let count = lacking.len();
            if count <= 1 || index == 0 {
                let steps = self.stages.len() - 1 - index + count;
                let progress = Progress { steps, strays: boxes.count_shared(&stage.astray) };
                prospects.0.push(Prospect { stage: index, lacking: lacking.first(), progress });
            }
        }
    }

    /// The progress after `haul` from the position that has these `prospects`.
    #[inline]
    pub fn progress(&self, prospects: &Prospects, haul: Haul) -> Progress {
        let reached = |prospect: &&Prospect| {
            let stage = &self.stages[prospect.stage];
            prospect.stage == 0
                || prospect.lacking.is_none_or(|cell| cell == haul.to)
                    && (!stage.boxes.contains(haul.from) || haul.from == haul.to)
                    && stage.region.contains(haul.player)
        };
        let Prospect { stage, progress, .. } = prospects.0.iter().find(reached).expect("the first stage is always listed");
        let Stage { boxes, astray, .. } = &self.stages[*stage];
        let count = |set: &CellSet, cell| usize::from(set.contains(cell));
        Progress {
            steps: progress.steps + count(boxes, haul.from) - count(boxes, haul.to),
            strays: progress.strays + count(astray, haul.to) - count(astray, haul.from),
        }
    }
}
