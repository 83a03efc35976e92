//! Why a run is made when it is. The test is to leave it out, play on, and see what fails first.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::runs::{Run, Runs};
use crate::explain::order::shut_out_by;
use crate::rules::{Push, Square};
use crate::solver::space::{Maze, State, Way};

/// The effort for a whole plan. Only a huge one runs short, and then looks less far ahead.
const EFFORT: usize = 400_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Left where it is, the box would hinder the run with the index `later`.
    Serves { later: usize, hindrance: Hindrance },
    /// The run could not be made after the one with the index `later`.
    Precedes { later: usize },
    /// These goals, which are filled later, would leave no push onto the run's goal.
    ShutOut { by: Vec<Square> },
    /// Nothing was found that depends on it.
    Free,
}

impl Reason {
    /// The index of the other box's run.
    pub fn later(&self) -> Option<usize> {
        match *self {
            Self::Serves { later, .. } | Self::Precedes { later } => Some(later),
            Self::ShutOut { .. } | Self::Free => None,
        }
    }
}

/// How a box keeps another from being pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    /// It stands on the other's path.
    Path,
    /// The player gets to the other, but not to this square behind it.
    Stance(Square),
    /// The player does not get to the other at all.
    Door,
}

pub struct Reasoner<'a> {
    runs: &'a Runs,
    maze: Maze,
    /// For each goal, the index of the run that fills it for good.
    filled_by: FxHashMap<Square, usize>,
}

impl<'a> Reasoner<'a> {
    pub fn new(runs: &'a Runs) -> Self {
        let last_runs = runs.list.iter().enumerate().filter(|(_, run)| run.next.is_none());
        let filled_by = last_runs.map(|(index, run)| (run.to(), index)).collect();
        Self { runs, maze: Maze::new(runs.start.board()), filled_by }
    }

    /// The state in which each run begins.
    pub fn states(&self) -> impl Iterator<Item = State> {
        let start = State::of(&self.maze, &self.runs.start);
        self.runs.list.iter().scan(start, |state, run| {
            let state = state.as_mut()?;
            let before = state.clone();
            run.pushes.iter().for_each(|&push| self.make(state, push));
            Some(before)
        })
    }

    /// The reason for the run with this `index`, which begins in `state`.
    pub fn reason(&self, index: usize, state: &State) -> Reason {
        let (list, run) = (&self.runs.list, &self.runs.list[index]);
        let is_filled_later = |goal| self.filled_by.get(&goal).is_some_and(|&it| it > index);
        // A box that only steps off its goal and back could have stayed there.
        if run.next.is_none()
            && run.from() != run.to()
            && let Some(by) = shut_out_by(self.runs.start.board(), run.to(), is_filled_later)
        {
            return Reason::ShutOut { by };
        }
        let mut floods = EFFORT / self.maze.flood_effort() / list.len();
        let (mut state, mut reason) = (state.clone(), Reason::Free);
        for (later, other) in
            list.iter().enumerate().take(run.next.unwrap_or(list.len())).skip(index + 1)
        {
            if let Err(hindrance) = self.play(&mut state, &other.pushes) {
                let is_passed = other.path().contains(&run.from());
                let hindrance = if is_passed { Hindrance::Path } else { hindrance };
                return Reason::Serves { later, hindrance };
            }
            if reason == Reason::Free && self.play(&mut state.clone(), &run.pushes).is_err() {
                reason = Reason::Precedes { later };
            }
            floods = floods.saturating_sub(other.pushes.len() + run.pushes.len());
            if floods == 0 {
                break;
            }
        }
        reason
    }

    /// Plays `pushes`, whose boxes are there, or tells what hinders the first that fails.
    pub fn play(&self, state: &mut State, pushes: &[Push]) -> Result<(), Hindrance> {
        let maze = &self.maze;
        for &push in pushes {
            let stance = maze.cell(push.stance());
            if state.boxes.contains(maze.cell(push.to())) {
                return Err(Hindrance::Path);
            }
            if stance != state.player
                && let region = state.region(maze)
                && !region.contains(stance)
            {
                let beside = maze.neighbours(maze.cell(push.from));
                let is_near = beside.iter().any(|&cell| region.contains(cell));
                let is_taken = state.boxes.contains(stance);
                return Err(if is_near || is_taken {
                    Hindrance::Stance(push.stance())
                } else {
                    Hindrance::Door
                });
            }
            self.make(state, push);
        }
        Ok(())
    }

    /// A square that the box of `run` comes to twice, with the player the second time on a side
    /// that was out of reach the first. Of several it is the last.
    pub fn turning_point(&self, run: &Run, state: &State) -> Option<Square> {
        let (mut state, mut found) = (state.clone(), None);
        let mut visits = FxHashMap::from_iter([(run.from(), state.player)]);
        for &push in &run.pushes {
            self.make(&mut state, push);
            if let Some(earlier) = visits.insert(push.to(), state.player)
                && !state.region(&self.maze).contains(earlier)
            {
                found = Some(push.to());
            }
        }
        found
    }

    fn make(&self, state: &mut State, push: Push) {
        *state =
            state.after(Way::Push.shift(&self.maze, self.maze.cell(push.from), push.direction));
    }
}
