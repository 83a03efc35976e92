//! A part of a solution to be solved again: a few boxes are freed for a window of its pushes.
//!
//! The other boxes keep their pushes, in their order. That schedule is cut into stages, and the
//! free boxes may move in the pause before each. As the schedule is known, so is what a free box
//! would need if it were the only one: to dodge each stage, and to pass each door while it is
//! open. These distances, matched to the cells on which the free boxes must end, make a bound far
//! tighter than any for the whole level.

use std::collections::VecDeque;
use std::ops::Range;

use super::plan::{Plan, play, stance};
use crate::rules::Direction;
use crate::solver::bounds::Distances;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Place, Shift, Sides, State, Way};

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
    pub free_pushes: u32,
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
        let (mut end, mut free_pushes) = (start.clone(), 0);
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
                free_pushes += 1;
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

        let exit = plan.pushes.get(cut.window.end).map(|&push| stance(maze, push));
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

/// The distances for the pause before one stage, as they are worked out.
struct Pause<'a> {
    maze: &'a Maze,
    stage: &'a Stage,
    floor: CellSet,
    sides: Sides,
    targets: Vec<Cell>,
    table: Vec<u32>,
    lease: crate::solver::race::Lease,
}

impl<'a> Pause<'a> {
    fn new(
        maze: &'a Maze,
        stage: &'a Stage,
        targets: &CellSet,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let floor = maze.floor() - &stage.fixed;
        budget.work(500 + maze.size() * 6 + floor.len() * 60)?;
        let (sides, targets) = (Sides::new(maze, &floor), Vec::from_iter(targets.iter()));
        let mut lease = budget.lease();
        lease.grow(maze.size() * 48 + sides.size() * targets.len() * size_of::<u32>())?;
        let table = vec![Distances::FAR; sides.size() * targets.len()];
        Ok(Self { maze, stage, floor, sides, targets, table, lease })
    }

    fn row(&self, place: Place) -> Range<usize> {
        place.index() * self.targets.len()..(place.index() + 1) * self.targets.len()
    }

    /// A box on a target is done, if it leaves the player on the side of `exit`.
    fn ending_at(mut self, exit: Option<Cell>) -> Self {
        for (column, &cell) in self.targets.iter().enumerate() {
            for place in self.sides.places_of(cell) {
                if exit.is_none_or(|exit| self.sides.place(cell, exit) == place) {
                    self.table[place.index() * self.targets.len() + column] = 0;
                }
            }
        }
        self
    }

    /// A box that is out of the stage's way can wait for the next pause.
    fn followed_by(mut self, later: &Distances) -> Self {
        let pushes = &self.stage.pushes;
        let (before, after) = (stance(self.maze, pushes[0]), pushes[pushes.len() - 1].player);
        for cell in (later.live() - &self.stage.swept).iter() {
            let row = self.row(self.sides.place(cell, before));
            self.table[row].copy_from_slice(later.row(later.sides().place(cell, after)));
        }
        self
    }

    /// Lowers each distance to one more than that of a place that a push leads to, until none
    /// falls. Boxes out of the player's reach cannot be pushed. `last_player` is where the
    /// window leaves the player.
    fn spread(mut self, last_player: Cell, budget: &mut Budget) -> Result<Distances, Stop> {
        let maze = self.maze;
        let player = self.stage.pushes.first().map_or(last_player, |&push| stance(maze, push));
        let reach = maze.region(&self.stage.fixed, player);
        let reached =
            |place: &Place| self.table[self.row(*place)].iter().any(|&far| far < Distances::FAR);
        let mut queue: VecDeque<Place> =
            reach.iter().flat_map(|cell| self.sides.places_of(cell)).filter(reached).collect();
        let mut queued = vec![false; self.sides.size()];
        queue.iter().for_each(|place| queued[place.index()] = true);
        while let Some(place) = queue.pop_front() {
            budget.work(25 + 3 * self.targets.len())?;
            queued[place.index()] = false;
            for direction in Direction::ALL {
                if let Some(source) = self.sides.step(maze, Way::Pull, place, direction)
                    && self.lower(source, place)
                    && !std::mem::replace(&mut queued[source.index()], true)
                {
                    queue.push_back(source);
                }
            }
        }
        Ok(Distances::from_table(maze, self.sides, self.targets, self.table, self.lease))
    }

    /// Whether going by `next` shortens any distance from `place`.
    #[inline]
    fn lower(&mut self, place: Place, next: Place) -> bool {
        let rows = [self.row(place), self.row(next)];
        let Ok([row, next]) = self.table.get_disjoint_mut(rows) else { return false };
        let mut lowered = false;
        for (distance, &mut onward) in row.iter_mut().zip(next) {
            lowered |= onward + 1 < *distance;
            *distance = (onward + 1).min(*distance);
        }
        lowered
    }
}
