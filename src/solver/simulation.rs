//! How long a search would take on more cores than the machine has, for the benchmark of workers.

use std::sync::Mutex;

use super::find::Finders;
use super::findings::Findings;
use super::knowledge::Knowledge;
use super::limits::Limits;
use super::meter::{Budget, Meter};
use super::portfolio::{Entrant, STRATEGIES, entrants};
use super::race::{self, Seat};
use super::space::State;
use crate::rules::Position;

/// The effort of the busiest core, if a race for `position` had one for each thread of `limits`;
/// `None` if it does not meet its aim within them.
///
/// The threads are real, and share the cores that there are. What they would lose to each other
/// in locks and caches is left out.
pub fn effort_on_cores(position: &Position, limits: &Limits) -> Option<u64> {
    let findings = Findings::new(position, Budget::of(limits));
    let knowledge = Knowledge::new(position.board(), &mut Meter::new(findings.budget())).ok()?;
    let start = State::of(&knowledge.maze, position)?;
    let problem = knowledge.problem(&start);
    let (finders, efforts) = (Finders::new(problem), Mutex::new(Vec::new()));
    let play = |entrant: Entrant, seat: &Seat, meter: &mut Meter| {
        let result = entrant.play(problem, &finders, seat, meter);
        efforts.lock().iter_mut().for_each(|efforts| efforts.push(meter.effort()));
        result
    };
    race::run(entrants(&STRATEGIES, problem, &findings), play, &findings, &mut |_| {});
    let efforts = efforts.into_inner().ok()?;
    // No entrant can use two cores at once.
    let even_share = efforts.iter().sum::<u64>() / limits.threads.get() as u64;
    let busiest = efforts.into_iter().fold(even_share, u64::max);
    findings.budget().limit_reached().is_none().then_some(busiest)
}
