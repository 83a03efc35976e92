//! Which square each bit of a [`Squares`] stands for.

use super::squares::Squares;
use crate::rules::{Direction, Square};

/// Rows of bits. Each row ends in a spare bit that is never floor, so that a step off one side
/// does not come in at the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    stride: u8,
}

impl Grid {
    /// Holds the inside of an 11x11 level, with a spare row for looking at its outline.
    pub const STANDARD: Self = Self { stride: 10 };

    /// A grid of this size, if it fits.
    #[cfg(any(test, feature = "internals"))]
    pub fn new(width: u16, height: u16) -> Option<Self> {
        let stride = u8::try_from(width + 1).ok().filter(|&stride| stride < 64)?;
        (usize::from(stride) * usize::from(height) - 1 <= Squares::CAPACITY)
            .then_some(Self { stride })
    }

    /// The bit of `square`.
    pub fn bit(self, square: Square) -> Squares {
        Squares(1 << (square.row * u16::from(self.stride) + square.column))
    }

    /// The square of `bit`.
    pub fn square(self, bit: Squares) -> Square {
        let (index, stride) = (bit.index() as u16, u16::from(self.stride));
        Square::new(index / stride, index % stride)
    }

    /// `squares`, each moved one step.
    #[inline(always)]
    pub fn shift(self, squares: Squares, direction: Direction) -> Squares {
        // The mask changes nothing, but spares the code for shifts longer than a word.
        let row = self.stride & 63;
        Squares(match direction {
            Direction::Left => squares.0 >> 1,
            Direction::Up => squares.0 >> row,
            Direction::Right => squares.0 << 1,
            Direction::Down => squares.0 << row,
        })
    }

    /// The squares one step from any of `squares`.
    #[inline(always)]
    pub fn beside(self, squares: Squares) -> Squares {
        self.shift(squares, Direction::Left)
            | self.shift(squares, Direction::Up)
            | self.shift(squares, Direction::Right)
            | self.shift(squares, Direction::Down)
    }

    /// `from`, and all of `within` that is joined to it.
    #[inline]
    pub fn flood(self, from: Squares, within: Squares) -> Squares {
        let mut reached = from;
        loop {
            let wider = reached | (self.beside(reached) & within);
            if wider == reached {
                return reached;
            }
            reached = wider;
        }
    }

    /// The joined parts of `squares`.
    pub fn parts(self, mut squares: Squares) -> impl Iterator<Item = Squares> {
        std::iter::from_fn(move || {
            let part = self.flood(squares.first(), squares);
            squares = squares - part;
            (!part.is_empty()).then_some(part)
        })
    }
}
