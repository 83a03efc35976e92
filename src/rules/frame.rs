//! The smallest rectangle round some squares, and the eight ways to lay it down.

use super::{Direction, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The top left square.
    pub corner: Square,
    pub width: u16,
    pub height: u16,
}

/// One of the eight rotations and reflections. The mirrorings come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    mirrors_rows: bool,
    mirrors_columns: bool,
    /// Whether rows become columns.
    pub transposes: bool,
}

impl Orientation {
    pub const SAME: Self = Self { mirrors_rows: false, mirrors_columns: false, transposes: false };
    /// A quarter turn.
    pub const CLOCKWISE: Self = Self { mirrors_rows: true, transposes: true, ..Self::SAME };
    /// Left and right change places.
    pub const MIRRORED: Self = Self { mirrors_columns: true, ..Self::SAME };

    /// All eight. The first changes nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            mirrors_rows: bits & 1 != 0,
            mirrors_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    /// Where `direction` points when the board is laid this way.
    pub fn turn(self, direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let is_mirrored = match direction {
            Left | Right => self.mirrors_columns,
            Up | Down => self.mirrors_rows,
        };
        let direction = if is_mirrored { direction.opposite() } else { direction };
        if self.transposes { [Up, Left, Down, Right][direction as usize] } else { direction }
    }

    /// This, and after it `next`.
    pub fn then(self, next: Self) -> Self {
        let (rows, columns) = match self.transposes {
            true => (next.mirrors_columns, next.mirrors_rows),
            false => (next.mirrors_rows, next.mirrors_columns),
        };
        Self {
            mirrors_rows: self.mirrors_rows ^ rows,
            mirrors_columns: self.mirrors_columns ^ columns,
            transposes: self.transposes ^ next.transposes,
        }
    }

    /// What lays the board back.
    pub fn inverse(self) -> Self {
        match self.transposes {
            true => Self {
                mirrors_rows: self.mirrors_columns,
                mirrors_columns: self.mirrors_rows,
                ..self
            },
            false => self,
        }
    }
}

impl Frame {
    /// The frame round `squares`, of which there must be one.
    pub fn round(squares: impl IntoIterator<Item = Square>) -> Self {
        let mut top = u16::MAX;
        let mut left = u16::MAX;
        let mut bottom = 0;
        let mut right = 0;
        for Square { row, column } in squares {
            top = top.min(row);
            bottom = bottom.max(row);
            left = left.min(column);
            right = right.max(column);
        }
        Self { corner: Square::new(top, left), width: right - left + 1, height: bottom - top + 1 }
    }

    pub fn contains(self, square: Square) -> bool {
        square.row.wrapping_sub(self.corner.row) < self.height
            && square.column.wrapping_sub(self.corner.column) < self.width
    }

    /// The top left square and the bottom right one.
    pub fn corners(self) -> [Square; 2] {
        [self.corner, self.on_board(Square::new(self.height - 1, self.width - 1))]
    }

    /// Its squares in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let places = itertools::iproduct!(0..self.height, 0..self.width);
        places.map(move |(row, column)| self.on_board(Square::new(row, column)))
    }

    /// `square`, counted from the corner.
    pub fn within(self, square: Square) -> Square {
        Square::new(square.row - self.corner.row, square.column - self.corner.column)
    }

    /// The square of the board that is `within` the frame at this place.
    pub fn on_board(self, within: Square) -> Square {
        Square::new(self.corner.row + within.row, self.corner.column + within.column)
    }

    /// The frame with the same corner that holds this one once it is laid in `orientation`.
    pub fn laid(self, orientation: Orientation) -> Self {
        if orientation.transposes {
            Self { width: self.height, height: self.width, ..self }
        } else {
            self
        }
    }

    /// Where `square` lies, counted from the corner, when the frame is laid in `orientation`.
    /// One beyond an edge stays beyond, wrapped as by [`Square::towards`].
    pub fn image(self, square: Square, orientation: Orientation) -> Square {
        let Square { row, column } = self.within(square);
        let row = if orientation.mirrors_rows { (self.height - 1).wrapping_sub(row) } else { row };
        let column = if orientation.mirrors_columns {
            (self.width - 1).wrapping_sub(column)
        } else {
            column
        };
        if orientation.transposes { Square::new(column, row) } else { Square::new(row, column) }
    }
}

#[test]
fn a_square_off_every_axis_has_eight_images() {
    let frame = Frame::round([Square::new(5, 2), Square::new(2, 5)]);
    assert_eq!(frame, Frame { corner: Square::new(2, 2), width: 4, height: 4 });
    let image = |orientation| frame.image(Square::new(2, 3), orientation);
    let images: Vec<_> = Orientation::all().map(image).map(|it| (it.row, it.column)).collect();
    assert_eq!(images, [(0, 1), (3, 1), (0, 2), (3, 2), (1, 0), (1, 3), (2, 0), (2, 3)]);
}

#[test]
fn directions_turn_with_their_squares_and_orientations_compose() {
    let (frame, square) = (Frame::round([Square::new(0, 0), Square::new(4, 4)]), Square::new(0, 1));
    for (first, next) in
        itertools::iproduct!(Orientation::all(), Vec::from_iter(Orientation::all()))
    {
        let image = frame.image(square, first);
        assert_eq!(frame.image(square, first.then(next)), frame.image(image, next));
        assert_eq!(first.then(first.inverse()), Orientation::SAME);
        for way in Direction::ALL {
            assert_eq!(frame.image(square.towards(way), first), image.towards(first.turn(way)));
        }
    }
}
