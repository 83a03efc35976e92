//! Takes needless walking out of a solution, with an effort that suits its size.

use super::plan::Plan;
use super::rearrange::rearrange;
use super::rewalk::rewalk;
use super::walker::Walker;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::Maze;

const MOST_EFFORT: u64 = 12_000_000;

/// Takes needless walking out of the best solution of the race.
pub fn tidy(maze: &Maze, budget: &mut Budget) -> Result<(), Stop> {
    let race = budget.race();
    let Some(mut plan) = Plan::best_of(race, maze) else { return Ok(()) };
    let moves = race.findings().best().map_or(0, |it| it.moves().len()) as u64;
    let effort = (30_000 + moves.min(1000).pow(3) * 4 / 10).min(MOST_EFFORT);
    let result = budget.attempt(effort, |budget| polish(maze, &mut plan, budget));
    plan.offer(&mut Walker::new(maze), budget)?;
    result.map(drop)
}

/// Works on ever longer windows, until one is the whole solution.
fn polish(maze: &Maze, plan: &mut Plan, budget: &mut Budget) -> Result<(), Stop> {
    let walker = &mut Walker::new(maze);
    let mut run_count = 3;
    while rearrange(maze, plan, 12, walker, budget)? {}
    while run_count * 15 / 10 < plan.runs().len() {
        let (mut saved, mut first) = (false, 0);
        while let runs = plan.runs()
            && first < runs.len()
        {
            let end = (first + run_count).min(runs.len());
            saved |= rewalk(maze, plan, runs[first].start..runs[end - 1].end, walker, budget)?;
            first = if end == runs.len() { usize::MAX } else { first + run_count.div_ceil(2) };
        }
        while saved && rearrange(maze, plan, 12, walker, budget)? {}
        run_count *= 3;
    }
    rewalk(maze, plan, 0..plan.pushes.len(), walker, budget).map(drop)
}
