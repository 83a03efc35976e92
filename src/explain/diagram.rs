//! What an explanation shows: a board, marks on it, and a sentence that speaks of them.

use super::sentence::Sentence;
use crate::rules::{Position, Push, Square};

/// One step of a longer account, as a diagram in a chess book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// On the board of the position explained, but it may hold fewer boxes.
    pub position: Position,
    pub marks: Marks,
    /// It fits a line of 78 columns.
    pub sentence: Sentence,
}

/// What the words of a sentence point at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// The boxes at fault: in a dead end, "this box" and "these boxes".
    pub blamed: Vec<Square>,
    /// "This box", where it is not at fault.
    pub this: Option<Square>,
    /// "The other box", or "the others".
    pub others: Vec<Square>,
    /// "The marked goals".
    pub goals: Vec<Square>,
    /// "This area", "this wall", "the door", "the shaded squares".
    pub area: Vec<Square>,
    /// Pushes to draw as arrows: the route of one box, or single pushes of several.
    pub pushes: Vec<Push>,
}

impl Diagram {
    pub fn new(position: &Position, marks: Marks, sentence: Sentence) -> Self {
        Self { position: position.clone(), marks, sentence }
    }

    /// The rest of an `account` whose first diagram is on show, or that diagram if it is the only one.
    pub fn after_first(account: &[Self]) -> Vec<Self> {
        account[usize::from(account.len() > 1)..].to_vec()
    }
}

impl Marks {
    /// The same boxes after `pushes`, with no arrows.
    pub fn after(&self, pushes: &[Push]) -> Self {
        let pushed = |square| {
            pushes.iter().fold(square, |at, push| if push.from == at { push.to() } else { at })
        };
        let others = self.others.iter().copied().map(pushed).collect();
        Self { this: self.this.map(pushed), others, pushes: Vec::new(), ..self.clone() }
    }

    /// A box and where it is pushed.
    pub(crate) fn route(pushes: &[Push]) -> Self {
        let this = pushes.first().map(|push| push.from);
        Self { this, pushes: pushes.to_vec(), ..Self::default() }
    }
}
