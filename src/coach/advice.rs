//! A hint with its reasons, and how far it can be trusted.

use crate::solver::explain::{Diagram, Marks, Step};

/// The first step of the best solution that was known when it was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub step: Step,
    pub account: Vec<Diagram>,
    /// What the whole attempt comes to by that solution.
    pub total: u32,
}

impl Hint {
    /// The sentence and its marks. A `gentle` hint gives the idea without the push.
    pub fn shown(&self, gentle: bool) -> (&str, Marks) {
        match gentle {
            true => (&self.step.idea, self.step.idea_marks()),
            false => (&self.step.text, self.step.marks.clone()),
        }
    }
}

/// What is known by now of a solution that the player was shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Shortest,
    BestKnown,
    /// A shorter one has been found since.
    Outdated,
}
