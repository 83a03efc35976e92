//! Where the squares of a board fall on the screen, and the way back for the mouse.
//!
//! A *pixel* is one column wide and half a line high, which is square in most fonts.

use ratatui::layout::{Position as Cell, Rect, Size};

use crate::picture::{Extent, Window};
use crate::rules::{Orientation, Square};
use crate::tui::look::Look;

/// The side of a square, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(u16);

impl Zoom {
    /// For previews. It shows only the walls, as a pixel could tell the rest by colour alone.
    pub const OUTLINE: Self = Self(1);
    pub const SIGNS: Self = Self(2);
    /// From here up, every sprite has its details.
    pub const DETAILED: Self = Self(6);

    /// The sizes at which `look` can draw a game, smallest first.
    pub fn all(look: &Look) -> &'static [Self] {
        const ALL: [Zoom; 5] = [Zoom(2), Zoom(4), Zoom(6), Zoom(8), Zoom(12)];
        if look.ascii { &ALL[..2] } else { &ALL }
    }

    /// The largest size at which `board` fits in `room`.
    pub fn fitting(board: Extent, room: Size, look: &Look) -> Option<Self> {
        let fits = |zoom: &Self| {
            let size = zoom.size_of(board);
            // Half of the top and bottom walls may be cut off to keep the tiles from getting tiny.
            let spare = if (4..=Self::DETAILED.0).contains(&zoom.0) { zoom.0 / 2 } else { 0 };
            size.width <= room.width && size.height - spare <= room.height
        };
        Self::all(look).iter().copied().rfind(fits)
    }

    /// The cells that the whole of `board` takes.
    pub fn size_of(self, board: Extent) -> Size {
        let (columns, rows) = board.drawn();
        Size::new(columns * self.0, (rows * self.0).div_ceil(2))
    }

    pub(super) fn side(self) -> i32 {
        self.0.into()
    }

    /// Without colour, four pixels cannot tell a box from the player, and letters can.
    pub(super) fn is_text(self, look: &Look) -> bool {
        self == Self::SIGNS || look.ascii || !look.has_colour() && self.0 <= 4
    }
}

/// The columns and lines of a board that are scrolled out at the left and the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    left: i32,
    top: i32,
}

/// The part of a board that is in view, and its place on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub area: Rect,
    pub zoom: Zoom,
    camera: Camera,
    /// As it is seen.
    extent: Extent,
    pub(super) view: Orientation,
}

impl Viewport {
    /// Centres `board` in `room`, or fills `room` with the part that `camera` looks at.
    pub fn new(board: Extent, room: Rect, zoom: Zoom, camera: Camera) -> Self {
        let whole = zoom.size_of(board);
        let (width, height) = (whole.width.min(room.width), whole.height.min(room.height));
        let (x, y) = (room.x + (room.width - width) / 2, room.y + (room.height - height) / 2);
        let scroll = |wanted: i32, hidden: u16, square: u16| match hidden {
            hidden if hidden <= square => i32::from(hidden / 2),
            hidden => wanted.clamp(0, hidden.into()),
        };
        let camera = Camera {
            left: scroll(camera.left, whole.width - width, zoom.0),
            top: scroll(camera.top, whole.height - height, zoom.0 / 2),
        };
        let area = Rect::new(x, y, width, height);
        Self { area, zoom, camera, extent: board, view: Orientation::SAME }
    }

    /// Takes its picture for a board that is laid in `view`. The squares that it is asked about, and
    /// answers with, are then the board's.
    pub fn showing(&self, view: Orientation) -> Self {
        Self { view, ..self.clone() }
    }

    /// Where in the picture a square of the board is.
    pub(super) fn image(&self, square: Square) -> Square {
        self.extent.oriented(self.view.inverse()).image(square, self.view)
    }

    /// The camera moved as little as keeps `square` in the middle third of the view.
    pub fn following(&self, square: Square) -> Camera {
        let side = self.zoom.side();
        let (x, y) = self.window().corner(self.image(square));
        let shift = |middle: i32, length: u16| {
            let length = i32::from(length);
            middle - middle.clamp(length / 3, (length - 1 - length / 3).max(length / 3))
        };
        Camera {
            left: self.camera.left + shift(x + side / 2, self.area.width),
            top: self.camera.top + shift((y + side / 2).div_euclid(2), self.area.height),
        }
    }

    /// The square under `cell`. One of the rim lies beyond the board's edges.
    pub fn square_at(&self, cell: Cell) -> Option<Square> {
        self.area.contains(cell).then(|| {
            let (x, y) = (cell.x - self.area.x, cell.y - self.area.y);
            let seen = self.window().square_at(x.into(), 2 * i32::from(y));
            self.extent.image(seen, self.view.inverse())
        })
    }

    /// The cell at `column` and `line` of `square`, if it is in view.
    pub fn cell_of(&self, square: Square, column: i32, line: i32) -> Option<Cell> {
        let (x, y) = self.window().corner(self.image(square));
        let (x, y) = (u16::try_from(x + column).ok()?, u16::try_from(y.div_euclid(2) + line).ok()?);
        (x < self.area.width && y < self.area.height)
            .then(|| Cell::new(self.area.x + x, self.area.y + y))
    }

    /// The pixels in view.
    pub(super) fn window(&self) -> Window {
        Window {
            extent: self.extent,
            side: self.zoom.side(),
            left: self.camera.left,
            top: 2 * self.camera.top,
            width: self.area.width.into(),
            height: 2 * i32::from(self.area.height),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Board, Setup};

    fn open_floor(side: u16) -> Board {
        let mut setup = Setup::new(side, side);
        setup.players.push(Square::new(0, 0));
        setup.boxes.push(Square::new(1, 1));
        setup.goals.push(Square::new(2, 2));
        setup.position().unwrap().board().clone()
    }

    #[test]
    fn a_followed_square_is_in_view_and_a_click_there_finds_it() {
        let (board, room) = (open_floor(40), Rect::new(3, 2, 50, 20));
        for zoom in [2, 4, 6, 8, 12].map(Zoom) {
            let mut viewport = Viewport::new(Extent::of(&board), room, zoom, Camera::default());
            for square in board.squares() {
                viewport =
                    Viewport::new(Extent::of(&board), room, zoom, viewport.following(square));
                let cell = viewport.cell_of(square, 0, 0).unwrap();
                assert_eq!(viewport.square_at(cell), Some(square), "{zoom:?}");
            }
        }
    }
}
