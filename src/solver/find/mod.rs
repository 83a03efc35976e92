//! Finding some solution fast. Nothing here feeds a bound or an "unsolvable".
//!
//! Several finders run the same search ([`fess`]) over macro moves ([`hauls`]), from either end
//! of the level and each with its own [`guide`]. They record their positions in common
//! ([`trails`]), so any that goes forward can meet any that goes backward.

mod course;
mod fess;
mod guide;
mod hauls;
mod judge;
mod pursuit;
mod relay;
#[cfg(test)]
mod tests;
mod trails;

use std::sync::{Arc, OnceLock};

use super::problem::Problem;
use super::race::{Budget, Stop, Strategy};
use super::space::{CellSet, Way};
use course::{Course, range};
use guide::{Plan, Precedence, Supply};
use pursuit::{Finder, Style};
use trails::Trails;

/// How a finder goes about it.
#[derive(Clone, Copy, Debug)]
enum Method {
    /// Follows a plan for packing and parking.
    Planned(Supply),
    /// Fills the targets in any order that closes none off.
    Greedy,
    /// Makes short searches between the milestones of all finders.
    Relay,
}

/// The finders and their shares of the cores. Which one solves a level cannot be foretold.
const FINDERS: [(Way, Method, u32); 7] = [
    (Way::Push, Method::Planned(Supply::Basin), 18),
    (Way::Push, Method::Planned(Supply::Origins), 18),
    (Way::Pull, Method::Planned(Supply::Origins), 14),
    (Way::Push, Method::Greedy, 10),
    (Way::Pull, Method::Greedy, 8),
    (Way::Push, Method::Relay, 15),
    (Way::Pull, Method::Relay, 17),
];
/// A search mostly succeeds soon or not for long, so after this effort it begins again in
/// another style, each time with half as much more.
const FIRST_ROUND: u64 = 40_000_000;

/// The strategies that look for a first solution. They end as soon as there is one.
pub fn strategies(problem: Problem<'_>) -> Vec<Strategy<'_>> {
    let common = Arc::new(OnceLock::new());
    let strategy = |(way, method, share)| {
        let common = Arc::clone(&common);
        Strategy::new(share, move |budget| {
            // This budget takes no turns, as the others may be waiting here with theirs.
            let common = common.get_or_init(|| Common::new(problem, &mut budget.race().budget()));
            common.as_ref().map_err(|&stop| stop)?.find(way, method, budget)
        })
    };
    FINDERS.map(strategy).into()
}

/// What the finders have in common.
struct Common<'a> {
    problem: Problem<'a>,
    live: CellSet,
    trails: Trails<'a>,
}

impl<'a> Common<'a> {
    fn new(problem: Problem<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let Problem { maze, start, distances, .. } = problem;
        let player = Some(start.player);
        let reached = range(maze, Way::Push, &start.boxes, &maze.empty_set(), player, budget)?;
        let live = &(&reached & distances.live()) | maze.goals();
        Ok(Self { problem, live, trails: Trails::new(problem, budget)? })
    }

    fn course(&self, way: Way) -> Course<'_> {
        Course::new(self.problem, way, &self.live)
    }

    fn find(&self, way: Way, method: Method, budget: &mut Budget) -> Result<(), Stop> {
        let (course, roots) = (self.course(way), self.trails.roots(way));
        let mut finder = Finder::new(course, &self.trails, budget)?;
        let mut effort = FIRST_ROUND;
        for style in (0..).map(Style::of_round) {
            let ending = match method {
                Method::Planned(supply) => {
                    let plan = Plan::new(course, supply, effort / 2, budget)?;
                    budget.attempt(effort, |budget| finder.pursue(plan, style, roots, budget))?
                }
                Method::Greedy => {
                    let order = Precedence::new(course, course.maze.empty_set(), budget)?;
                    budget.attempt(effort, |budget| finder.pursue(order, style, roots, budget))?
                }
                Method::Relay => return relay::run(&mut finder, budget),
            };
            if ending.is_some() {
                break;
            }
            effort += effort / 2;
        }
        // Either there is a solution or there is next to no hope: the prover should have the cores.
        self.trails.abandon();
        Ok(())
    }
}
