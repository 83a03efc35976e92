//! Large-neighbourhood search: round after round, a small random part of the solution is solved
//! again exactly.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::choice::random_cut;
use super::fewest_pushes::fewest_pushes;
use super::plan::Plan;
use super::section::Section;
use super::walker::Walker;
use crate::solver::problem::Problem;
use crate::solver::race::{Budget, Stop};

/// The claim on the cores while gains keep coming, and the least that it falls to.
const SHARES: (u64, u64) = (200, 10);
/// For each push of the solution: the effort without a gain that halves the share, and the effort
/// after which the search gives up.
const PATIENCE: (u64, u64) = (300_000, 30_000_000);
/// Windows come in this many lengths, each twice the last.
const SCALES: usize = 7;

/// Shortens each best solution of the race as it comes, and rests in between.
pub fn keep_shortening(problem: Problem<'_>, budget: &mut Budget) -> Result<(), Stop> {
    let findings = budget.race().findings();
    let mut rounds = Rounds::new(problem);
    let mut exhausted = None;
    loop {
        budget.rest_until(|| findings.best_pushes() != exhausted)?;
        let Some(plan) = Plan::best_of(budget.race(), problem.maze) else { return Ok(()) };
        exhausted = Some(rounds.shorten(plan, budget)?);
    }
}

struct Rounds<'a> {
    problem: Problem<'a>,
    rng: ChaCha8Rng,
    /// For each length of window, how many free boxes a search can afford.
    affordable: [f32; SCALES],
}

impl<'a> Rounds<'a> {
    fn new(problem: Problem<'a>) -> Self {
        Self { problem, rng: ChaCha8Rng::seed_from_u64(0), affordable: [2.0; SCALES] }
    }

    /// Works on `plan` until patience runs out or another strategy does better.
    fn shorten(
        &mut self,
        mut plan: Plan,
        budget: &mut Budget,
    ) -> Result<crate::rules::Pushes, Stop> {
        let (maze, findings) = (self.problem.maze, budget.race().findings());
        let walker = &mut Walker::new(maze);
        let mut last_gain = budget.effort();
        plan.remove_loops(maze, budget)?;
        while plan.length() <= findings.upper_bound() {
            if plan.length() < findings.upper_bound() {
                plan.offer(walker, budget)?;
                last_gain = budget.effort();
            }
            let idle = budget.effort() - last_gain;
            let idle_per_push = idle / plan.pushes.len() as u64;
            if idle_per_push > PATIENCE.1 {
                break;
            }
            budget.set_share(
                (SHARES.0 * PATIENCE.0 / (PATIENCE.0 + idle_per_push)).max(SHARES.1) as u32
            );
            self.play_round(&mut plan, idle, budget)?;
        }
        Ok(plan.length())
    }

    fn play_round(&mut self, plan: &mut Plan, idle: u64, budget: &mut Budget) -> Result<(), Stop> {
        let Self { problem, rng, .. } = self;
        budget.work(2000 + plan.pushes.len() * 4)?;
        let scales = plan.runs().len().max(4).next_power_of_two().ilog2() as usize - 1;
        let scale = rng.random_range(0..scales.min(SCALES));
        let affordable = &mut self.affordable[scale];
        let run_count = rng.random_range(3 << scale..=6 << scale);
        let boxes = (rng.random_range(0.5..1.0) * *affordable + rng.random::<f32>()).max(1.0);
        let cut = random_cut(problem.maze, plan, run_count, boxes as usize, rng);
        let began = budget.effort();
        let found = Section::new(problem.maze, plan, &cut, budget).and_then(|section| {
            let effort = ((budget.effort() - began) * 4).max(200_000) + idle / 200;
            budget.attempt(effort, |budget| fewest_pushes(*problem, &section, rng, budget))
        });
        match found {
            Ok(Some(pushes)) => {
                let all = problem.start.boxes.len() as f32;
                *affordable = (*affordable * 1.03).min(all * 1.5).min(30.0);
                pushes.into_iter().for_each(|pushes| plan.replace(cut.window.clone(), pushes));
            }
            Ok(None) | Err(Stop::Memory) => *affordable = (*affordable * 0.9).max(1.0),
            Err(stop) => return Err(stop),
        }
        Ok(())
    }
}
