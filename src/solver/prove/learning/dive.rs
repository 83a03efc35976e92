//! Looks for a solution that wastes no more than the bound allows.
//!
//! A dive that packs the goals badly can only fail by blaming every box, and takes an age over
//! it. So dives are cut short and begun again with other whims. Their lessons stay.

use super::guide::Guide;
use super::lessons::Lessons;
use super::prove_waste;
use super::refute::{Refuter, Verdict};
use super::task::Task;
use crate::solver::bounds::Prices;
use crate::solver::problem::Problem;
use crate::solver::race::{Budget, Stop};

const SHORTEST_DIVE: u64 = 10_000_000;

pub fn until_proven(
    problem: Problem,
    prices: &Prices,
    lessons: &mut Lessons,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (race, task) = (budget.race(), Task::whole(problem, prices));
    let (mut guide, mut dives) = (Guide::new(problem, prices, budget.lease()), 0);
    loop {
        let bound = race.findings().lower_bound();
        if bound >= race.findings().upper_bound() {
            return Ok(());
        }
        dives += 1;
        let slack = bound.0 - prices.base();
        let mut refuter = Refuter::new(&task, lessons, Some(&mut guide), budget);
        let dive = |budget: &mut Budget| refuter.judge(problem.start, slack, budget);
        match budget.attempt(SHORTEST_DIVE * luby(dives), dive)? {
            Some(Verdict::Done(pushes)) => {
                race.offer_pushes(pushes.into_iter().map(|push| problem.maze.push(push)))?;
            }
            Some(Verdict::Wastes(waste)) => prove_waste(prices, waste, budget),
            None => guide.change_whim(),
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ...: each length of dive gets the same share of the time.
fn luby(number: u64) -> u64 {
    let power = 1 << number.ilog2();
    if number == 2 * power - 1 { power } else { luby(number - power + 1) }
}

#[test]
fn luby_doubles_after_repeating_itself() {
    let lengths: Vec<_> = (1..=15).map(luby).collect();
    assert_eq!(lengths, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}
