//! A plan in stages that a person can hold: one for each box that gets home, or idea that is met.

use std::ops::Range;

use itertools::Itertools;

use super::{Plan, Purpose, Step};
use crate::explain::diagram::Marks;
use crate::explain::sentence::*;
use crate::explain::{Idea, Motif};
use crate::rules::{Push, Square};

/// Consecutive steps of a plan, and what the last of them achieves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanStage {
    /// Their indices in the plan.
    pub steps: Range<usize>,
    pub milestone: Milestone,
    pub sentence: Sentence,
    /// For the position in which the stage begins. Its pushes are all those of "this box".
    pub marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    /// A goal is filled for good. The goals are numbered from 1, in the order of the plan.
    Goal(usize),
    Idea(Motif),
}

impl Plan {
    /// `ideas` are those of the position in which the plan begins.
    pub(crate) fn stages(&self, ideas: &[Idea]) -> Vec<PlanStage> {
        let (mut stages, mut first, mut filled) = (Vec::new(), 0, 0);
        let mut open = ideas.iter().collect_vec();
        for (index, step) in self.steps.iter().enumerate() {
            let meeting =
                |idea: &Idea| step.marks.pushes.iter().find(|&&push| idea.is_met_by(push));
            let met = open.iter().find_map(|idea| Some((idea.motif, *meeting(idea)?)));
            open.retain(|idea| meeting(idea).is_none());
            let steps = first..index + 1;
            if step.purpose == Purpose::Home {
                filled += 1;
                stages.push(self.filling(steps, filled));
            } else if let Some((motif, push)) = met {
                stages.push(self.meeting(steps, motif, push));
            } else {
                continue;
            }
            first = index + 1;
        }
        stages
    }

    /// The stage whose last step fills the goal with this `number`.
    fn filling(&self, steps: Range<usize>, number: usize) -> PlanStage {
        let milestone = Milestone::Goal(number);
        let (last, earlier) = (&self.steps[steps.end - 1], &self.steps[steps.start..steps.end - 1]);
        let Some(before_last) = earlier.last() else {
            return PlanStage {
                steps,
                milestone,
                sentence: last.idea(),
                marks: last.marks.clone(),
            };
        };
        let marks = Marks { goals: vec![last.to], ..self.roles(&steps) };
        let others = other_boxes(marks.others.len());
        let makes_room =
            |step: &Step| matches!(step.purpose, Purpose::Park | Purpose::Door | Purpose::Behind);
        let is_direct = marks.others.len() == 1 && before_last.serves == Some(last.from);
        let opening = match before_last.purpose {
            Purpose::Park if is_direct => clause!["park ", others, " out of the way"],
            Purpose::Door if is_direct => clause!["move ", others, " to open a door"],
            Purpose::Behind if is_direct => clause!["move ", others, " to free your way"],
            _ if earlier.iter().all(makes_room) => clause!["make room by moving ", others],
            _ => clause!["move ", others, " first"],
        };
        let sentence = sentence![opening, ", then take ", THIS_BOX, " to ", marked_goals(1), "."];
        PlanStage { steps, milestone, sentence, marks }
    }

    /// The stage whose last step has the `push` that an idea asks for.
    fn meeting(&self, steps: Range<usize>, motif: Motif, push: Push) -> PlanStage {
        let marks = Marks { area: vec![push.to()], ..self.roles(&steps) };
        let task = clause!["take ", THIS_BOX, " to ", shaded_squares(1), "."];
        let alone = sentence![motif.name(), ": ", task.clone()];
        let sentence = match marks.others.len() {
            0 => alone,
            count => sentence![motif.name(), ": move ", other_boxes(count), ", then ", task]
                .or_if_long(alone),
        };
        PlanStage { steps, milestone: Milestone::Idea(motif), sentence, marks }
    }

    /// The box of the last of `steps` as "this box", with its route, and the rest that move as
    /// "the others".
    fn roles(&self, steps: &Range<usize>) -> Marks {
        let runs = &self.runs.list[steps.clone()];
        let subject = self.runs.list[steps.end - 1].box_id;
        let (own, rest): (Vec<_>, Vec<_>) = runs.iter().partition(|run| run.box_id == subject);
        let others: Vec<Square> =
            rest.iter().unique_by(|run| run.box_id.0).map(|run| run.from()).collect();
        let route = own.iter().flat_map(|run| run.pushes.iter().copied()).collect_vec();
        Marks { others, ..Marks::route(&route) }
    }
}
