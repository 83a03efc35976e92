//! From a position to the reasons: why it is dead, or what each step of its solution is for.
//!
//! Every sentence states what was proven of the position, or seen in one solution of it.

pub(crate) mod dead_end;
mod diagram;
mod landings;
mod order;
mod outlook;
mod plan;

use std::time::Duration;

pub use dead_end::{DeadEnd, DeadEndKind};
pub use diagram::{Diagram, Marks};
pub use landings::{dead_squares, fatal_landings};
pub use outlook::Outlook;
pub use plan::{Hint, Plan, Purpose, Step, costly_push, gathered};

use super::limits::{Cancel, Limits};
use super::report::{Outcome, Report};
use crate::rules::Position;

/// The time for explaining a dead end, however little the search has left.
const LEAST_TIME: Duration = Duration::from_millis(500);

/// What a search found, with the reasons. If it found nothing, there are none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What the search found.
    pub report: Report,
    /// Why there is no solution, if that is proven.
    pub dead_end: Option<DeadEnd>,
    /// The pushes of the shortest solution found, step by step. Those that can wait for their box's
    /// next step do so.
    pub plan: Option<Plan>,
}

impl Explanation {
    /// Explains `report`, which a search of `position` within `limits` has made.
    pub(crate) fn new(
        position: &Position,
        report: Report,
        limits: &Limits,
        cancel: &Cancel,
    ) -> Self {
        let time = limits.time.map(|time| time.saturating_sub(report.elapsed).max(LEAST_TIME));
        let dead_end = (report.outcome == Outcome::Unsolvable)
            .then(|| DeadEnd::find(position, &Limits { time, ..limits.clone() }, cancel));
        let plan = report
            .outcome
            .solution()
            .map(|it| Plan::of_pushes(position, &gathered(position, &it.push_list(position))));
        Self { report, dead_end, plan }
    }
}
