//! Which sets of boxes to try, so that the smallest dead one is found soon.
//!
//! Taking boxes away never makes a position harder, so long as any goals may be used. A set of
//! boxes is blamed only when it is proven dead that way, with all the others gone.

use super::inquiry::Inquiry;
use crate::solver::deadlocks::{DeadAlone, fence_round, frozen_around};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, State};

/// The effort for a search of one set, at first and when that has not been enough.
const QUICK_EFFORT: u64 = 500_000;
const THOROUGH_EFFORT: u64 = 20_000_000;
/// The effort for looking through all sets that are smaller than the best so far.
const SURVEY_EFFORT: u64 = 20_000_000;
/// The effort for trading one box for two.
const TRADE_EFFORT: u64 = 50_000_000;
/// Only a huge level has more sets to suspect.
const MOST_SUSPECTS: usize = 200;

/// Replaces the `guilty` boxes by ever fewer. Wherever it is stopped, they are dead.
pub struct Narrowing<'a> {
    inquiry: &'a Inquiry<'a>,
    alone: DeadAlone<'a>,
    all: &'a State,
    pub guilty: State,
    /// Whether every smaller set has been tried.
    is_smallest: bool,
}

impl<'a> Narrowing<'a> {
    /// `all` must be dead.
    pub fn new(inquiry: &'a Inquiry<'a>, all: &'a State, meter: &Meter) -> Self {
        Self {
            inquiry,
            alone: inquiry.dead_alone(meter),
            all,
            guilty: all.clone(),
            is_smallest: false,
        }
    }

    pub fn quickly(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (inquiry, boxes) = (self.inquiry, self.inquiry.nearest_first(self.all));
        if let Some(&lone) = boxes.iter().find(|&&cell| inquiry.is_stranded(cell, self.all.player))
        {
            (self.guilty.boxes, self.is_smallest) = (inquiry.maze.set_of([lone]), true);
            return Ok(());
        }
        for suspects in self.suspects(&boxes) {
            self.try_set(suspects, QUICK_EFFORT, meter)?;
        }
        self.shrink(QUICK_EFFORT, meter)?;
        let mut sizes = 2..self.guilty.boxes.len();
        let survey = meter.attempt(SURVEY_EFFORT, |meter| {
            while let Some(size) = sizes.next()
                && !self.survey(inquiry.maze.empty_set(), &boxes, size, meter)?
            {}
            Ok(())
        })?;
        self.is_smallest = survey.is_some();
        Ok(())
    }

    pub fn thoroughly(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.shrink(THOROUGH_EFFORT, meter)?;
        let count = self.guilty.boxes.len();
        if !self.is_smallest {
            meter.attempt(TRADE_EFFORT, |meter| self.trade(meter))?;
        }
        if self.guilty.boxes.len() < count { self.shrink(THOROUGH_EFFORT, meter) } else { Ok(()) }
    }

    /// Adds each other box in turn, in the hope that it makes two of the guilty needless.
    fn trade(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for added in self.inquiry.nearest_first(self.all) {
            if self.guilty.boxes.contains(added) {
                continue;
            }
            let mut trial = State { boxes: self.guilty.boxes.with(added), player: self.all.player };
            for cell in self.inquiry.nearest_first(&self.guilty).into_iter().rev() {
                trial.boxes.remove(cell);
                if !self.alone.proves_dead(&trial, QUICK_EFFORT, meter)? {
                    trial.boxes.insert(cell);
                }
            }
            if trial.boxes.len() < self.guilty.boxes.len() {
                self.guilty = trial;
            }
        }
        Ok(())
    }

    /// The sets that are most often at fault: frozen groups, boxes that want the same goals, and
    /// the fences of closed-off areas.
    fn suspects(&self, boxes: &[Cell]) -> Vec<CellSet> {
        let (inquiry, all, maze) = (self.inquiry, self.all, self.inquiry.maze);
        let off_goal = boxes.iter().filter(|&&cell| !maze.goals().contains(cell));
        let frozen = off_goal
            .filter_map(|&it| frozen_around(maze, inquiry.distances.live(), &all.boxes, it));
        let closed = maze.regions(&all.boxes).filter(|area| !area.contains(all.player));
        let fences = closed.flat_map(|area| {
            [fence_round(maze, &all.boxes, &area), maze.touching(&all.boxes, &area)]
        });
        frozen
            .chain(inquiry.crowd(all))
            .chain(fences)
            .chain([inquiry.fences(all)])
            .take(MOST_SUSPECTS)
            .collect()
    }

    /// Blames `boxes` instead, if they are fewer and this `effort` proves them dead.
    fn try_set(&mut self, boxes: CellSet, effort: u64, meter: &mut Meter) -> Result<bool, Stop> {
        let state = State { boxes, player: self.all.player };
        let is_better = state.boxes.len() < self.guilty.boxes.len()
            && self.alone.proves_dead(&state, effort, meter)?;
        if is_better {
            self.guilty = state;
        }
        Ok(is_better)
    }

    /// Leaves out each box without which the rest are still dead, the farthest first.
    fn shrink(&mut self, effort: u64, meter: &mut Meter) -> Result<(), Stop> {
        for cell in self.inquiry.nearest_first(&self.guilty).into_iter().rev() {
            self.try_set(self.guilty.boxes.without(cell), effort, meter)?;
        }
        Ok(())
    }

    /// Tries the sets made of `chosen` and `more` of `others`, until one is dead.
    fn survey(
        &mut self,
        chosen: CellSet,
        others: &[Cell],
        more: usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if more == 0 {
            return self.try_set(chosen, QUICK_EFFORT, meter);
        }
        // The farthest member is chosen first, so that all sets near the player come early.
        for farthest in more - 1..others.len() {
            if self.survey(chosen.with(others[farthest]), &others[..farthest], more - 1, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
