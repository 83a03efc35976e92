//! The plan on show. It holds still, though the coach may find a shorter one.

use crate::coach::{Diagram, Plan};
use crate::rules::{Metric, Square};
use crate::tui::board::Camera;
use crate::tui::widgets::list::List;

#[derive(Default)]
pub struct PlanScreen {
    /// With what the attempt comes to by it; `None` until a solution is known.
    pub plan: Option<(Plan, u32)>,
    /// What the plan was made to be short in.
    pub metric: Option<Metric>,
    /// Its first row is the overview, and the steps follow.
    pub list: List,
    pub camera: Camera,
}

impl PlanScreen {
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref().map(|(plan, _)| plan)
    }

    pub fn rows(&self) -> usize {
        self.plan().map_or(0, |plan| plan.steps().len() + 1)
    }

    pub fn step_index(&self) -> Option<usize> {
        self.list.cursor.checked_sub(1).filter(|_| self.list.cursor < self.rows())
    }

    /// The step under the cursor.
    pub fn diagram(&self) -> Option<Diagram> {
        let (plan, index) = (self.plan()?, self.step_index()?);
        let (step, position) = (&plan.steps()[index], plan.position_before(index));
        Some(Diagram { position, marks: step.marks.clone(), text: step.text.clone() })
    }

    pub fn account(&self) -> Option<Vec<Diagram>> {
        Some(self.plan()?.account(self.step_index()?))
    }

    pub fn first_goal(&self) -> Option<Square> {
        self.plan()?.goal_order().first().copied()
    }
}
