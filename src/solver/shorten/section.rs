//! A part of a solution to be solved again: a few boxes are freed for a window of its pushes.
//!
//! The other boxes keep their pushes, in their order. That schedule is cut into stages, and the
//! free boxes may move in the pause before each. As the schedule is known, so is what a free box
//! would need if it were the only one: to dodge each stage, and to pass each door while it is
//! open. These distances, matched to the cells on which the free boxes must end, make a bound far
//! tighter than any for the whole level.

use std::ops::Range;

use super::pause::Pause;
use super::push_list::{PushList, fingerprint};
use super::stage::Stage;
use crate::solver::bounds::Distances;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State};

/// What to solve again.
pub struct Neighbourhood {
    pub window: Range<usize>,
    /// Where the free boxes stand as the window begins. There must be one.
    pub freed: CellSet,
    /// The pushes, in rising order, before which to pause even if no free box moved there.
    pub pauses: Vec<usize>,
}

pub struct Section {
    /// The free boxes and the player as the window begins.
    pub start: State,
    /// The last has no pushes.
    pub stages: Vec<Stage>,
    /// For each stage, the distances in the pause before it.
    pub distances: Vec<Distances>,
    /// Where the player must get to for the push after the window.
    pub exit: Option<Cell>,
    /// The pushes that the free boxes have in the list.
    pub free_pushes: Vec<Shift>,
}

/// What a search of a section can do next.
#[derive(Clone, Copy)]
pub enum Action {
    Push(Shift),
    PlayStage,
}

impl Action {
    /// The pushes that this makes in the pause before `stage`, and the stage that then comes next.
    pub fn outcome<'a>(&'a self, section: &'a Section, stage: usize) -> (&'a [Shift], usize) {
        match self {
            Self::Push(push) => (std::slice::from_ref(push), stage),
            Self::PlayStage => (&section.stages[stage].pushes, stage + 1),
        }
    }

    /// What this changes in the fingerprint of `stage` and the free boxes.
    pub fn fingerprint(self, stage: usize) -> u64 {
        match self {
            Self::Push(push) => fingerprint(push.from) ^ fingerprint(push.to),
            Self::PlayStage => fingerprint(Cell(!(stage as u32))),
        }
    }
}

impl Section {
    pub fn new(
        maze: &Maze,
        list: &PushList,
        neighbourhood: &Neighbourhood,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        meter.work(300 + neighbourhood.window.start * 2)?;
        let State { boxes, player } = list.state_at(neighbourhood.window.start);
        let start = State { boxes: neighbourhood.freed.clone(), player };
        let (mut end, mut free_pushes) = (start.clone(), Vec::new());
        let (mut stages, mut stage) = (Vec::new(), Stage::new(maze, &boxes - &neighbourhood.freed));
        for (index, &push) in
            neighbourhood.window.clone().zip(&list.pushes[neighbourhood.window.clone()])
        {
            meter.work(20)?;
            let is_free = end.boxes.contains(push.from);
            if (is_free || neighbourhood.pauses.binary_search(&index).is_ok())
                && !stage.pushes.is_empty()
            {
                meter.work(maze.flood_effort())?;
                stages.push(stage.close(maze));
            }
            if is_free {
                end.play(&[push]);
                free_pushes.push(push);
            } else {
                stage.swept.extend([push.stance(maze), push.from, push.to]);
                stage.pushes.push(push);
                end.player = push.player;
            }
        }
        if !stage.pushes.is_empty() {
            stages.push(stage.close(maze));
        }
        stages.push(stage);
        let exit = list.exit(maze, neighbourhood.window.end);
        let distances = measure(maze, &stages, &end, exit, meter)?;
        Ok(Self { start, stages, distances, exit, free_pushes })
    }

    /// The pushes for the window that `steps` amount to.
    pub fn pushes(&self, steps: impl Iterator<Item = Action>) -> Vec<Shift> {
        let (mut pushes, mut stages) = (Vec::new(), self.stages.iter());
        for step in steps {
            match step {
                Action::Push(push) => pushes.push(push),
                Action::PlayStage => pushes.extend(stages.next().iter().flat_map(|it| &it.pushes)),
            }
        }
        pushes
    }
}

/// The distances to `end` in the pause before each of the `stages`.
fn measure(
    maze: &Maze,
    stages: &[Stage],
    end: &State,
    exit: Option<Cell>,
    meter: &mut Meter,
) -> Result<Vec<Distances>, Stop> {
    if stages.len() * Pause::bytes(maze, end.boxes.len()) > meter.lease().most() {
        return Err(Stop::Memory);
    }
    let mut distances: Vec<Distances> = Vec::with_capacity(stages.len());
    for stage in stages.iter().rev() {
        let pause = Pause::new(maze, stage, &end.boxes, meter)?;
        let pause = match distances.last() {
            None => pause.ending_at(exit),
            Some(later) => pause.followed_by(later),
        };
        distances.push(pause.spread(end.player, meter)?);
    }
    distances.reverse();
    Ok(distances)
}
