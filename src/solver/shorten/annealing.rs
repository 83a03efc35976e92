//! Simulated annealing for the moves: round after round, a random section is solved again, and a
//! result that is a little longer may stand.

use std::ops::{Range, RangeInclusive};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fewest_moves::{Beam, TieBreak, fewest_moves};
use super::neighbourhood::{Extent, random_neighbourhood};
use super::push_list::{PushList, goes_straight_on};
use super::rearrange::Rearranger;
use super::rounds::{REARRANGEMENT_EFFORT, ROUNDS_BETWEEN_REARRANGEMENTS, unless_out_of_memory};
use super::section::Section;
use super::straight_walks::spell_straight;
use crate::rules::{Metric, Solution};
use crate::solver::findings::Findings;
use crate::solver::length::Length;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::race::Seat;
use crate::solver::space::Walker;

/// Effort without a gain, for each push and box of the solution. Past this the search has half
/// its share.
const STUCK: u64 = 100_000;
/// Past this it gives up.
const HOPELESS: u64 = 5_000_000;

/// The sizes of a round's search.
const RUNS: RangeInclusive<usize> = 4..=60;
const BOXES: RangeInclusive<usize> = 1..=6;
const WIDTH_PER_BOX: RangeInclusive<usize> = 2..=8;
/// Pauses at turns of the other boxes, where the player may well pass a free one.
const EXTRA_PAUSES: usize = 6;
/// A detour of a box takes two pushes.
const MOST_DETOURS: u32 = 4;

/// A kick forbids one push, and accepts about [`TEMPERATURE`] more moves.
const KICK_CHANCE: f64 = 0.6;
const TEMPERATURE: f64 = 1.0;
const MOST_MOVES_ASTRAY: u32 = 12;

/// For each run of the solution.
const STRAIGHTENING_ROUNDS: usize = 4;

/// Shortens each best solution of the race as it comes, and rests in between.
pub fn keep_annealing(problem: Problem<'_>, seat: &Seat, meter: &mut Meter) -> Result<(), Stop> {
    let (findings, mut given_up) = (seat.findings(), Length::ENDLESS);
    loop {
        seat.rest_until(|| findings.length_to_beat() < given_up, meter)?;
        let Some(mut annealing) = Annealing::new(problem, findings, meter)? else { return Ok(()) };
        let size = (annealing.list.pushes.len() * problem.start.boxes.len()) as u64;
        let (mut shortest, mut gained) = (annealing.length, meter.effort());
        while shortest <= findings.length_to_beat() && meter.effort() - gained < HOPELESS * size {
            seat.take_part_of_share(STUCK, STUCK + (meter.effort() - gained) / size);
            annealing.round(shortest, meter)?;
            if annealing.length < shortest {
                (shortest, gained) = (annealing.length, meter.effort());
            }
        }
        given_up = shortest;
    }
}

/// Among the solutions as short as the best, looks for the one that wins on the other four counts.
pub fn straighten(problem: Problem, findings: &Findings, meter: &mut Meter) -> Result<(), Stop> {
    let Some(mut annealing) = Annealing::new(problem, findings, meter)? else { return Ok(()) };
    let (mut offered, rounds) = (Vec::new(), annealing.list.runs().len() * STRAIGHTENING_ROUNDS);
    for _ in 0..rounds {
        let Annealing { list, walker, .. } = &mut annealing;
        if list.pushes != offered {
            let steps = spell_straight(problem.maze, list, walker, meter)?;
            Solution::replay(findings.start(), steps).into_iter().for_each(|it| findings.offer(it));
            offered.clone_from(&list.pushes);
        }
        unless_out_of_memory(annealing.solve_again(None, TieBreak::Straight, meter))?;
    }
    Ok(())
}

struct Annealing<'a> {
    problem: Problem<'a>,
    findings: &'a Findings,
    metric: Metric,
    list: PushList,
    length: Length,
    rounds: u64,
    walker: Walker<'a>,
    rearranger: Rearranger<'a>,
    rng: ChaCha8Rng,
}

