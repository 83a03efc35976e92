//! Which strategies attack a position, and how they share the cores.

use super::problem::Problem;
use super::race::{Race, Strategy};
use super::{Aim, Report, find, prove, shorten};

/// Most levels that people play fall to A* within this effort, before any thread is started.
const FIRST_TRY: u64 = 2_000_000;
/// With no more ways than this to place the boxes, the two ends of a search usually meet within
/// the head start, and other strategies would only delay that.
const FEW_ARRANGEMENTS: f64 = 1e11;
const HEAD_START: u64 = 250_000_000;

pub fn search(problem: Problem, race: &Race, on_progress: &mut dyn FnMut(&Report)) {
    // Whatever stops the first try, the race knows it or the strategies will meet it too.
    let _ = race.budget().attempt(FIRST_TRY, |budget| prove::search_forward(problem, budget));
    if !race.is_over() {
        race_all(problem, race, on_progress);
    }
}

pub(super) fn race_all(problem: Problem, race: &Race, on_progress: &mut dyn FnMut(&Report)) {
    // The provers work in large tables, where the same effort takes about half as long again.
    let mut strategies = vec![
        Strategy::new(55, move |budget| {
            if is_small(problem) && budget.race().aim() == Aim::FewestPushes {
                budget.take_head_start(HEAD_START);
            }
            prove::search_both_ways(problem, budget)
        }),
        Strategy::new(70, move |budget| prove::search_by_learning(problem, budget)),
    ];
    if race.findings().best_pushes().is_none() {
        strategies.extend(find::strategies(problem));
    }
    if race.aim() == Aim::FewestPushes {
        strategies.push(Strategy::new(60, move |budget| shorten::keep_shortening(problem, budget)));
    }
    race.run(strategies, on_progress);
}

fn is_small(problem: Problem) -> bool {
    let cells = problem.distances.live().len();
    let choices = |placed: usize| (cells - placed) as f64 / (placed + 1) as f64;
    (0..problem.start.boxes.len()).map(choices).product::<f64>() <= FEW_ARRANGEMENTS
}
