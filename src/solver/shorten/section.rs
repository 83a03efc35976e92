//! A part of a solution to be solved again: a few boxes are freed for a window of its pushes.
//!
//! The other boxes keep their pushes, in their order. That schedule is cut into phases, and the
//! free boxes may move in the pause before each. As the schedule is known, so is what a free box
//! would need if it were the only one: to dodge each phase, and to pass each door while it is
//! open. These distances, matched to the cells on which the free boxes must end, make a bound far
//! tighter than any for the whole level.

use std::ops::Range;

use super::pause::Pause;
use super::push_list::{PushList, fingerprint};
use crate::solver::bounds::Distances;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

/// What to solve again.
pub struct Neighbourhood {
    pub window: Range<usize>,
    /// Where the free boxes stand as the window begins. There must be one.
    pub freed: CellSet,
    /// The pushes, in rising order, before which to pause even if no free box moved there.
    pub pauses: Vec<usize>,
}

/// How a section must end.
pub struct Finish {
    pub way: Way,
    /// As many sets of cells as there are free boxes. Each must hold a box of its own.
    pub ends: Vec<CellSet>,
    /// Where the player must get to.
    pub exit: Option<Cell>,
}

pub struct Section {
    /// The free boxes and the player as the window begins.
    pub start: State,
    /// The last has no pushes.
    pub phases: Vec<Phase>,
    /// For each phase, the distances in the pause before it.
    pub distances: Vec<Distances>,
    /// Where the player must get to for the push after the window.
    pub exit: Option<Cell>,
    /// The pushes that the free boxes have in the list.
    pub free_pushes: Vec<Shift>,
}

/// A stretch of the pushes that a section leaves as they are.
pub struct Phase {
    /// The boxes that are not free, before `pushes`.
    pub fixed: CellSet,
    pub pushes: Vec<Shift>,
    /// The cells that `pushes` take the box or the player to.
    pub swept: CellSet,
}

impl Phase {
    fn new(maze: &Maze, fixed: CellSet) -> Self {
        Self { fixed, pushes: Vec::new(), swept: maze.empty_set() }
    }

    /// Returns this phase, and begins the next in its place.
    fn close(&mut self, maze: &Maze) -> Self {
        let mut fixed = self.fixed.clone();
        self.pushes.iter().for_each(|push| fixed.carry(push.from, push.to));
        std::mem::replace(self, Self::new(maze, fixed))
    }
}

/// What a search of a section can do next.
#[derive(Clone, Copy)]
pub enum Action {
    Push(Shift),
    PlayPhase,
}

impl Action {
    /// The pushes that this makes in the pause before `phase`, and the phase that then comes next.
    pub fn outcome<'a>(&'a self, section: &'a Section, phase: usize) -> (&'a [Shift], usize) {
        match self {
            Self::Push(push) => (std::slice::from_ref(push), phase),
            Self::PlayPhase => (&section.phases[phase].pushes, phase + 1),
        }
    }

    /// What this changes in the fingerprint of `phase` and the free boxes.
    pub fn fingerprint(self, phase: usize) -> u64 {
        match self {
            Self::Push(push) => fingerprint(push.from) ^ fingerprint(push.to),
            Self::PlayPhase => fingerprint(Cell(!(phase as u32))),
        }
    }
}

impl Section {
    /// A section whose free boxes end on the cells on which they did.
    pub fn new(
        maze: &Maze,
        list: &PushList,
        neighbourhood: &Neighbourhood,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let as_before = |boxes: &CellSet| Finish {
            way: Way::Push,
            ends: boxes.iter().map(|cell| maze.set_of([cell])).collect(),
            exit: list.exit(maze, neighbourhood.window.end),
        };
        Self::ending(maze, list, neighbourhood, as_before, meter)
    }

    /// A section with any `finish`, which is told where the list leaves the free boxes.
    pub fn ending(
        maze: &Maze,
        list: &PushList,
        neighbourhood: &Neighbourhood,
        finish: impl FnOnce(&CellSet) -> Finish,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        meter.work(300 + neighbourhood.window.start * 2)?;
        let State { boxes, player } = list.state_at(neighbourhood.window.start);
        let start = State { boxes: neighbourhood.freed.clone(), player };
        let (mut end, mut free_pushes) = (start.clone(), Vec::new());
        let (mut phases, mut phase) = (Vec::new(), Phase::new(maze, &boxes - &neighbourhood.freed));
        for (index, &push) in
            neighbourhood.window.clone().zip(&list.pushes[neighbourhood.window.clone()])
        {
            meter.work(20)?;
            let is_free = end.boxes.contains(push.from);
            if (is_free || neighbourhood.pauses.binary_search(&index).is_ok())
                && !phase.pushes.is_empty()
            {
                meter.work(maze.flood_effort())?;
                phases.push(phase.close(maze));
            }
            if is_free {
                end.play(&[push]);
                free_pushes.push(push);
            } else {
                phase.swept.extend([push.stance(maze), push.from, push.to, push.player]);
                phase.pushes.push(push);
                end.player = push.player;
            }
        }
        if !phase.pushes.is_empty() {
            phases.push(phase.close(maze));
        }
        phases.push(phase);
        let finish = finish(&end.boxes);
        let distances = measure(maze, &phases, &finish, end.player, meter)?;
        Ok(Self { start, phases, distances, exit: finish.exit, free_pushes })
    }

    /// The pushes for the window that `steps` amount to.
    pub fn pushes(&self, steps: impl Iterator<Item = Action>) -> Vec<Shift> {
        let (mut pushes, mut phases) = (Vec::new(), self.phases.iter());
        for step in steps {
            match step {
                Action::Push(push) => pushes.push(push),
                Action::PlayPhase => pushes.extend(phases.next().iter().flat_map(|it| &it.pushes)),
            }
        }
        pushes
    }
}

/// The distances to the `finish` in the pause before each of the `phases`.
fn measure(
    maze: &Maze,
    phases: &[Phase],
    finish: &Finish,
    last_player: Cell,
    meter: &mut Meter,
) -> Result<Vec<Distances>, Stop> {
    if phases.len() * Pause::bytes(maze, finish.ends.len()) > meter.lease().most() {
        return Err(Stop::Memory);
    }
    let mut distances: Vec<Distances> = Vec::with_capacity(phases.len());
    for phase in phases.iter().rev() {
        let pause = Pause::new(maze, phase, finish, meter)?;
        let pause = match distances.last() {
            None => pause.last(),
            Some(later) => pause.followed_by(later),
        };
        distances.push(pause.spread(last_player, meter)?);
    }
    distances.reverse();
    Ok(distances)
}
