//! Which strategies attack a position, and how they share the cores.

use super::problem::Problem;
use super::race::{Race, Strategy};
use super::{Aim, Report, find, knob, prove, shorten};

/// Most levels that people play fall to A* within this effort, before any thread is started.
const FIRST_TRY: u64 = 2_000_000;

pub fn search(problem: Problem, race: &Race, on_progress: &mut dyn FnMut(&Report)) {
    let aim = race.aim();
    // Whatever stops the first try, the race knows it or the strategies will meet it too.
    let _ = race.budget().attempt(knob("FIRST", FIRST_TRY as i64) as u64, |budget| {
        prove::search_forward(problem, budget)
    });
    if race.is_over() {
        return;
    }
    let share = if aim == Aim::AnySolution { 15 } else { 100 };
    let mut strategies =
        vec![Strategy::new(share, move |budget| prove::search_both_ways(problem, budget))];
    if race.findings().best_pushes().is_none() {
        strategies.extend(find::strategies(problem));
    }
    if aim == Aim::FewestPushes {
        strategies.push(Strategy::new(60, move |budget| shorten::keep_shortening(problem, budget)));
    }
    race.run(strategies, on_progress);
}
