//! The squares of a picture, which need not make a valid level, and where they fall among its pixels.

use crate::rules::{Board, Frame, Orientation, Square, Tile};

/// How many squares a picture has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub width: u16,
    pub height: u16,
    /// How many squares of wall are drawn round them.
    pub rim: u16,
}

#[derive(Clone, PartialEq)]
pub struct Tiles {
    extent: Extent,
    /// Row by row: the tile, and whether it is inside the walls.
    squares: Vec<(Tile, bool)>,
}

impl Extent {
    /// A board that brings no outer wall of its own gets a rim.
    pub fn of(board: &Board) -> Self {
        Self { width: board.width(), height: board.height(), rim: board.is_open().into() }
    }

    pub fn oriented(self, view: Orientation) -> Self {
        if view.transposes { Self { width: self.height, height: self.width, ..self } } else { self }
    }

    /// Where `square` lies when the picture is laid in `view`.
    pub fn image(self, square: Square, view: Orientation) -> Square {
        let Self { width, height, .. } = self;
        Frame { corner: Square::new(0, 0), width, height }.image(square, view)
    }

    /// The columns and rows that are drawn, the rim included.
    pub fn drawn(self) -> (u16, u16) {
        (self.width + 2 * self.rim, self.height + 2 * self.rim)
    }
}

impl Tiles {
    /// `ground` gives the tile of each square, and whether it is inside. Floor outside is not drawn.
    pub fn new(extent: Extent, ground: impl Fn(Square) -> (Tile, bool)) -> Self {
        let row = |row| (0..extent.width).map(move |column| Square::new(row, column));
        Self { extent, squares: (0..extent.height).flat_map(row).map(ground).collect() }
    }

    pub fn of(board: &Board) -> Self {
        Self::new(Extent::of(board), |square| (board.tile(square), board.is_inside(square)))
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub(super) fn oriented(&self, view: Orientation) -> Self {
        let extent = self.extent.oriented(view);
        Self::new(extent, |square| self.at(extent.image(square, view.inverse())))
    }

    /// All beyond the edges is wall.
    pub fn is_wall(&self, square: Square) -> bool {
        self.at(square).0 == Tile::Wall
    }

    pub fn is_goal(&self, square: Square) -> bool {
        self.at(square).0 == Tile::Goal
    }

    pub fn is_inside(&self, square: Square) -> bool {
        self.at(square).1
    }

    fn at(&self, Square { row, column }: Square) -> (Tile, bool) {
        let Extent { width, height, .. } = self.extent;
        if row >= height || column >= width {
            return (Tile::Wall, false);
        }
        self.squares[usize::from(row) * usize::from(width) + usize::from(column)]
    }
}

/// A rectangle of pixels, cut out of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub extent: Extent,
    /// The side of a square.
    pub side: i32,
    /// The pixels of the picture that are left out at the left and at the top.
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Window {
    pub fn whole(extent: Extent, side: i32) -> Self {
        let (columns, rows) = extent.drawn();
        let (width, height) = (i32::from(columns) * side, i32::from(rows) * side);
        Self { extent, side, left: 0, top: 0, width, height }
    }

    /// The same picture, cut down to the squares of `frame`.
    pub(super) fn on(self, frame: Frame) -> Self {
        let (left, top) = self.corner(frame.corner);
        let [width, height] = [frame.width, frame.height].map(|it| i32::from(it) * self.side);
        Self { left: self.left + left, top: self.top + top, width, height, ..self }
    }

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
        let (columns, rows) = self.extent.drawn();
        let index = |pixel: i32, count: u16| (pixel / self.side).min(i32::from(count) - 1).max(0);
        self.square(index(x + self.left, columns), index(y + self.top, rows))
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
