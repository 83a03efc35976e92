//! Where the squares of a board fall on the screen, and the way back for the mouse.
//!
//! A *pixel* is a real one where the terminal shows pictures. Otherwise it is one column wide and
//! half a line high, which is square in most fonts.

use ratatui::layout::{Margin, Position as Cell, Rect, Size};

use crate::picture::{Extent, Window};
use crate::rules::{Orientation, Square};
use crate::tui::look::{CellSize, Look};

/// The size of a square. Sizes of any kind compare by the columns that a square takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom {
    columns: u16,
    /// In pixels.
    side: u16,
    cell: CellSize,
}

impl Zoom {
    /// For previews. It shows only the walls, as a pixel could tell the rest by colour alone.
    pub const OUTLINE: Self = Self::text(1);
    pub const SIGNS: Self = Self::text(2);
    /// From here up, every sprite has its details and a square has room for a word.
    pub const DETAILED: Self = Self::text(6);
    /// The most columns that a square of a picture takes.
    const WIDEST: u16 = 16;

    const fn text(side: u16) -> Self {
        Self { columns: side, side, cell: CellSize::HALF_BLOCKS }
    }

    fn picture(side: u16, cell: CellSize) -> Self {
        Self { columns: (side / cell.width).max(2), side, cell }
    }

    /// The sizes that the player can choose, smallest first. In the smallest, each square still has
    /// a cell for the mouse to point at.
    pub fn all(look: &Look) -> Vec<Self> {
        match look.cell {
            Some(cell) => {
                let smallest = cell.width.max(cell.height);
                [2, 3, 4, 6, 8, 12, 16]
                    .map(|halves| Self::picture(smallest * halves / 2, cell))
                    .into()
            }
            None if look.ascii => [2, 4].map(Self::text).into(),
            None => [2, 4, 6, 8, 12].map(Self::text).into(),
        }
    }

    pub fn smallest(look: &Look) -> Self {
        Self::all(look)[0]
    }

    /// The largest size at which `board` fits in `room`.
    pub fn fitting(board: Extent, room: Size, look: &Look) -> Option<Self> {
        if look.cell.is_some() {
            return Self::filling(board, room, look).filter(|&it| it >= Self::smallest(look));
        }
        let fits = |zoom: &Self| {
            let size = zoom.size_of(board);
            // Half of the top and bottom walls may be cut off to keep the tiles from getting tiny.
            let spare =
                if (4..=Self::DETAILED.side).contains(&zoom.side) { zoom.side / 2 } else { 0 };
            size.width <= room.width && size.height - spare <= room.height
        };
        Self::all(look).into_iter().rfind(fits)
    }

    /// The size at which a picture of `board` fills `room`, however small that is.
    pub fn filling(board: Extent, room: Size, look: &Look) -> Option<Self> {
        let cell = look.cell?;
        let ((columns, rows), (width, height)) =
            (board.drawn(), cell.pixels(room.width, room.height));
        let side = width.checked_div(columns.into())?.min(height.checked_div(rows.into())?);
        Some(Self::picture(side.clamp(1, (Self::WIDEST * cell.width).into()) as u16, cell))
    }

    /// The cells that the whole of `board` takes.
    pub fn size_of(self, board: Extent) -> Size {
        let (columns, rows) = board.drawn();
        let cells = |squares: u16, cell: u16| {
            let cells = (u32::from(squares) * u32::from(self.side)).div_ceil(cell.into());
            u16::try_from(cells).unwrap_or(u16::MAX)
        };
        Size::new(cells(columns, self.cell.width), cells(rows, self.cell.height))
    }

    /// Whether a board of this size is clear enough to give room to a panel.
    pub fn is_ample(self) -> bool {
        self >= Self::DETAILED || self.is_picture() && self.columns >= 3
    }

    pub(super) fn columns(self) -> i32 {
        self.columns.into()
    }

    pub(super) fn is_picture(self) -> bool {
        self.cell != CellSize::HALF_BLOCKS
    }

