//! What the player does: moves, pushes and their count.

use std::fmt;
use std::ops::Add;

use super::{Direction, Square};

/// One step that the player took. It prints as a LURD letter, a capital for a push.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A step onto a free square.
    Walk(Direction),
    /// A step that moved a box.
    Push(Direction),
}

impl Move {
    /// Where the player went.
    pub const fn direction(self) -> Direction {
        match self {
            Self::Walk(direction) | Self::Push(direction) => direction,
        }
    }

    /// Whether a box moved.
    pub const fn is_push(self) -> bool {
        matches!(self, Self::Push(_))
    }

    /// The move that takes this one back: a push for a pull, and a pull for a push.
    pub(crate) const fn reversed(self) -> Self {
        match self {
            Self::Walk(direction) => Self::Walk(direction.opposite()),
            Self::Push(direction) => Self::Push(direction.opposite()),
        }
    }

    /// The move that [`Self::letter`] gives `letter` for.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Direction::from_letter(letter).map(if letter.is_uppercase() {
            Self::Push
        } else {
            Self::Walk
        })
    }

    /// The LURD letter, a capital for a push.
    pub const fn letter(self) -> char {
        match self {
            Self::Walk(direction) => direction.letter(),
            Self::Push(direction) => direction.letter().to_ascii_uppercase(),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(formatter)
    }
}

/// `moves` as LURD.
pub(crate) fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

/// A push of the box on `from`, without the walk that leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Push {
    /// Where the box stands.
    pub from: Square,
    /// Which way it goes.
    pub direction: Direction,
}

impl Push {
    /// Where the box lands.
    pub const fn to(self) -> Square {
        self.from.towards(self.direction)
    }

    /// Where the player must stand.
    pub const fn stance(self) -> Square {
        self.from.towards(self.direction.opposite())
    }
}

/// A number of pushes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pushes(pub u32);

impl Pushes {
    /// The pushes among `moves`.
    pub(crate) fn among(moves: &[Move]) -> Self {
        Self(moves.iter().map(|step| u32::from(step.is_push())).sum())
    }
}

impl Add for Pushes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl fmt::Display for Pushes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
