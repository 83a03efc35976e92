//! Why a dead position is dead: the fewest boxes found to be at fault, and the reason.
//!
//! Taking boxes away never makes a position harder, so long as any goals may be used. A set of
//! boxes is blamed only when it is proven dead that way, with all the others gone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use rustc_hash::FxHashSet;

use super::bounds::{Distances, Targets};
use super::deadlocks::{freezes, frozen_among, frozen_around};
use super::race::{Budget, Memory, Race, Stop};
use super::space::{Cell, CellSet, Maze, State, Way};
use super::{Cancel, Limits};
use crate::rules::{Position, Square};

/// The effort for a search of one set, at first and when that has not been enough.
const SEARCH_EFFORTS: [u64; 2] = [500_000, 20_000_000];
/// The effort for looking through all sets that are smaller than the best so far.
const SURVEY_EFFORT: u64 = 20_000_000;

/// Boxes that could not all reach goals even if every other box were gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blame {
    /// In reading order.
    pub boxes: Vec<Square>,
    pub reason: Reason,
}

/// What is wrong with the boxes of a [`Blame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// One box cannot be pushed to any goal.
    Stranded,
    /// None of them can be the first to move.
    Frozen,
    /// The goals that they can reach are too few, or blocked by boxes stuck on goals.
    NoGoalLeft,
    /// They shut the player out of a part of the floor.
    ClosedOff,
    /// They can move, but no order of pushes takes them all home.
    Tangled,
}

impl fmt::Display for Blame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self.reason {
            Reason::Stranded => "No goal can be reached from here.",
            Reason::Frozen => "These boxes block each other.",
            Reason::NoGoalLeft => "No goal is left for one of these boxes.",
            Reason::ClosedOff => "This area is closed off.",
            Reason::Tangled => "These boxes cannot all reach goals.",
        })
    }
}

impl Blame {
    /// The boxes at fault in `position`, which must be dead. At a limit it gives the smallest set
    /// so far, which at worst holds every box.
    pub fn find(position: &Position, limits: &Limits, cancel: &Cancel) -> Self {
        let board = position.board();
        let (inside, outside): (Vec<Square>, Vec<Square>) =
            position.boxes().iter().partition(|&&square| board.is_inside(square));
        if let Some(&walled_in) = outside.iter().find(|&&square| !board.is_goal(square)) {
            return Self { boxes: vec![walled_in], reason: Reason::Stranded };
        }
        let maze = &Maze::new(board);
        let race = Race::new(position, limits, cancel, &Memory::default());
        let budget = &mut race.budget();
        let Ok(distances) = &Distances::new(maze, maze.floor(), Targets::goals(maze), budget)
        else {
            return Self { boxes: inside, reason: Reason::Tangled };
        };
        let trial = Trial { maze, distances, player: maze.cell(position.player()) };
        let mut guilty = maze.set_of(inside.iter().map(|&square| maze.cell(square)));
        // Whatever stops the narrowing, `guilty` is dead.
        _ = trial.narrow(&mut guilty, budget);
        let boxes = guilty.iter().map(|cell| maze.square(cell)).collect();
        Self { boxes, reason: trial.reason(&guilty) }
    }
}

/// The board and the player, against which sets of boxes are tried.
struct Trial<'a> {
    maze: &'a Maze,
    distances: &'a Distances,
    player: Cell,
}

/// How a search treats boxes that have come clear of every closed-off area.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strays {
    Keep,
    /// Sound, since fewer boxes are never harder; and it spares the search their wanderings.
    Drop,
}

