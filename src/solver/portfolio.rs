//! Which strategies attack a position, and how they share the cores.

use super::problem::Problem;
use super::race::{Race, Strategy};
use super::{Aim, Report, find, prove, shorten};

/// Most levels that people play fall to A* within this effort, before any thread is started.
const FIRST_TRY: u64 = 2_000_000;

pub fn search(problem: Problem, race: &Race, on_progress: &mut dyn FnMut(&Report)) {
    // Whatever stops the first try, the race knows it or the strategies will meet it too.
    let _ = race.budget().attempt(FIRST_TRY, |budget| prove::search_forward(problem, budget));
    if race.is_over() {
        return;
    }
    let mut strategies = vec![
        Strategy::new(100, move |budget| prove::search_both_ways(problem, budget)),
        Strategy::new(100, move |budget| prove::search_by_learning(problem, budget)),
    ];
    if race.findings().best_pushes().is_none() {
        strategies.extend(find::strategies(problem));
    }
    if race.aim() == Aim::FewestPushes {
        strategies.push(Strategy::new(60, move |budget| shorten::keep_shortening(problem, budget)));
    }
    race.run(strategies, on_progress);
}
