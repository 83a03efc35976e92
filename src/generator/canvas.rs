//! The rectangle in which a level's floor is drawn, and its symmetries.

use super::grid::{Grid, Squares};
use crate::rules::Square;

/// All that may be floor. The outer walls are not part of it.
#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    pub grid: Grid,
    pub width: u16,
    pub height: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    None,
    LeftRight,
    TopBottom,
    HalfTurn,
    /// Left to right, and top to bottom.
    Cross,
    /// Both diagonals are mirrors. This and those below need a square canvas.
    Saltire,
    /// Quarter turns.
    Pinwheel,
    /// Every turn and mirror.
    Star,
}

impl Canvas {
    /// It must fit a [`Squares`].
    pub fn new((width, height): (u16, u16)) -> Self {
        Self { grid: Grid::new(width, height).expect("every recipe's sizes fit"), width, height }
    }

    pub fn area(self) -> u32 {
        u32::from(self.width * self.height)
    }

    pub fn squares(self) -> Squares {
        self.grid.rectangle(Square::new(0, 0), self.width, self.height)
    }

    /// `squares` and their images under `symmetry`.
    pub fn with_twins(self, squares: Squares, symmetry: Symmetry) -> Squares {
        let (bottom, right) = (self.height - 1, self.width - 1);
        let adding = |squares: Squares, image: &dyn Fn(Square) -> Square| {
            let twin = |bit| self.grid.bit(image(self.grid.square(bit)));
            squares | squares.iter().map(twin).collect()
        };
        let after = |first| self.with_twins(squares, first);
        let mirrored = |at: Square| Square::new(at.row, right - at.column);
        let upended = |at: Square| Square::new(bottom - at.row, at.column);
        let transposed = |at: Square| Square::new(at.column, at.row);
        match symmetry {
            Symmetry::None => squares,
            Symmetry::LeftRight => adding(squares, &mirrored),
            Symmetry::TopBottom => adding(squares, &upended),
            Symmetry::HalfTurn => adding(squares, &|at| mirrored(upended(at))),
            Symmetry::Cross => adding(after(Symmetry::LeftRight), &upended),
            Symmetry::Saltire => adding(after(Symmetry::HalfTurn), &transposed),
            Symmetry::Pinwheel => adding(after(Symmetry::HalfTurn), &|at| mirrored(transposed(at))),
            Symmetry::Star => adding(after(Symmetry::Cross), &transposed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twins_have_no_further_twins() {
        use Symmetry::*;
        let canvas = Canvas::new((6, 6));
        let square = canvas.grid.bit(Square::new(0, 1));
        let orders = [(None, 1), (LeftRight, 2), (TopBottom, 2), (HalfTurn, 2), (Star, 8)];
        for (symmetry, order) in
            orders.into_iter().chain([Cross, Saltire, Pinwheel].map(|it| (it, 4)))
        {
            let twins = canvas.with_twins(square, symmetry);
            assert_eq!(twins.count(), order, "{symmetry:?}");
            assert_eq!(canvas.with_twins(twins, symmetry), twins, "{symmetry:?}");
        }
    }
}
