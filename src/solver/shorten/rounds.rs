//! Large-neighbourhood search: round after round, a random part of the solution is solved again.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::choice::{Extent, random_cut};
use super::fewest_pushes::{Detour, fewest_pushes};
use super::plan::Plan;
use super::rearrange::Rearranger;
use super::section::Section;
use super::tidy::tidy_within;
use super::walker::Walker;
use crate::rules::Pushes;
use crate::solver::problem::Problem;
use crate::solver::race::{Budget, Stop};

/// The claim on the cores while gains keep coming, and the least that it falls to.
const FULL_SHARE: u64 = 200;
const LEAST_SHARE: u64 = 10;

/// Effort without a gain, for each push of the solution. Past this the search is stuck: it has
/// half its share, tidies the best solution and tries detours.
const STUCK: u64 = 200_000;
/// Past this it gives up.
const HOPELESS: u64 = 20_000_000;

const ROUNDS_BETWEEN_REARRANGEMENTS: u32 = 64;
const REARRANGEMENT_EFFORT: u64 = 3_000_000;

/// How often a stuck search forces a detour, how many pushes detours may add in all, and how many
/// rounds it has to win them back.
const DETOUR_CHANCE: f64 = 0.15;
const DETOUR_PUSHES: usize = 4;
const DETOUR_ROUNDS: u32 = 200;

/// Shortens each best solution of the race as it comes, and rests in between.
pub fn keep_shortening(problem: Problem<'_>, budget: &mut Budget) -> Result<(), Stop> {
    let (race, mut given_up) = (budget.race(), None);
    let mut rounds = Rounds { problem, rng: ChaCha8Rng::seed_from_u64(0), scales: Scale::all() };
    loop {
        budget.rest_until(|| race.findings().best_pushes() != given_up)?;
        let Some(plan) = Plan::best_of(race, problem.maze) else { return Ok(()) };
        given_up = Some(rounds.shorten(plan, budget)?);
    }
}

struct Rounds<'a> {
    problem: Problem<'a>,
    rng: ChaCha8Rng,
    scales: [Scale; 7],
}

impl Rounds<'_> {
    /// Works on `plan` until that is hopeless or another strategy does better, and returns the
    /// fewest pushes that it reached.
    fn shorten(&mut self, mut plan: Plan, budget: &mut Budget) -> Result<Pushes, Stop> {
        let (maze, findings) = (self.problem.maze, budget.race().findings());
        unless_out_of_memory(plan.remove_loops(maze, budget))?;
        let mut tether = Tether { shortest: plan.clone(), rounds_astray: 0 };
        let mut pace = Pace::after_gain(&plan, budget);
        for round in (0..ROUNDS_BETWEEN_REARRANGEMENTS).cycle() {
            if plan.length() < findings.upper_bound() {
                plan.offer(&mut Walker::new(maze), budget)?;
                pace = Pace::after_gain(&plan, budget);
            }
            tether.check(&mut plan);
            let idle = pace.idle(budget);
            if tether.shortest.length() > findings.upper_bound() || idle / pace.pushes > HOPELESS {
                break;
            }
            budget.set_share(pace.share(idle));
            if idle >= pace.tidy_due {
                pace.tidy_due *= 4;
                tidy_within(maze, idle / 8, |_| u64::MAX, budget)?;
            }
            if round == 0 {
                // Fewer and longer runs put other pushes within one window's reach.
                let rearrange = |budget: &mut Budget| {
                    Rearranger::new(maze, budget).rearrange(&mut plan, budget)
                };
                unless_out_of_memory(budget.attempt(REARRANGEMENT_EFFORT, rearrange))?;
            }
            let detour = idle / pace.pushes > STUCK && self.rng.random_bool(DETOUR_CHANCE);
            let spare = detour.then(|| tether.slack(&plan));
            self.play(&mut plan, idle, spare, budget)?;
        }
        Ok(tether.shortest.length())
    }

    /// One round. With `spare` pushes, it looks for a detour that adds no more than those.
    fn play(
        &mut self,
        plan: &mut Plan,
        idle: u64,
        spare: Option<usize>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Self { problem, rng, scales } = self;
        let runs = plan.runs().len();
        let fitting = scales.iter().take_while(|scale| scale.runs < runs).count();
        let scale = &mut scales[rng.random_range(0..fitting.max(1))];
        let cut = random_cut(problem.maze, plan, scale.random_extent(rng), rng, budget)?;
        let began = budget.effort();
        let searched = Section::new(problem.maze, plan, &cut, budget).and_then(|section| {
            let avoided = section.free_pushes.choose(rng);
            let detour = spare.zip(avoided).map(|(spare, &avoided)| Detour { avoided, spare });
            // Cheap searches come first. The longer they fail, the dearer the next may be.
            let effort = ((budget.effort() - began) * 3).max(200_000) + idle / 60;
            budget.attempt(effort, |budget| fewest_pushes(*problem, &section, detour, rng, budget))
        });
        let searched = unless_out_of_memory(searched)?.flatten();
        if spare.is_none() {
            scale.adapt(searched.is_some(), problem.start.boxes.len());
        }
        if let Some(pushes) = searched.flatten() {
            plan.replace(cut.window, pushes);
        }
        Ok(())
    }
}

/// A step that finds no memory is skipped: the next may need less.
fn unless_out_of_memory<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Memory) => Ok(None),
        result => result.map(Some),
    }
}

/// Keeps detours near the shortest plan.
struct Tether {
    shortest: Plan,
    rounds_astray: u32,
}

impl Tether {
    /// Follows `plan` if it is as short as any, and pulls it back if it has long been longer.
    fn check(&mut self, plan: &mut Plan) {
        self.rounds_astray += 1;
        if plan.length() <= self.shortest.length() {
            *self = Self { shortest: plan.clone(), rounds_astray: 0 };
        } else if self.rounds_astray > DETOUR_ROUNDS {
            plan.clone_from(&self.shortest);
        }
    }

    /// The pushes that `plan` may still add.
    fn slack(&self, plan: &Plan) -> usize {
        self.shortest.pushes.len() + DETOUR_PUSHES - plan.pushes.len()
    }
}

/// How long the search has gone without a gain, and what follows from that.
struct Pace {
    last_gain: u64,
    pushes: u64,
    /// The idle effort at which the best solution is next tidied.
    tidy_due: u64,
}

impl Pace {
    fn after_gain(plan: &Plan, budget: &Budget) -> Self {
        let pushes = plan.pushes.len() as u64;
        Self { last_gain: budget.effort(), pushes, tidy_due: STUCK * pushes }
    }

    fn idle(&self, budget: &Budget) -> u64 {
        budget.effort() - self.last_gain
    }

    fn share(&self, idle: u64) -> u32 {
        (FULL_SHARE * STUCK / (STUCK + idle / self.pushes)).max(LEAST_SHARE) as u32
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
        // Room above the level's count makes it likely that a cut frees every box.
        let most = Self::MOST_BOXES.min(1.5 * level_boxes as f32);
        self.boxes = (self.boxes * if finished { 1.03 } else { 0.9 }).clamp(1.0, most);
    }
}
