//! Whether one set of boxes is dead by itself, and why.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::reason::Reason;
use crate::solver::bounds::Distances;
use crate::solver::deadlocks::{freezes, frozen_among};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, State, Way};

/// The board and the player, against which sets of boxes are tried.
pub struct Trial<'a> {
    pub maze: &'a Maze,
    pub distances: &'a Distances,
    pub player: Cell,
}

/// How a search treats boxes that have come clear of every closed-off area.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strays {
    Keep,
    /// Sound, since fewer boxes are never harder; and it spares the search their wanderings.
    Drop,
}

impl Trial<'_> {
    /// Whether `boxes` are proven dead with the others gone, by a rule or by a search of this
    /// effort.
    pub fn proves_dead(
        &self,
        boxes: &CellSet,
        effort: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        meter.work(self.maze.flood_effort() + boxes.len() * boxes.len())?;
        if self.is_frozen(boxes) || self.crowd(boxes).is_some() {
            return Ok(true);
        }
        for strays in [Strays::Drop, Strays::Keep] {
            if meter.attempt(effort, |meter| self.exhausts(boxes, strays, meter))? == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether every line of pushes ends with a box off its goal. The search heads for the goals,
    /// so that a set which is not dead is soon cleared.
    fn exhausts(&self, boxes: &CellSet, strays: Strays, meter: &mut Meter) -> Result<bool, Stop> {
        let (maze, live) = (self.maze, self.distances.live());
        let mut states = vec![State { boxes: boxes.clone(), player: self.player }];
        let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
        let (mut seen, mut pushes) = (FxHashSet::default(), Vec::new());
        while let Some((_, index)) = queue.pop() {
            let state = states[index].clone();
            if state.boxes.is_subset(maze.goals()) {
                return Ok(false);
            }
            Way::Push.list_shifts(maze, &state.boxes, &state.region(maze), live, &mut pushes);
            for &push in &pushes {
                meter.node(100 + 2 * maze.flood_effort() + 4 * boxes.len())?;
                let mut next = state.after(push);
                if freezes(maze, live, &next.boxes, push.to) {
                    continue;
                }
                if strays == Strays::Drop {
                    next.boxes = self.fences(&next.boxes, next.player);
                }
                if let Some(distance) = self.distance(&next)
                    && seen.insert(next.clone().normalised(maze))
                {
                    queue.push((Reverse(distance), states.len()));
                    states.push(next);
                }
            }
        }
        Ok(true)
    }

    /// The pushes that take each box to its nearest goal; `None` if one reaches none.
    fn distance(&self, state: &State) -> Option<u32> {
        let place = |cell| self.distances.sides().place(cell, state.player);
        let distances = state.boxes.iter().map(|cell| self.distances.nearest(place(cell)));
        Some(distances.fold(0, u32::saturating_add)).filter(|&sum| sum < Distances::FAR)
    }

    /// The boxes that border floor which `player` cannot reach, and the boxes beside those.
    pub fn fences(&self, boxes: &CellSet, player: Cell) -> CellSet {
        let closed = &(self.maze.floor() - boxes) - &self.maze.region(boxes, player);
        let fences = self.maze.touching(boxes, &closed);
        &fences | &self.maze.touching(boxes, &fences)
    }

    /// Some of `boxes` that together reach fewer goals than they number.
    pub fn crowd(&self, boxes: &CellSet) -> Option<CellSet> {
        if !self.distances.has_rows() {
            return (boxes.len() > self.maze.goals().len()).then(|| boxes.clone());
        }
        let mut holders = vec![None; self.distances.targets().len()];
        boxes.iter().find_map(|cell| {
            let mut rivals = self.maze.empty_set();
            (!self.seat(cell, &mut holders, &mut rivals)).then_some(rivals)
        })
    }

    /// Gives the box on `cell` a goal, moving `rivals` on to others. If that fails, they and it
    /// are one more than the goals that they reach.
    fn seat(&self, cell: Cell, holders: &mut [Option<Cell>], rivals: &mut CellSet) -> bool {
        rivals.insert(cell);
        let row = self.distances.row(self.distances.sides().place(cell, self.player));
        let mut goals = (0..row.len()).filter(|&goal| row[goal] < Distances::FAR);
        let goal = goals.clone().find(|&goal| holders[goal].is_none()).or_else(|| {
            goals.find(|&goal| {
                holders[goal]
                    .is_some_and(|it| !rivals.contains(it) && self.seat(it, holders, rivals))
            })
        });
        goal.inspect(|&goal| holders[goal] = Some(cell)).is_some()
    }

    pub fn is_stranded(&self, cell: Cell) -> bool {
        self.distances.nearest(self.distances.sides().place(cell, self.player)) >= Distances::FAR
    }

    fn is_frozen(&self, boxes: &CellSet) -> bool {
        !frozen_among(self.maze, self.distances.live(), boxes).is_subset(self.maze.goals())
    }

    pub fn reason(&self, guilty: &CellSet) -> Reason {
        let stuck = frozen_among(self.maze, self.distances.live(), guilty);
        let loose = guilty - &stuck;
        if guilty.len() == 1 {
            Reason::Stranded
        } else if self.is_frozen(guilty) {
            Reason::Frozen
        } else if self.crowd(guilty).is_some() || (!stuck.is_empty() && loose.len() == 1) {
            Reason::NoGoalLeft
        } else if !self.fences(guilty, self.player).is_empty() {
            Reason::ClosedOff
        } else {
            Reason::Tangled
        }
    }
}
