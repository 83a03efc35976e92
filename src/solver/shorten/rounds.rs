//! Large-neighbourhood search: round after round, a random part of the solution is solved again.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::descent::Descent;
use super::fewest_pushes::{Leeway, fewest_pushes};
use super::neighbourhood::{Extent, random_neighbourhood};
use super::push_list::PushList;
use super::rearrange::Rearranger;
use super::section::Section;
use super::tidy::tidy_within;
use crate::rules::Pushes;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::race::Seat;
use crate::solver::space::Walker;

/// Effort without a gain, for each push of the solution. Past this the search is stuck: it has
/// half its share, tidies the best solution and tries kicks.
const STUCK: u64 = 200_000;
/// Past this it gives up.
const HOPELESS: u64 = 10_000_000;
/// Past this the leader gets a challenger, and a challenger begins again.
const RESTART: u64 = 400_000;
/// From then on, challengers get this many times the effort of the leader.
const CHALLENGER_SHARE: u64 = 2;
pub(super) const ROUNDS_BETWEEN_REARRANGEMENTS: u64 = 64;
pub(super) const REARRANGEMENT_EFFORT: u64 = 3_000_000;

/// How often a stuck search forces a kick.
const KICK_CHANCE: f64 = 0.15;

/// Shortens each best solution of the race as it comes, and rests in between.
/// Each `variant` draws its own sections, and takes up the others' gains.
pub fn keep_shortening(
    variant: usize,
    problem: Problem<'_>,
    seat: &Seat,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (findings, mut given_up) = (seat.findings(), None);
    let rng = ChaCha8Rng::seed_from_u64(variant as u64);
    let mut rounds = Rounds { problem, seat, rng, scales: Scale::all() };
    let mut first = None;
    loop {
        seat.rest_until(|| findings.best_pushes() != given_up, meter)?;
        let Some(mut best) = PushList::best_of(findings, problem.maze) else { return Ok(()) };
        unless_out_of_memory(best.remove_loops(problem.maze, meter))?;
        let first = first.get_or_insert_with(|| best.clone());
        given_up = Some(rounds.shorten(best, first, meter)?);
    }
}

struct Rounds<'a> {
    problem: Problem<'a>,
    seat: &'a Seat,
    rng: ChaCha8Rng,
    scales: [Scale; 7],
}

impl Rounds<'_> {
    /// Works on `best` until that is hopeless or it is beaten, and returns the fewest pushes that
    /// it reached.
    ///
    /// Early choices decide where a descent gets stuck, and kicks seldom undo them. So a leader
    /// that is stuck shares its time with challengers, which begin again from the `first`
    /// solution.
    fn shorten(
        &mut self,
        best: PushList,
        first: &PushList,
        meter: &mut Meter,
    ) -> Result<Pushes, Stop> {
        let findings = self.seat.findings();
        let (mut leader, mut challenger) = (Descent::new(best), Descent::new(first.clone()));
        let mut tidy_due = STUCK;
        while leader.shortest.length() <= findings.upper_bound() && leader.idleness() <= HOPELESS {
            self.seat.take_part_of_share(STUCK, STUCK + leader.idleness());
            if leader.idle == 0 {
                tidy_due = STUCK;
            } else if leader.idleness() >= tidy_due {
                tidy_due *= 4;
                tidy_within(self.problem.maze, leader.idle / 8, |_| u64::MAX, findings, meter)?;
            }
            let began = meter.effort();
            self.descend(&mut leader, meter)?;
            if leader.idleness() > RESTART {
                let until = meter.effort() + (meter.effort() - began) * CHALLENGER_SHARE;
                while meter.effort() < until {
                    if challenger.idleness() > RESTART {
                        challenger = Descent::new(first.clone());
                    }
                    self.descend(&mut challenger, meter)?;
                }
            }
        }
        Ok(leader.shortest.length())
    }

    /// Gives `descent` one round, and offers the result if it is the best yet.
    fn descend(&mut self, descent: &mut Descent, meter: &mut Meter) -> Result<(), Stop> {
        let (maze, began) = (self.problem.maze, meter.effort());
        if descent.rounds.is_multiple_of(ROUNDS_BETWEEN_REARRANGEMENTS) {
            // Fewer and longer runs put other pushes within one window's reach.
            let rearrange = |meter: &mut Meter| {
                Rearranger::new(maze, meter).rearrange(&mut descent.list, meter)
            };
            unless_out_of_memory(meter.attempt(REARRANGEMENT_EFFORT, rearrange))?;
        }
        let kick = descent.idleness() > STUCK && self.rng.random_bool(KICK_CHANCE);
        let spare = kick.then(|| descent.spare_pushes());
        self.play(&mut descent.list, descent.idle, spare, meter)?;
        if descent.list.length() < self.seat.findings().upper_bound() {
            descent.list.offer(&mut Walker::new(maze), self.seat.findings(), meter)?;
        }
        descent.end_round(meter.effort() - began);
        Ok(())
    }

    /// One round. With `spare` pushes, it looks for a kick that adds no more than those.
    fn play(
        &mut self,
        list: &mut PushList,
        idle: u64,
        spare: Option<usize>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { problem, rng, scales, .. } = self;
        let runs = list.runs().len();
        let fitting = scales.iter().take_while(|scale| scale.runs < runs).count();
        let scale = &mut scales[rng.random_range(0..fitting.max(1))];
        let neighbourhood =
            random_neighbourhood(problem.maze, list, scale.random_extent(rng), rng, meter)?;
        let began = meter.effort();
        let searched =
            Section::new(problem.maze, list, &neighbourhood, meter).and_then(|section| {
                let avoided = section.free_pushes.choose(rng);
                let kick = |(spare, &avoided)| Leeway { avoided: Some(avoided), spare };
                let leeway = spare.zip(avoided).map(kick).unwrap_or_default();
                // Cheap searches come first. The longer they fail, the dearer the next may be.
                let effort = ((meter.effort() - began) * 3).max(200_000) + idle / 60;
                meter.attempt(effort, |meter| fewest_pushes(*problem, &section, leeway, rng, meter))
            });
        let searched = unless_out_of_memory(searched)?.flatten();
        if spare.is_none() {
            scale.adapt(searched.is_some(), problem.start.boxes.len());
        }
        if let Some(pushes) = searched.flatten() {
            list.replace(neighbourhood.window, pushes);
        }
        Ok(())
    }
}

/// A step that finds no memory is skipped: the next may need less.
pub(super) fn unless_out_of_memory<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Memory) => Ok(None),
        result => result.map(Some),
    }
}

/// Windows of about one length, and how many free boxes a search of them can afford.
struct Scale {
    runs: usize,
    boxes: f32,
}

impl Scale {
    const MOST_BOXES: f32 = 30.0;

    fn all<const COUNT: usize>() -> [Self; COUNT] {
        std::array::from_fn(|doublings| Self { runs: 3 << doublings, boxes: 2.0 })
    }

    fn random_extent(&self, rng: &mut ChaCha8Rng) -> Extent {
        let boxes = rng.random_range(0.5..1.0) * self.boxes + rng.random::<f32>();
        Extent { runs: rng.random_range(self.runs..=2 * self.runs), boxes: (boxes as usize).max(1) }
    }

    /// This settles where about four searches in five are `finished` within their effort.
    fn adapt(&mut self, finished: bool, level_boxes: usize) {
        // Room above the level's count makes it likely that a neighbourhood frees every box.
        let most = Self::MOST_BOXES.min(1.5 * level_boxes as f32);
        self.boxes = (self.boxes * if finished { 1.03 } else { 0.9 }).clamp(1.0, most);
    }
}
