//! The ideas behind dead ends, and what a player can take from each to another level.

use super::price::Trial;
use crate::explain::diagram::Marks;
use crate::explain::sentence::{Sentence, THIS_BOX, sentence, this};
use crate::rules::Square;

/// The idea behind a [`DeadEnd`](crate::DeadEnd).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DeadEndKind {
    /// A box is in a corner that is no goal.
    Corner,
    /// Boxes can only slide along a wall that has too few goals, or none.
    Wall,
    /// A box cannot leave an area that has no goal.
    Stranded,
    /// The player cannot get behind a box without a jam.
    Behind,
    /// Boxes hold each other still, and one is off its goal.
    Frozen,
    /// Some boxes reach fewer goals than they number.
    Crowded,
    /// Some goals are reached by fewer boxes than they number.
    OutOfReach,
    /// Boxes that are frozen on goals bar the way to other goals.
    Barred,
    /// Goals were filled too early, and their boxes cannot make way again.
    Order,
    /// The player cannot enter an area without a jam.
    ClosedOff,
    /// The player cannot leave an area without a jam.
    ShutIn,
    /// Boxes keep each other from the goals, wherever they can go without a jam.
    Blocked,
    /// None of the other kinds fits.
    Tangled,
}

impl DeadEndKind {
    /// The word that `sokoban explain` prints.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Corner => "corner",
            Self::Wall => "wall",
            Self::Stranded => "stranded",
            Self::Behind => "behind",
            Self::Frozen => "frozen",
            Self::Crowded => "crowded",
            Self::OutOfReach => "out_of_reach",
            Self::Barred => "barred",
            Self::Order => "order",
            Self::ClosedOff => "closed_off",
            Self::ShutIn => "shut_in",
            Self::Blocked => "blocked",
            Self::Tangled => "tangled",
        }
    }

    /// How to avoid such a dead end.
    pub(super) const fn lesson(self) -> &'static str {
        match self {
            Self::Corner => "Push a box into a corner only if the corner is a goal.",
            Self::Wall => {
                "Before you push a box against a wall, count the free goals along that wall."
            }
            Self::Stranded => "Before you push a box into a room, see how it will come out again.",
            Self::Behind => {
                "Before a push, see where you must stand for the next, and how you get there."
            }
            Self::Frozen => {
                "Off the goals, avoid two boxes side by side on a wall, and four in a square."
            }
            Self::Crowded => {
                "Count the goals of a part of the board before you send another box there."
            }
            Self::OutOfReach => {
                "Find the goals that are hard to reach first, and keep a box for each."
            }
            Self::Barred => {
                "A box that is home for good is a wall. First do all that it would block."
            }
            Self::Order => {
                "Before you fill a goal, see whether you or another box still need that square."
            }
            Self::ClosedOff => "Before a push closes off an area, see how you will open it again.",
            Self::ShutIn => "Before a push shuts you in, see how you will get out again.",
            Self::Blocked => "Where boxes share a passage, work out which has to go through first.",
            Self::Tangled => {
                "Where boxes stand close, plan the way out for each before you push one."
            }
        }
    }
}

/// A kind of dead end, found on a board.
pub struct Pattern {
    pub kind: DeadEndKind,
    pub marks: Marks,
    pub sentence: Sentence,
    /// A diagram of the same boxes that shows what the sentence takes for granted.
    pub premise: Option<(Marks, Sentence)>,
    /// The ways to force what the sentence says is needed.
    pub trials: Vec<Trial>,
}

impl Pattern {
    pub fn new(kind: DeadEndKind, marks: Marks, sentence: Sentence) -> Self {
        Self { kind, marks, sentence, premise: None, trials: Vec::new() }
    }

    /// What is true of any dead `boxes`.
    pub fn tangled(boxes: Vec<Square>) -> Self {
        let text = match boxes.len() {
            1 => sentence![THIS_BOX, " cannot get home."],
            _ => sentence![
                this("these boxes"),
                " cannot all get home, in whatever order you push them."
            ],
        };
        Self::new(DeadEndKind::Tangled, Marks { blamed: boxes, ..Marks::default() }, text)
    }
}
