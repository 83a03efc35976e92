//! The ground of a picture: walls, floor and goals, which need not make a valid level.

use crate::rules::{Board, Frame, Orientation, Square, Tile};

/// How many squares a picture has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub width: u16,
    pub height: u16,
    /// How many squares of wall are drawn round them.
    pub rim: u16,
}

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

    pub(super) fn extent(&self) -> Extent {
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