impl Trial<'_> {
    /// Replaces `guilty`, at first all the boxes, by ever smaller dead sets.
    fn narrow(&self, guilty: &mut CellSet, budget: &mut Budget) -> Result<(), Stop> {
        let (all, boxes) = (guilty.clone(), self.nearest_first(guilty));
        if let Some(&lone) = boxes.iter().find(|&&cell| self.is_stranded(cell)) {
            *guilty = self.maze.set_of([lone]);
            return Ok(());
        }
        let [quick, thorough] = SEARCH_EFFORTS;
        for suspects in self.suspects(&all, &boxes) {
            budget.work(self.maze.flood_effort())?;
            if suspects.len() < guilty.len() && self.proves_dead(&suspects, quick, budget)? {
                *guilty = suspects;
            }
        }
        self.shrink(guilty, quick, budget)?;
        budget.attempt(SURVEY_EFFORT, |budget| {
            for size in 2..guilty.len() {
                if let Some(dead) = self.dead_set(self.maze.empty_set(), &boxes, size, budget)? {
                    *guilty = dead;
                    break;
                }
            }
            Ok(())
        })?;
        self.shrink(guilty, thorough, budget)
    }

    /// The sets that are most often at fault: frozen groups, boxes that want the same goals, and
    /// the fences of closed-off areas.
    fn suspects<'a>(
        &'a self,
        all: &'a CellSet,
        boxes: &'a [Cell],
    ) -> impl Iterator<Item = CellSet> + 'a {
        let maze = self.maze;
        let off_goal = boxes.iter().filter(move |&&cell| !maze.goals().contains(cell));
        let frozen =
            off_goal.filter_map(move |&it| frozen_around(maze, self.distances.live(), all, it));
        let closed = maze.regions(all).filter(|area| !area.contains(self.player));
        let fences = closed.flat_map(move |area| {
            let fence = maze.touching(all, &area);
            [&fence | &maze.touching(all, &fence), fence]
        });
        frozen.chain(self.crowd(all)).chain(fences).chain([self.fences(all, self.player)])
    }

    /// Leaves out each box without which the rest are still dead, the farthest first.
    fn shrink(&self, guilty: &mut CellSet, effort: u64, budget: &mut Budget) -> Result<(), Stop> {
        for cell in self.nearest_first(guilty).into_iter().rev() {
            let mut rest = guilty.clone();
            rest.remove(cell);
            if self.proves_dead(&rest, effort, budget)? {
                *guilty = rest;
            }
        }
        Ok(())
    }

    /// A dead set made of `chosen` and `more` of `others`, if a quick search finds one.
    fn dead_set(
        &self,
        chosen: CellSet,
        others: &[Cell],
        more: usize,
        budget: &mut Budget,
    ) -> Result<Option<CellSet>, Stop> {
        if more == 0 {
            return Ok(self.proves_dead(&chosen, SEARCH_EFFORTS[0], budget)?.then_some(chosen));
        }
        // The farthest member is chosen first, so that all sets near the player come early.
        for farthest in more - 1..others.len() {
            let mut chosen = chosen.clone();
            chosen.insert(others[farthest]);
            if let Some(dead) = self.dead_set(chosen, &others[..farthest], more - 1, budget)? {
                return Ok(Some(dead));
            }
        }
        Ok(None)
    }

    fn proves_dead(&self, boxes: &CellSet, effort: u64, budget: &mut Budget) -> Result<bool, Stop> {
        budget.work(self.maze.flood_effort() + boxes.len() * boxes.len())?;
        if self.is_frozen(boxes) || self.crowd(boxes).is_some() {
            return Ok(true);
        }
        for strays in [Strays::Drop, Strays::Keep] {
            if budget.attempt(effort, |budget| self.exhausts(boxes, strays, budget))? == Some(true)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether every line of pushes ends with a box off its goal. The search heads for the goals,
    /// so that a set which is not dead is soon cleared.
    fn exhausts(&self, boxes: &CellSet, strays: Strays, budget: &mut Budget) -> Result<bool, Stop> {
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
                budget.node(100 + 2 * maze.flood_effort() + 4 * boxes.len())?;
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
    fn fences(&self, boxes: &CellSet, player: Cell) -> CellSet {
        let closed = &(self.maze.floor() - boxes) - &self.maze.region(boxes, player);
        let fences = self.maze.touching(boxes, &closed);
        &fences | &self.maze.touching(boxes, &fences)
    }

    /// Some of `boxes` that together reach fewer goals than they number.
    fn crowd(&self, boxes: &CellSet) -> Option<CellSet> {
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

    fn is_stranded(&self, cell: Cell) -> bool {
        self.distances.nearest(self.distances.sides().place(cell, self.player)) >= Distances::FAR
    }

    fn is_frozen(&self, boxes: &CellSet) -> bool {
        !frozen_among(self.maze, self.distances.live(), boxes).is_subset(self.maze.goals())
    }

    /// The player has most likely just made the fatal push, so the boxes near are suspected first.
    fn nearest_first(&self, boxes: &CellSet) -> Vec<Cell> {
        let player = self.maze.square(self.player);
        let mut boxes: Vec<Cell> = boxes.iter().collect();
        boxes.sort_by_key(|&cell| {
            let Square { row, column } = self.maze.square(cell);
            row.abs_diff(player.row) + column.abs_diff(player.column)
        });
        boxes
    }

    fn reason(&self, guilty: &CellSet) -> Reason {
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

#[cfg(test)]
mod tests;