impl<'a> Annealing<'a> {
    /// Sets out from the best solution, if there is one.
    fn new(
        problem: Problem<'a>,
        findings: &'a Findings,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let Some(list) = PushList::best_of(findings, problem.maze) else { return Ok(None) };
        let mut annealing = Self {
            problem,
            findings,
            metric: findings.metric(),
            list,
            length: Length::ENDLESS,
            rounds: 0,
            walker: Walker::new(problem.maze),
            rearranger: Rearranger::new(problem.maze, meter),
            rng: ChaCha8Rng::seed_from_u64(meter.effort()),
        };
        annealing.remove_loops(meter)?;
        annealing.rearrange(meter)?;
        Ok(Some(annealing))
    }

    fn round(&mut self, shortest: Length, meter: &mut Meter) -> Result<(), Stop> {
        self.rounds += 1;
        if self.rounds.is_multiple_of(ROUNDS_BETWEEN_REARRANGEMENTS) {
            self.rearrange(meter)?;
        }
        let kick = self.rng.random_bool(KICK_CHANCE);
        let spare = kick.then(|| {
            let heat = -self.rng.random::<f64>().ln() * TEMPERATURE;
            let room = (shortest.moves() + MOST_MOVES_ASTRAY).saturating_sub(self.length.moves());
            (heat as u32).min(room)
        });
        unless_out_of_memory(self.solve_again(spare, TieBreak::Random, meter))?;
        if self.length < self.findings.length_to_beat() {
            self.list.offer(&mut self.walker, self.findings, meter)?;
        }
        Ok(())
    }

    /// A loop may open a short cut for the player, so they go only if that pays.
    fn remove_loops(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (looped, length) = (self.list.clone(), self.measure(0..self.list.pushes.len(), meter)?);
        unless_out_of_memory(self.list.remove_loops(self.problem.maze, meter))?;
        if self.measure(0..self.list.pushes.len(), meter)? > length {
            self.list = looped;
        }
        Ok(())
    }

    fn rearrange(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let rearrange = |meter: &mut Meter| self.rearranger.rearrange(&mut self.list, meter);
        unless_out_of_memory(meter.attempt(REARRANGEMENT_EFFORT, rearrange))?;
        self.length = self.measure(0..self.list.pushes.len(), meter)?;
        Ok(())
    }

    fn measure(&mut self, window: Range<usize>, meter: &mut Meter) -> Result<Length, Stop> {
        self.list.measure(self.problem.maze, window, self.metric, &mut self.walker, meter)
    }

    fn solve_again(
        &mut self,
        spare: Option<u32>,
        tie_break: TieBreak,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (maze, rng) = (self.problem.maze, &mut self.rng);
        let runs = log_uniform(RUNS, rng);
        let boxes = log_uniform(BOXES, rng);
        let width = log_uniform(WIDTH_PER_BOX, rng) * boxes;
        let mut neighbourhood =
            random_neighbourhood(maze, &self.list, Extent { runs, boxes }, rng, meter)?;
        let window = neighbourhood.window.clone();
        let pushes = &self.list.pushes;
        let is_turn = |&at: &usize| !goes_straight_on(&pushes[at - 1], &pushes[at]);
        let turns: Vec<usize> = window.clone().skip(1).filter(is_turn).collect();
        neighbourhood.pauses.extend(turns.sample(rng, EXTRA_PAUSES));
        neighbourhood.pauses.sort_unstable();
        let section = Section::new(maze, &self.list, &neighbourhood, meter)?;
        let length = self.measure(window.clone(), meter)?;
        let spare_pushes = match self.metric {
            Metric::Pushes => 0,
            Metric::Moves => 2 * self.rng.random_range(1..=MOST_DETOURS),
        };
        let avoided = spare.and(section.free_pushes.choose(&mut self.rng).copied());
        let spare_moves = spare.unwrap_or(0);
        let beam = Beam {
            metric: self.metric,
            width,
            length,
            spare_moves,
            spare_pushes,
            avoided,
            tie_break,
        };
        let Self { problem, walker, rng, .. } = self;
        if let Some((pushes, new)) = fewest_moves(*problem, &section, beam, walker, rng, meter)? {
            self.list.replace(window, pushes);
            self.length = self.length - length + new;
        }
        Ok(())
    }
}

/// Each doubling within `range` is as likely as the next.
fn log_uniform(range: RangeInclusive<usize>, rng: &mut ChaCha8Rng) -> usize {
    let (low, high) = (*range.start() as f64, (range.end() + 1) as f64);
    (low * (high / low).powf(rng.random())) as usize
}
