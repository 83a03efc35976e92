//! Large-neighbourhood search: round after round, a random part of the solution is solved again.

use std::ops::{Range, RangeInclusive};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::neighbourhood::{Extent, Scales, random_neighbourhood};
use super::push_list::{PushList, goes_straight_on};
use super::rearrange::Rearranger;
use super::search::{Beam, Terms, search};
use super::section::Section;
use crate::rules::Metric;
use crate::solver::deadlocks::Destination;
use crate::solver::length::Length;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Maze, Walker};

const ROUNDS_BETWEEN_REARRANGEMENTS: u64 = 64;
pub const REARRANGEMENT_EFFORT: u64 = 3_000_000;

/// The sizes of a beam's section, and its width.
const RUNS: RangeInclusive<usize> = 4..=60;
const BOXES: RangeInclusive<usize> = 1..=6;
const WIDTH_PER_BOX: RangeInclusive<usize> = 2..=8;
/// Each beam guesses anew what a free push will cost.
const GREED: RangeInclusive<u32> = 50..=125;
/// Pauses at turns of the other boxes, where the player may well pass a free one.
const EXTRA_PAUSES: usize = 6;
/// A detour of a box takes two pushes.
const MOST_DETOURS: u32 = 4;

/// What a round is after.
#[derive(Clone, Copy)]
pub enum Round {
    /// A way that is no longer, found with so much more than the usual effort.
    Descent { effort: u64 },
    /// A way without one of the list's pushes, and at most `spare` longer.
    Kick { spare: u32 },
    /// A way that is no longer, and has the fewest box lines.
    Straightening,
}

/// One solution on its way down.
pub struct Rounds<'a> {
    maze: &'a Maze,
    destination: Destination<'a>,
    /// What ranks the solutions, if their walking counts.
    metric: Option<Metric>,
    pub list: PushList,
    pub length: Length,
    played: u64,
    pub walker: Walker<'a>,
    rearranger: Rearranger<'a>,
    scales: Scales,
    pub rng: ChaCha8Rng,
}

impl<'a> Rounds<'a> {
    pub fn new(
        (maze, destination): (&'a Maze, Destination<'a>),
        metric: Option<Metric>,
        list: PushList,
        variant: usize,
        meter: &Meter,
    ) -> Self {
        Self {
            maze,
            destination,
            metric,
            scales: Scales::new(list.start.boxes.len()),
            list,
            length: Length::ENDLESS,
            played: 0,
            walker: Walker::new(maze),
            rearranger: Rearranger::new(maze, meter),
            rng: ChaCha8Rng::seed_from_u64(variant as u64),
        }
    }

    /// Saves walking quickly, and measures the list anew.
    pub fn rearrange(&mut self, effort: u64, meter: &mut Meter) -> Result<(), Stop> {
        let rearrange = |meter: &mut Meter| self.rearranger.rearrange(&mut self.list, meter);
        unless_out_of_memory(meter.attempt(effort, rearrange))?;
        self.length = self.measure(0..self.list.pushes.len(), meter)?;
        Ok(())
    }

    pub fn play(&mut self, round: Round, meter: &mut Meter) -> Result<(), Stop> {
        self.played += 1;
        if self.played.is_multiple_of(ROUNDS_BETWEEN_REARRANGEMENTS) {
            // Fewer and longer runs put other pushes within one window's reach.
            self.rearrange(REARRANGEMENT_EFFORT, meter)?;
        }
        let extent = match self.metric {
            Some(_) => Extent {
                runs: log_uniform(RUNS, &mut self.rng),
                boxes: log_uniform(BOXES, &mut self.rng),
            },
            None => self.scales.draw(self.list.runs().len(), &mut self.rng),
        };
        let is_finished = unless_out_of_memory(self.solve_again(extent, round, meter))?;
        if matches!(round, Round::Descent { .. }) {
            self.scales.adapt(is_finished == Some(true));
        }
        Ok(())
    }

    /// Searches a random section of this `extent`. False if that took too much effort.
    fn solve_again(
        &mut self,
        extent: Extent,
        round: Round,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (maze, rng, pushes) = (self.maze, &mut self.rng, &self.list.pushes);
        let mut neighbourhood = random_neighbourhood(maze, &self.list, extent, rng, meter)?;
        let (window, began) = (neighbourhood.window.clone(), meter.effort());
        if self.metric.is_some() {
            let is_turn = |&at: &usize| !goes_straight_on(&pushes[at - 1], &pushes[at]);
            let turns: Vec<usize> = window.clone().skip(1).filter(is_turn).collect();
            neighbourhood.pauses.extend(turns.sample(rng, EXTRA_PAUSES));
            neighbourhood.pauses.sort_unstable();
        }
        let section = Section::new(maze, &self.list, &neighbourhood, meter)?;
        let length = self.measure(window.clone(), meter)?;
        let Self { destination, metric, walker, rng, .. } = self;
        let (avoided, spare, extra_effort) = match round {
            Round::Descent { effort } => (None, 0, effort),
            Round::Kick { spare } => (section.free_pushes.choose(rng).copied(), spare, 0),
            Round::Straightening => (None, 0, 0),
        };
        let (spare_pushes, greed) = match metric {
            None => (spare, 100),
            Some(Metric::Pushes) => (0, rng.random_range(GREED)),
            Some(Metric::Moves) => {
                (2 * rng.random_range(1..=MOST_DETOURS), rng.random_range(GREED))
            }
        };
        let (most_pushes, most_moves) = (length.pushes() + spare_pushes, length.moves() + spare);
        let terms = Terms { most_pushes, most_moves, avoided, greed };
        let beam = metric.map(|metric| Beam {
            metric,
            walker,
            moves: length.moves(),
            width: log_uniform(WIDTH_PER_BOX, rng) * extent.boxes,
            straightens: matches!(round, Round::Straightening),
        });
        // A beam's width is limit enough.
        let usual_effort = (3 * (meter.effort() - began)).max(200_000);
        let effort = if beam.is_some() { u64::MAX } else { usual_effort + extra_effort };
        let search =
            |meter: &mut Meter| search((maze, *destination), &section, terms, beam, rng, meter);
        let Some(found) = meter.attempt(effort, search)? else { return Ok(false) };
        if let Some((pushes, new)) = found {
            self.list.replace(window, pushes);
            self.length = self.length - length + new;
        }
        Ok(true)
    }

    fn measure(&mut self, window: Range<usize>, meter: &mut Meter) -> Result<Length, Stop> {
        match self.metric {
            Some(metric) => self.list.measure(self.maze, window, metric, &mut self.walker, meter),
            None => Ok(Length::of_pushes(window.len() as u32)),
        }
    }
}

/// A step that finds no memory is skipped: the next may need less.
fn unless_out_of_memory<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Memory) => Ok(None),
        result => result.map(Some),
    }
}

/// Each doubling within `range` is as likely as the next.
fn log_uniform(range: RangeInclusive<usize>, rng: &mut ChaCha8Rng) -> usize {
    let (low, high) = (*range.start() as f64, (range.end() + 1) as f64);
    (low * (high / low).powf(rng.random())) as usize
}
