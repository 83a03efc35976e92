//! Finding some solution fast. Nothing here feeds a bound or an "unsolvable".
//!
//! There are three kinds of finder: [`packing`] for goal rooms, [`width`] for small dense levels and
//! [`repair`] for large patterns. They set out from either end of the level and record their
//! positions in common ([`transpositions`]), so any that goes forward can meet any that goes
//! backward.

mod course;
mod fess;
mod packing;
mod pruning;
mod repair;
#[cfg(test)]
mod tests;
mod transpositions;
mod width;

use std::sync::OnceLock;

use super::bounds::{Distances, Targets};
use super::deadlocks::{DeadGroups, Destination};
use super::findings::Findings;
use super::meter::{Meter, Stop};
use super::problem::Problem;
use super::shorten::PushList;
use super::space::{CellSet, Way, range};
use course::Course;
use transpositions::TranspositionTable;

type Search = fn(Course, &TranspositionTable, usize, &Findings, &mut Meter) -> Result<(), Stop>;

/// How a finder goes about it, and from which end.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    /// Follows an order of packing and parking.
    Packing(Way),
    /// Tries the most novel positions first, shift by shift.
    Width(Way),
    /// Brings one more box home at a time.
    Repair(Way),
}

/// A solution that owes nothing to those known, if a short search finds one. Each `seed` gives another.
pub fn find_afresh(
    problem: Problem,
    seed: usize,
    findings: &Findings,
    meter: &mut Meter,
) -> Option<PushList> {
    const EFFORT: u64 = 100_000_000;
    let (finders, own) = (Finders::new(Problem { earlier: &[], ..problem }), findings.apart());
    let method = Method::Packing([Way::Pull, Way::Push][seed % 2]);
    // Whatever stops it, the caller's meter knows it too or can do without.
    let _ = meter.attempt(EFFORT, |meter| finders.find(method, seed, &own, meter));
    PushList::best_of(&own, problem.maze)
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
        method: Method,
        variant: usize,
        findings: &Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // The first to ask takes no turns meanwhile, as the others may be waiting here with theirs.
        let common = self.common.get_or_init(|| Common::new(self.problem, &mut meter.unpaced()));
        let common = common.as_ref().map_err(|&stop| stop)?;
        let table = &common.transpositions;
        let (way, search): (Way, Search) = match method {
            Method::Packing(way) => (way, packing::search),
            Method::Width(way) => (way, width::search),
            Method::Repair(way) => (way, repair::search),
        };
        let ending = search(common.course(way), table, variant, findings, meter);
        match ending {
            // There is a solution or next to no hope, so the provers should have the cores.
            Ok(()) => table.abandon(),
            Err(Stop::Memory) => table.note_full(),
            Err(Stop::Over | Stop::Allowance) => {}
        }
        ending
    }
}

/// What the finders have in common.
struct Common<'a> {
    problem: Problem<'a>,
    live: CellSet,
    to_start: Distances,
    /// The groups of boxes that no pushes from the start bring about.
    unreachable: DeadGroups,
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
        let unreachable = DeadGroups::default();
        Ok(Self { problem, live, to_start, unreachable, transpositions })
    }

    fn course(&self, way: Way) -> Course<'_> {
        let destination = match way {
            Way::Push => self.problem.into(),
            Way::Pull => Destination { distances: &self.to_start, dead_groups: &self.unreachable },
        };
        Course::new(self.problem, destination, &self.live)
    }
}
