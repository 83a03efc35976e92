//! The kinds of dead end.

/// What is wrong with the boxes of a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// One box cannot be pushed to any goal.
    Stranded,
    /// None of them can be the first to move.
    Frozen,
    /// The goals that they can reach are too few, or blocked by boxes stuck on goals.
    NoGoalLeft,
    /// They shut the player out of a part of the floor.
    ClosedOff,
    /// They can move, but no order of pushes takes them all home.
    Tangled,
}
