//! Finding some solution fast. Nothing here feeds a bound or an "unsolvable".
//!
//! Most finders run one search ([`fess`]) over macro moves, each with its own [`guide`]; those for
//! dense levels run another ([`width`]). They set out from either end of the level and record their
//! positions in common ([`transpositions`]), so any that goes forward can meet any that goes
//! backward.

mod course;
mod fess;
mod finder;
mod guide;
mod pruning;
mod relay;
#[cfg(test)]
mod tests;
mod transpositions;
mod width;

use std::sync::OnceLock;

use super::bounds::{Distances, Targets};
use super::deadlocks::DeadGroups;
use super::findings::Findings;
use super::meter::{Meter, Stop};
use super::problem::Problem;
use super::prove::Destination;
use super::space::{CellSet, Way, range};
use course::Course;
use finder::Finder;
pub use guide::Supply;
use guide::{Hotspots, PackingOrder, Precedence};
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
    /// Tries the most novel positions first, shift by shift.
    Width,
}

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

    /// Runs one finder. It ends as soon as `findings` have a solution, whoever found it. Each
    /// `variant` makes other choices.
    pub fn find(
        &self,
        way: Way,
        method: Method,
        variant: usize,
        findings: &Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let common = prepared(&self.common, meter, |meter| Common::new(self.problem, meter))?;
        let (course, transpositions) = (common.course(way), &common.transpositions);
        let finder = |meter: &mut Meter| {
            let hotspots = prepared(&common.hotspots[way as usize], meter, |meter| {
                Hotspots::new(course, meter)
            })?;
            Finder::new(course, transpositions, hotspots, findings, meter)
        };
        match method {
            Method::Packing(supply) => {
                finder(meter)?.search_in_rounds(variant, meter, |effort, meter| {
                    PackingOrder::new(course, supply, effort / 2, findings, meter)
                })?
            }
            Method::Greedy => finder(meter)?.search_in_rounds(variant, meter, |_, meter| {
                Precedence::new(course, course.maze.empty_set(), meter)
            })?,
            Method::Relay => relay::run(&mut finder(meter)?, variant, meter)?,
            Method::Width => width::search(course, transpositions, variant, findings, meter)?,
        }
        // Either there is a solution or there is next to no hope: the prover should have the cores.
        transpositions.abandon();
        Ok(())
    }
}

/// What `shared` holds. The first to ask makes it, and takes no turns meanwhile, as the others
/// may be waiting here with theirs.
fn prepared<'a, T>(
    shared: &'a OnceLock<Result<T, Stop>>,
    meter: &Meter,
    make: impl FnOnce(&mut Meter) -> Result<T, Stop>,
) -> Result<&'a T, Stop> {
    shared.get_or_init(|| make(&mut meter.unpaced())).as_ref().map_err(|&stop| stop)
}

/// What the finders have in common.
struct Common<'a> {
    problem: Problem<'a>,
    live: CellSet,
    to_start: Distances,
    /// The groups of boxes that no pushes from the start bring about.
    unreachable: DeadGroups,
    /// By way, prepared by the first finder that needs them.
    hotspots: [OnceLock<Result<Hotspots, Stop>>; 2],
    transpositions: TranspositionTable<'a>,
}

impl<'a> Common<'a> {
    fn new(problem: Problem<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let Problem { maze, start, distances, .. } = problem;
        let player = Some(start.player);
        let reached = range(maze, Way::Push, &start.boxes, &maze.empty_set(), player, meter)?;
        let live = &(&reached & distances.live()) | maze.goals();
        let to_start = Distances::new(maze, maze.floor(), Targets::start(start), meter)?;
        let transpositions = TranspositionTable::new(problem, meter)?;
        let (unreachable, hotspots) = Default::default();
        Ok(Self { problem, live, to_start, unreachable, hotspots, transpositions })
    }

    fn course(&self, way: Way) -> Course<'_> {
        let destination = match way {
            Way::Push => self.problem.into(),
            Way::Pull => Destination { distances: &self.to_start, dead_groups: &self.unreachable },
        };
        Course::new(self.problem, destination, &self.live)
    }
}
