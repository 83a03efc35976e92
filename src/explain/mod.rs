//! From a position to the reasons: why it is dead, or what each step of its solution is for.
//!
//! Every sentence states what was proven of the position, or seen in one solution of it.

pub(crate) mod dead_end;
mod diagram;
mod ideas;
mod landings;
mod order;
mod outlook;
mod plan;
pub(crate) mod sentence;

use std::time::Duration;

pub use dead_end::{DeadEnd, DeadEndKind};
pub use diagram::{Diagram, Marks};
pub use ideas::{Holds, Idea, IdeaKind, Known, Motif};
pub use landings::{dead_squares, fatal_landings};
pub use outlook::Outlook;
pub use plan::{Hint, Milestone, Plan, PlanStage, Purpose, Step, costly_push, gathered};

use crate::rules::Position;
use crate::solver::{Aim, Cancel, Limits, Outcome, Report, Solver};

/// The time for the reasons, however little the search has left.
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
    /// At most three facts about every solution, the most telling first. There are none without a
    /// `plan`.
    pub ideas: Vec<Idea>,
}

/// Solves one position within `limits`, and says why it is dead or what each step is for.
///
/// Finding the reasons takes what is left of the time, and half a second if less is left.
///
/// ```
/// use sokoban::{Collection, DeadEndKind, Limits, Square};
///
/// let position = Collection::read("stuck", b"#####\n#@.$#\n#####")?.levels[0].position()?;
/// let dead_end = sokoban::explain(&position, &Limits::default()).dead_end.unwrap();
/// assert_eq!((dead_end.kind, dead_end.boxes), (DeadEndKind::Corner, vec![Square::new(1, 3)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(position: &Position, limits: &Limits) -> Explanation {
    Solver::new(position.board()).explain(position, limits, &Cancel::new())
}

impl Solver {
    /// Like [`explain`], but it uses what this solver has learnt, and ends soon after `cancel` is
    /// raised. What it returns then is still proven, though it may say less.
    pub fn explain(
        &mut self,
        position: &Position,
        limits: &Limits,
        cancel: &Cancel,
    ) -> Explanation {
        let report = self.solve(position, limits, cancel, |_| {});
        Explanation::new(position, report, limits, cancel)
    }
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
        let pushes =
            report.outcome.solution().map(|it| gathered(position, &it.push_list(position)));
        let mut ideas = Vec::new();
        if let Some(solution) = &pushes {
            let is_shortest =
                matches!(report.outcome, Outcome::Optimal(_)) && limits.aim != Aim::FewestMoves;
            let known = Known { position, solution, is_shortest, table: None, lesson: None };
            Idea::find(known, &Limits { time, ..limits.clone() }, cancel, |idea| ideas.push(idea));
        }
        let plan = pushes.map(|pushes| Plan::of_pushes(position, &pushes));
        Self { report, dead_end, plan, ideas }
    }
}

#[test]
fn a_cancelled_explanation_claims_nothing_that_takes_a_search() {
    let (position, cancel) = (crate::rules::drawn("-----\n-$$-@\n..---"), Cancel::new());
    let (mut solver, limits) =
        (Solver::new(position.board()), Limits { time: None, ..Limits::default() });
    cancel.cancel();
    let Explanation { plan, dead_end, ideas, .. } = solver.explain(&position, &limits, &cancel);
    assert_eq!((plan, dead_end, ideas), (None, None, Vec::new()));
    assert!(solver.explain(&position, &limits, &Cancel::new()).plan.is_some());
}
