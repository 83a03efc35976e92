//! A set of squares in one machine integer, and which square each of its bits stands for.

use std::ops::{BitAnd, BitOr, Sub};

use crate::rules::{Direction, Square};

/// Up to 128 squares, one a bit. A single square is a set of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squares(pub u128);

impl Squares {
    pub const CAPACITY: usize = u128::BITS as usize;
    pub const NONE: Self = Self(0);

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether the sets share a square.
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The first square in reading order; empty if there is none.
    pub fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The number of the first square's bit.
    pub fn index(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    /// Each square, in reading order.
    pub fn iter(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = self.first();
            self = self - first;
            (!first.is_empty()).then_some(first)
        })
    }
}

impl BitAnd for Squares {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Squares {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Squares {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Self> for Squares {
    fn from_iter<Sets: IntoIterator<Item = Self>>(sets: Sets) -> Self {
        sets.into_iter().fold(Self::NONE, Self::bitor)
    }
}

/// Rows of bits. Each row ends in a spare bit that is never floor, so that a step off one side
/// does not come in at the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    stride: u8,
}

impl Grid {
    /// Holds the inside of an 11x11 level.
    pub const STANDARD: Self = Self { stride: 10 };

    /// A grid of this size, if it fits.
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
        let index = bit.index() as u16;
        let stride = u16::from(self.stride);
        Square::new(index / stride, index % stride)
    }

    /// The rectangle whose top left square is `corner`.
    pub fn rectangle(self, corner: Square, width: u16, height: u16) -> Squares {
        let first = |down| self.bit(Square::new(corner.row + down, corner.column));
        (0..height).map(|down| Squares(first(down).0 * ((1 << width) - 1))).collect()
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

    /// `squares`, and those that touch them at a side or a corner.
    pub fn halo(self, squares: Squares) -> Squares {
        let wide =
            squares | self.shift(squares, Direction::Left) | self.shift(squares, Direction::Right);
        wide | self.shift(wide, Direction::Up) | self.shift(wide, Direction::Down)
    }

    /// The top left square of each block of two by two in `squares`.
    pub fn blocks(self, squares: Squares) -> Squares {
        let pairs = squares & self.shift(squares, Direction::Left);
        pairs & self.shift(pairs, Direction::Up)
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

    pub fn is_joined(self, squares: Squares) -> bool {
        self.flood(squares.first(), squares) == squares
    }

    /// The corners of the outline of `floor`. Walls that touch only at a point count as four.
    pub fn raggedness(self, floor: Squares) -> u32 {
        let [a, b, c, d] = self.quarters(floor);
        let top = floor.0 & ((1 << self.stride) - 1);
        (top ^ top << 1).count_ones() + (a ^ b ^ c ^ d).count_ones() + 4 * self.pinches(floor)
    }

    /// The points at which two walls touch, and nothing else of them does.
    pub fn pinches(self, floor: Squares) -> u32 {
        let [a, b, c, d] = self.quarters(floor);
        ((a ^ b) & (a ^ c) & (b ^ d)).count_ones()
    }

    /// Bit by bit, the four squares that meet at the bottom left corner of each square.
    fn quarters(self, floor: Squares) -> [u128; 4] {
        let below = self.shift(floor, Direction::Up);
        [floor.0, floor.0 << 1, below.0, below.0 << 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn raggedness_counts_corners_even_in_a_grid_with_no_bit_to_spare() {
        let grid = Grid::new(15, 8).unwrap();
        let all = grid.rectangle(Square::new(0, 0), 15, 8);
        let block = |row, column, side| grid.rectangle(Square::new(row, column), side, side);
        assert_eq!(grid.raggedness(all), 4);
        assert_eq!(grid.raggedness(all - block(0, 0, 2)), 6);
        assert_eq!(grid.raggedness(all - block(6, 13, 2)), 6);
        assert_eq!(grid.raggedness(all - block(1, 1, 1)), 8);
        assert_eq!(grid.raggedness(all - block(1, 1, 1) - block(2, 2, 1)), 14);
    }
}
