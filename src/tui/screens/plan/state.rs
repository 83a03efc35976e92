//! The plan on show. It holds still, though the coach may find a shorter one.

use itertools::Itertools;

use crate::coach::{Diagram, Plan};
use crate::explain::PlanStage;
use crate::rules::{Metric, Square};
use crate::tui::board::Camera;
use crate::tui::widgets::list::List;

#[derive(Default)]
pub struct PlanScreen {
    /// With what the attempt comes to by it; `None` until a solution is known.
    pub plan: Option<(Plan, u32)>,
    pub stages: Vec<PlanStage>,
    /// The index of the stage whose steps are listed.
    pub open_stage: Option<usize>,
    /// What the plan was made to be short in.
    pub metric: Option<Metric>,
    pub list: List,
    pub camera: Camera,
}

/// A line of the list, with the index of what it shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Overview,
    Stage(usize),
    Step(usize),
}

impl PlanScreen {
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref().map(|(plan, _)| plan)
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::from_iter(self.plan().map(|_| Row::Overview));
        for (index, stage) in self.stages.iter().enumerate() {
            rows.push(Row::Stage(index));
            if self.open_stage == Some(index) {
                rows.extend(stage.steps.clone().map(Row::Step));
            }
        }
        rows
    }

    fn row(&self) -> Option<Row> {
        self.rows().get(self.list.cursor).copied()
    }

    /// The stage under the cursor, if it has several steps that are not listed.
    pub fn closed_stage(&self) -> Option<usize> {
        let Row::Stage(index) = self.row()? else { return None };
        (self.stages[index].steps.len() > 1 && self.open_stage != Some(index)).then_some(index)
    }

    /// Lists the steps of the stage with this `index` and of no other, and goes to the first.
    pub fn open(&mut self, index: usize) {
        self.open_stage = Some(index);
        self.list.cursor = index + 2;
    }

    /// Closes the stage that the cursor is in, and says whether there was one.
    pub fn close(&mut self) -> bool {
        let is_inside = |&index: &usize| {
            matches!(self.row(), Some(Row::Step(_))) || self.row() == Some(Row::Stage(index))
        };
        let Some(index) = self.open_stage.filter(is_inside) else { return false };
        self.open_stage = None;
        self.list.cursor = index + 1;
        true
    }

    /// The step under the cursor. A stage of one step counts as that step.
    pub fn step_index(&self) -> Option<usize> {
        match self.row()? {
            Row::Overview => None,
            Row::Stage(index) => self.stages[index].steps.clone().exactly_one().ok(),
            Row::Step(index) => Some(index),
        }
    }

    /// What the row under the cursor shows, unless that is the overview.
    pub fn diagram(&self) -> Option<Diagram> {
        let plan = self.plan()?;
        if let Some(index) = self.step_index() {
            let step = &plan.steps()[index];
            return Some(Diagram::new(
                &plan.position_before(index),
                step.marks.clone(),
                step.sentence(),
            ));
        }
        let Row::Stage(index) = self.row()? else { return None };
        let PlanStage { steps, sentence, marks, .. } = self.stages[index].clone();
        Some(Diagram::new(&plan.position_before(steps.start), marks, sentence))
    }

    pub fn account(&self) -> Option<Vec<Diagram>> {
        Some(Diagram::after_first(&self.plan()?.account(self.step_index()?)))
    }

    pub fn first_goal(&self) -> Option<Square> {
        self.plan()?.goal_order().first().copied()
    }
}
