//! Which pixels of a picture are wanted, and where its squares fall among them.

use super::tiles::Extent;
use crate::rules::Square;

/// A rectangle of pixels, cut out of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub extent: Extent,
    /// The side of a square. Sprites come in 4, 6, 8 and 12; at 1 only the walls are painted.
    pub side: i32,
    /// The pixels of the picture that are left out at the left and at the top.
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Window {
    /// The squares in view and those next to them, from which a sprite may slide in.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let span =
            move |from: i32, length: i32| from / self.side - 1..=(from + length) / self.side + 1;
        span(self.top, self.height)
            .flat_map(move |row| {
                span(self.left, self.width).map(move |column| self.square(column, row))
            })
            .filter(move |&square| self.is_drawn(square))
    }

    /// The top left pixel of `square`, counted from that of the window.
    pub fn corner(self, square: Square) -> (i32, i32) {
        let (column, row) = self.place(square);
        (column * self.side - self.left, row * self.side - self.top)
    }

    /// The square under a pixel of the window. One of the rim lies beyond the board's edges.
    pub fn square_at(self, x: i32, y: i32) -> Square {
        self.square((x + self.left) / self.side, (y + self.top) / self.side)
    }

    pub(super) fn is_drawn(self, square: Square) -> bool {
        let ((column, row), (columns, rows)) = (self.place(square), self.extent.drawn());
        (0..columns.into()).contains(&column) && (0..rows.into()).contains(&row)
    }

    /// The top and left rim wrap round to squares that lie beyond every board.
    fn square(self, column: i32, row: i32) -> Square {
        let rim = i32::from(self.extent.rim);
        Square::new((row - rim) as u16, (column - rim) as u16)
    }

    /// The column and row of `square` in the picture, the rim included.
    fn place(self, square: Square) -> (i32, i32) {
        let unwrap = |index: u16| i32::from(index.cast_signed()) + i32::from(self.extent.rim);
        (unwrap(square.column), unwrap(square.row))
    }
}
