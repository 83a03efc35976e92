//! Which sets of boxes to try, so that the smallest dead one is found soon.

use super::trial::Trial;
use crate::solver::deadlocks::{fence_round, frozen_around};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet};

/// The effort for a search of one set, at first and when that has not been enough.
const QUICK_EFFORT: u64 = 500_000;
const THOROUGH_EFFORT: u64 = 20_000_000;
/// The effort for looking through all sets that are smaller than the best so far.
const SURVEY_EFFORT: u64 = 20_000_000;

impl<'a> Trial<'a> {
    /// Replaces `guilty`, at first all the boxes, by ever smaller dead sets.
    pub fn narrow(&mut self, guilty: &mut CellSet, meter: &mut Meter) -> Result<(), Stop> {
        let (all, boxes) = (guilty.clone(), self.nearest_first(guilty));
        if let Some(&lone) = boxes.iter().find(|&&cell| self.is_stranded(cell)) {
            *guilty = self.maze.set_of([lone]);
            return Ok(());
        }
        for suspects in self.suspects(&all, &boxes) {
            meter.work(self.maze.flood_effort())?;
            if suspects.len() < guilty.len() && self.proves_dead(&suspects, QUICK_EFFORT, meter)? {
                *guilty = suspects;
            }
        }
        self.shrink(guilty, QUICK_EFFORT, meter)?;
        meter.attempt(SURVEY_EFFORT, |meter| {
            for size in 2..guilty.len() {
                if let Some(dead) = self.dead_set(self.maze.empty_set(), &boxes, size, meter)? {
                    *guilty = dead;
                    break;
                }
            }
            Ok(())
        })?;
        self.shrink(guilty, THOROUGH_EFFORT, meter)
    }

    /// The sets that are most often at fault: frozen groups, boxes that want the same goals, and
    /// the fences of closed-off areas.
    fn suspects<'s>(
        &self,
        all: &'s CellSet,
        boxes: &'s [Cell],
    ) -> impl Iterator<Item = CellSet> + use<'a, 's>
    where
        'a: 's,
    {
        let Self { maze, distances, player, .. } = *self;
        let off_goal = boxes.iter().filter(move |&&cell| !maze.goals().contains(cell));
        let frozen = off_goal.filter_map(move |&it| frozen_around(maze, distances.live(), all, it));
        let closed = maze.regions(all).filter(move |area| !area.contains(player));
        let fences =
            closed.flat_map(move |area| [fence_round(maze, all, &area), maze.touching(all, &area)]);
        frozen.chain(self.crowd(all)).chain(fences).chain([self.fences(all)])
    }

    /// Leaves out each box without which the rest are still dead, the farthest first.
    fn shrink(&mut self, guilty: &mut CellSet, effort: u64, meter: &mut Meter) -> Result<(), Stop> {
        for cell in self.nearest_first(guilty).into_iter().rev() {
            let mut rest = guilty.clone();
            rest.remove(cell);
            if self.proves_dead(&rest, effort, meter)? {
                *guilty = rest;
            }
        }
        Ok(())
    }

    /// A dead set made of `chosen` and `more` of `others`, if a quick search finds one.
    fn dead_set(
        &mut self,
        chosen: CellSet,
        others: &[Cell],
        more: usize,
        meter: &mut Meter,
    ) -> Result<Option<CellSet>, Stop> {
        if more == 0 {
            return Ok(self.proves_dead(&chosen, QUICK_EFFORT, meter)?.then_some(chosen));
        }
        // The farthest member is chosen first, so that all sets near the player come early.
        for farthest in more - 1..others.len() {
            let mut chosen = chosen.clone();
            chosen.insert(others[farthest]);
            if let Some(dead) = self.dead_set(chosen, &others[..farthest], more - 1, meter)? {
                return Ok(Some(dead));
            }
        }
        Ok(None)
    }

    /// The player has most likely just made the fatal push, so the boxes near are suspected first.
    fn nearest_first(&self, boxes: &CellSet) -> Vec<Cell> {
        let player = self.maze.square(self.player);
        let mut boxes: Vec<Cell> = boxes.iter().collect();
        boxes.sort_by_key(|&cell| self.maze.square(cell).distance(player));
        boxes
    }
}