    /// Without colour, four pixels cannot tell a box from the player, and letters can.
    pub(super) fn is_text(self, look: &Look) -> bool {
        self == Self::SIGNS || look.ascii || !look.has_colour() && self.side <= 4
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
            left: scroll(camera.left, whole.width - width, zoom.side / zoom.cell.width),
            top: scroll(camera.top, whole.height - height, zoom.side / zoom.cell.height),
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

    /// The camera moved as little as keeps `square` in the middle third of the view. A picture has
    /// to be sent whole when it scrolls, so it waits until `square` is near an edge, and centres it.
    pub fn following(&self, square: Square) -> Camera {
        let Zoom { side, cell, .. } = self.zoom;
        let (x, y) = self.window().corner(self.image(square));
        let shift = |corner: i32, cell: u16, length: u16| {
            let (side, cell, length) = (i32::from(side), i32::from(cell), i32::from(length));
            let middle = (corner + side / 2).div_euclid(cell);
            let margin = (length / 6).max(2 * side / cell);
            match self.zoom.is_picture() {
                true if (margin..length - margin).contains(&middle) => 0,
                true => middle - length / 2,
                false => {
                    middle - middle.clamp(length / 3, (length - 1 - length / 3).max(length / 3))
                }
            }
        };
        Camera {
            left: self.camera.left + shift(x, cell.width, self.area.width),
            top: self.camera.top + shift(y, cell.height, self.area.height),
        }
    }

    /// The square under the middle of `cell`. One of the rim lies beyond the board's edges.
    pub fn square_at(&self, cell: Cell) -> Option<Square> {
        self.area.contains(cell).then(|| {
            let middle =
                |cells: u16, size: u16| i32::from(cells) * i32::from(size) + i32::from(size / 2);
            let x = middle(cell.x - self.area.x, self.zoom.cell.width);
            let y = middle(cell.y - self.area.y, self.zoom.cell.height);
            self.extent.image(self.window().square_at(x, y), self.view.inverse())
        })
    }

    /// The cell at `column` and `line` of those that have their middle in `square`, if it is in view.
    pub fn cell_of(&self, square: Square, column: i32, line: i32) -> Option<Cell> {
        let (x, y) = self.window().corner(self.image(square));
        let first =
            |pixel: i32, size: u16| (pixel + i32::from((size - 1) / 2)).div_euclid(size.into());
        let x = u16::try_from(first(x, self.zoom.cell.width) + column).ok()?;
        let y = u16::try_from(first(y, self.zoom.cell.height) + line).ok()?;
        (x < self.area.width && y < self.area.height)
            .then(|| Cell::new(self.area.x + x, self.area.y + y))
    }

    /// The pixels in view. A picture that does not fill its cells lies in the middle of them.
    pub(super) fn window(&self) -> Window {
        let Zoom { side, cell, .. } = self.zoom;
        let whole = Window::whole(self.extent, side.into());
        let (width, height) = cell.pixels(self.area.width, self.area.height);
        let (width, height) = (width as i32, height as i32);
        Window {
            left: self.camera.left * i32::from(cell.width) - (width - whole.width).max(0) / 2,
            top: self.camera.top * i32::from(cell.height) - (height - whole.height).max(0) / 2,
            width,
            height,
            ..whole
        }
    }

    pub(super) fn cell(&self) -> CellSize {
        self.zoom.cell
    }
}

/// Fits a board into the room that a screen has for it.
pub struct Framing<'a> {
    /// As it is seen, when it is laid in `view`.
    pub board: Extent,
    pub view: Orientation,
    pub camera: Camera,
    /// The size that the player chose; without one, the largest that fits.
    pub chosen: Option<Zoom>,
    pub look: &'a Look,
}

impl Framing<'_> {
    /// The size of the board in `room`; none if it has to scroll.
    pub fn zoom(&self, room: Rect) -> Option<Zoom> {
        let largest = Zoom::fitting(self.board, room.as_size(), self.look);
        match self.chosen {
            Some(chosen) => Some(chosen).filter(|&chosen| Some(chosen) <= largest),
            None => largest,
        }
    }

    pub fn viewport(&self, room: Rect) -> Viewport {
        let zoom = self.chosen.or(self.zoom(room)).unwrap_or(Zoom::smallest(self.look));
        Viewport::new(self.board, room, zoom, self.camera).showing(self.view)
    }

    /// The board with a column of `width` at its right, the two centred together.
    pub fn beside(&self, middle: Rect, width: u16) -> (Viewport, Rect) {
        let room_in = |area: Rect| Rect { width: area.width.saturating_sub(width + 2), ..area };
        // A picture would fill its room up to the window's edge.
        let inset = middle.inner(Margin::new(2, 0));
        let middle =
            if self.zoom(room_in(inset)).is_some_and(Zoom::is_picture) { inset } else { middle };
        let room = room_in(middle);
        let board_width = self.viewport(room).area.width;
        let spare = room.width - board_width;
        let gap = 2 + (spare / 4).min(5);
        let x = middle.x + (spare + 2 - gap) / 2;
        let board = self.viewport(Rect { x, width: board_width, ..middle });
        (board, Rect { x: x + board_width + gap, width, ..middle }.intersection(middle))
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
        let cell = CellSize { width: 9, height: 19 };
        let pictures = [19, 20, 31, 57, 100].map(|side| Zoom::picture(side, cell));
        for zoom in [2, 4, 6, 8, 12].map(Zoom::text).into_iter().chain(pictures) {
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
