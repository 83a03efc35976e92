//! How far a free box is from each target in one pause of a [`Section`](super::section::Section).
//!
//! The box is taken to be the only free one. It may be pushed now, among the fixed boxes as they
//! stand, or wait for a later pause on a cell that the next phase leaves alone. So the tables are
//! made from the last pause to the first. Other free boxes can only be in the way, which makes the
//! distances lower bounds for the section, though not for the level.

use std::collections::VecDeque;
use std::ops::Range;

use super::section::{Finish, Phase};
use crate::rules::Direction;
use crate::solver::bounds::Distances;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, Maze, Place, Sides};

/// The distances for the pause before one phase, as they are worked out.
pub struct Pause<'a> {
    maze: &'a Maze,
    phase: &'a Phase,
    sides: Sides,
    finish: &'a Finish,
    /// A row for each place and a column for each target.
    table: Vec<u32>,
    lease: Lease,
}

impl<'a> Pause<'a> {
    /// About what the distances of one pause take up.
    pub fn bytes(maze: &Maze, targets: usize) -> usize {
        maze.size() * (56 + targets * size_of::<u32>())
    }

    pub fn new(
        maze: &'a Maze,
        phase: &'a Phase,
        finish: &'a Finish,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (floor, targets) = (maze.floor() - &phase.fixed, &finish.ends);
        meter.work(500 + maze.size() * 10 + floor.len() * (80 + targets.len()))?;
        let sides = Sides::new(maze, &floor);
        let mut lease = meter.lease();
        lease.grow(Self::bytes(maze, targets.len()))?;
        let table = vec![Distances::FAR; sides.size() * targets.len()];
        Ok(Self { maze, phase, sides, finish, table, lease })
    }

    fn row(&self, place: Place) -> Range<usize> {
        place.index() * self.finish.ends.len()..(place.index() + 1) * self.finish.ends.len()
    }

    /// A box on a target is done, if it leaves the player on the side of the exit.
    pub fn last(mut self) -> Self {
        let Finish { ends, exit, .. } = self.finish;
        for (column, cells) in ends.iter().enumerate() {
            for place in cells.iter().flat_map(|cell| self.sides.places_of(cell)) {
                if exit.is_none_or(|exit| self.sides.place(self.sides.cell(place), exit) == place) {
                    self.table[place.index() * ends.len() + column] = 0;
                }
            }
        }
        self
    }

    /// A box that is out of the phase's way can wait for the next pause.
    pub fn followed_by(mut self, later: &Distances) -> Self {
        let pushes = &self.phase.pushes;
        let (before, after) = (pushes[0].stance(self.maze), pushes[pushes.len() - 1].player);
        for cell in (later.live() - &self.phase.swept).iter() {
            let row = self.row(self.sides.place(cell, before));
            self.table[row].copy_from_slice(later.row(later.sides().place(cell, after)));
        }
        self
    }

    /// Lowers each distance to one more than that of a place that a push leads to, until none
    /// falls. Boxes out of the player's reach cannot be pushed. `last_player` is where the
    /// window leaves the player.
    pub fn spread(mut self, last_player: Cell, meter: &mut Meter) -> Result<Distances, Stop> {
        let maze = self.maze;
        let player = self.phase.pushes.first().map_or(last_player, |&push| push.stance(maze));
        let reach = maze.region(&self.phase.fixed, player);
        let reached =
            |place: &Place| self.table[self.row(*place)].iter().any(|&far| far < Distances::FAR);
        let mut queue: VecDeque<Place> =
            reach.iter().flat_map(|cell| self.sides.places_of(cell)).filter(reached).collect();
        let mut queued = vec![false; self.sides.size()];
        queue.iter().for_each(|place| queued[place.index()] = true);
        while let Some(place) = queue.pop_front() {
            meter.work(45 + 3 * self.finish.ends.len())?;
            queued[place.index()] = false;
            for direction in Direction::ALL {
                if let Some(source) =
                    self.sides.step(maze, self.finish.way.reversed(), place, direction)
                    && self.lower(source, place)
                    && !std::mem::replace(&mut queued[source.index()], true)
                {
                    queue.push_back(source);
                }
            }
        }
        let Finish { way, ends, .. } = self.finish;
        let targets = ends.iter().map(|cells| cells.first().unwrap_or_default()).collect();
        Ok(Distances::from_table(maze, *way, self.sides, targets, self.table, self.lease))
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
