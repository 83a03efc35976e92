//! A solution as a player would tell it: box by box, each step with its purpose.

mod cost;
mod gather;
mod reason;
mod runs;
mod stage;
mod step;
#[cfg(test)]
mod tests;

pub use cost::costly_push;
pub use gather::gathered;
pub use stage::{Milestone, PlanStage};
pub use step::{Purpose, Step};

use super::diagram::Diagram;
use crate::rules::{Position, Push, ReplayError, Solution, Square};
use reason::{Reason, Reasoner};
use runs::Runs;

/// A solution in steps, one for each run of consecutive pushes of one box.
///
/// ```
/// use sokoban::{Collection, Plan, Purpose, Solution, Square, parse_moves};
///
/// let start = Collection::read("two", b"#######\n#@$ . #\n# $ . #\n#######")?.levels[0].position()?;
/// let plan = Plan::new(&start, &Solution::replay(&start, parse_moves("RRlldRR")?)?)?;
/// assert_eq!(plan.steps()[1].to, Square::new(2, 4));
/// assert_eq!(plan.steps()[1].purpose, Purpose::Home);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    runs: Runs,
    steps: Vec<Step>,
}

impl Plan {
    /// The plan of `solution`. It fails if that does not solve `start`.
    pub fn new(start: &Position, solution: &Solution) -> Result<Self, ReplayError> {
        Ok(Self::of_pushes(start, &Solution::replay(start, solution.steps())?.push_list(start)))
    }

    /// `pushes` must solve `start`.
    pub(crate) fn of_pushes(start: &Position, pushes: &[Push]) -> Self {
        let runs = Runs::new(start, pushes);
        Self { steps: steps_of(&runs, runs.list.len()), runs }
    }

    /// The steps in order. A solved position has none.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The position in which the step with this `index` begins; one past the last gives the end.
    pub(crate) fn position_before(&self, index: usize) -> Position {
        self.runs.position_before(index)
    }

    /// The longer account of the step with this `index`. Its first diagram is the step itself.
    pub(crate) fn account(&self, index: usize) -> Vec<Diagram> {
        self.steps[index].account(&self.runs, index)
    }

    /// The goals in the order in which they are filled for good, without those that are already.
    pub(crate) fn goal_order(&self) -> Vec<Square> {
        self.steps.iter().filter(|step| step.purpose == Purpose::Home).map(|it| it.to).collect()
    }

    /// Pairs of goals of which the first is proven to be filled before the second, in any solution
    /// that pushes a box onto the first.
    pub(crate) fn musts(&self) -> Vec<(Square, Square)> {
        let must = |step: &Step| match &step.reason {
            Reason::ShutOut { by } if by.len() == 1 => Some((step.to, by[0])),
            _ => None,
        };
        self.steps.iter().filter_map(must).collect()
    }

    /// The squares on which boxes wait, in reading order.
    pub(crate) fn parking(&self) -> Vec<Square> {
        let waits = self.steps.iter().filter(|step| step.purpose != Purpose::Home);
        let mut squares: Vec<Square> = waits.map(|step| step.to).collect();
        squares.sort_unstable();
        squares.dedup();
        squares
    }
}

/// The first step of a solution. It is much cheaper than the whole [`Plan`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub step: Step,
    /// Its first diagram is the step itself.
    pub account: Vec<Diagram>,
}

impl Hint {
    /// `pushes` must solve `start`; `None` if there are none.
    pub fn new(start: &Position, pushes: &[Push]) -> Option<Self> {
        let runs = Runs::new(start, pushes);
        let step = steps_of(&runs, 1).pop()?;
        Some(Self { account: step.account(&runs, 0), step })
    }
}

/// The first `count` steps.
fn steps_of(runs: &Runs, count: usize) -> Vec<Step> {
    let reasoner = Reasoner::new(runs);
    let states = reasoner.states().take(count).enumerate();
    states.map(|(index, state)| Step::new(runs, &reasoner, index, &state)).collect()
}
