//! Finding some solution fast. Nothing here feeds a bound or an "unsolvable".
//!
//! Several finders run the same search ([`fess`]) over macro moves, from either
//! end of the level and each with its own [`guide`]. They record their positions in common
//! ([`transpositions`]), so any that goes forward can meet any that goes backward.

mod course;
mod fess;
mod finder;
mod guide;
mod pruning;
mod relay;
#[cfg(test)]
mod tests;
mod transpositions;

use std::sync::OnceLock;

use super::findings::Findings;
use super::meter::{Meter, Stop};
use super::problem::Problem;
use super::space::{CellSet, Way, range};
use course::Course;
use finder::{Finder, Style};
pub use guide::Supply;
use guide::{PackingOrder, Precedence};
use transpositions::TranspositionTable;

/// How a finder goes about it.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    /// Follows an order of packing and parking.
    Packing(Supply),
    /// Fills the targets in any order that closes none off.
    Greedy,
    /// Makes short searches between the milestones of all finders.
    Relay,
}

/// A search mostly succeeds soon or not for long, so after this effort it begins again in
/// another style, each time with half as much more.
const FIRST_ROUND: u64 = 40_000_000;

/// The finders of one race.
pub struct Finders<'a> {
    problem: Problem<'a>,
    /// Prepared by the first finder to get a turn.
    common: OnceLock<Result<Common<'a>, Stop>>,
}

impl<'a> Finders<'a> {
    pub fn new(problem: Problem<'a>) -> Self {
        Self { problem, common: OnceLock::new() }
    }

    /// Runs one finder. It ends as soon as `findings` have a solution, whoever found it.
    pub fn find(
        &self,
        way: Way,
        method: Method,
        findings: &Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // It takes no turns, as the others may be waiting here with theirs.
        let common = self.common.get_or_init(|| Common::new(self.problem, &mut meter.unpaced()));
        common.as_ref().map_err(|&stop| stop)?.find(way, method, findings, meter)
    }
}

/// What the finders have in common.
struct Common<'a> {
    problem: Problem<'a>,
    live: CellSet,
    transpositions: TranspositionTable<'a>,
}

impl<'a> Common<'a> {
    fn new(problem: Problem<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let Problem { maze, start, distances, .. } = problem;
        let player = Some(start.player);
        let reached = range(maze, Way::Push, &start.boxes, &maze.empty_set(), player, meter)?;
        let live = &(&reached & distances.live()) | maze.goals();
        Ok(Self { problem, live, transpositions: TranspositionTable::new(problem, meter)? })
    }

    fn course(&self, way: Way) -> Course<'_> {
        Course::new(self.problem, way, &self.live)
    }

    fn find(
        &self,
        way: Way,
        method: Method,
        findings: &Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (course, roots) = (self.course(way), self.transpositions.roots(way));
        let mut finder = Finder::new(course, &self.transpositions, findings, meter)?;
        let mut effort = FIRST_ROUND;
        for style in (0..).map(Style::of_round) {
            let ending = match method {
                Method::Packing(supply) => {
                    let order = PackingOrder::new(course, supply, effort / 2, findings, meter)?;
                    meter.attempt(effort, |meter| finder.search(order, style, roots, meter))?
                }
                Method::Greedy => {
                    let order = Precedence::new(course, course.maze.empty_set(), meter)?;
                    meter.attempt(effort, |meter| finder.search(order, style, roots, meter))?
                }
                Method::Relay => return relay::run(&mut finder, meter),
            };
            if ending.is_some() {
                break;
            }
            effort += effort / 2;
        }
        // Either there is a solution or there is next to no hope: the prover should have the cores.
        self.transpositions.abandon();
        Ok(())
    }
}
