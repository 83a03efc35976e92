//! A part of a solution to be solved again: a few boxes are freed for a window of its pushes.
//!
//! The other boxes keep their pushes, in their order. That schedule is cut into stages, and the
//! free boxes may move in the pause before each. As the schedule is known, so is what a free box
//! would need if it were the only one: to dodge each stage, and to pass each door while it is
//! open. These distances, matched to the cells on which the free boxes must end, make a bound far
//! tighter than any for the whole level.

use std::ops::Range;

use super::pause::Pause;
use super::plan::{Plan, play, stance};
use super::room::Room;
use crate::solver::bounds::Distances;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State};

/// What to solve again.
pub struct Cut {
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
    /// The pushes that the free boxes have in the plan.
    pub free_pushes: Vec<Shift>,
}

pub struct Stage {
    /// The boxes that are not free, before `pushes`.
    pub fixed: CellSet,
    pub pushes: Vec<Shift>,
    /// The cells that `pushes` take the box or the player to.
    pub swept: CellSet,
}

/// What a search of a section can do next.
#[derive(Clone, Copy)]
pub enum Step {
    Push(Shift),
    PlayStage,
}

impl Section {
    pub fn new(maze: &Maze, plan: &Plan, cut: &Cut, budget: &mut Budget) -> Result<Self, Stop> {
        budget.work(300 + cut.window.start * 2)?;
        let State { boxes, player } = plan.state_at(cut.window.start);
        let start = State { boxes: cut.freed.clone(), player };
        let (mut end, mut free_pushes) = (start.clone(), Vec::new());
        let (mut stages, mut stage) = (Vec::new(), Stage::new(maze, &boxes - &cut.freed));
        for (index, &push) in cut.window.clone().zip(&plan.pushes[cut.window.clone()]) {
            budget.work(20)?;
            let is_free = end.boxes.contains(push.from);
            if (is_free || cut.pauses.binary_search(&index).is_ok()) && !stage.pushes.is_empty() {
                budget.work(maze.flood_effort())?;
                stages.push(stage.close(maze));
            }
            if is_free {
                play(&mut end, &[push]);
                free_pushes.push(push);
            } else {
                stage.swept.extend([stance(maze, push), push.from, push.to]);
                stage.pushes.push(push);
                end.player = push.player;
            }
        }
        if !stage.pushes.is_empty() {
            stages.push(stage.close(maze));
        }
        stages.push(stage);
        let exit = plan.exit(maze, cut.window.end);
        let distances = measure(maze, &stages, &end, exit, budget)?;
        Ok(Self { start, stages, distances, exit, free_pushes })
    }

    /// The pushes for the window that `steps` amount to.
    pub fn pushes(&self, steps: impl Iterator<Item = Step>) -> Vec<Shift> {
        let (mut pushes, mut stages) = (Vec::new(), self.stages.iter());
        for step in steps {
            match step {
                Step::Push(push) => pushes.push(push),
                Step::PlayStage => pushes.extend(stages.next().iter().flat_map(|it| &it.pushes)),
            }
        }
        pushes
    }
}

impl Stage {
    fn new(maze: &Maze, fixed: CellSet) -> Self {
        Self { fixed, pushes: Vec::new(), swept: maze.empty_set() }
    }

    /// Returns this stage, and begins the next in its place.
    fn close(&mut self, maze: &Maze) -> Self {
        let mut fixed = self.fixed.clone();
        self.pushes.iter().for_each(|push| fixed.carry(push.from, push.to));
        std::mem::replace(self, Self::new(maze, fixed))
    }
}

/// The distances to `end` in the pause before each of the `stages`.
fn measure(
    maze: &Maze,
    stages: &[Stage],
    end: &State,
    exit: Option<Cell>,
    budget: &mut Budget,
) -> Result<Vec<Distances>, Stop> {
    if stages.len() * Pause::bytes(maze, end.boxes.len()) > Room::new(budget).size() {
        return Err(Stop::Memory);
    }
    let mut distances: Vec<Distances> = Vec::with_capacity(stages.len());
    for stage in stages.iter().rev() {
        let pause = Pause::new(maze, stage, &end.boxes, budget)?;
        let pause = match distances.last() {
            None => pause.ending_at(exit),
            Some(later) => pause.followed_by(later),
        };
        distances.push(pause.spread(end.player, budget)?);
    }
    distances.reverse();
    Ok(distances)
}
