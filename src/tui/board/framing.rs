//! Fits a board into the room that a screen has for it.

use ratatui::layout::Rect;

use super::viewport::{Camera, Viewport, Zoom};
use crate::picture::Extent;
use crate::rules::Orientation;
use crate::tui::look::Look;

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
        let zoom = self.chosen.or(self.zoom(room)).unwrap_or(Zoom::SIGNS);
        Viewport::new(self.board, room, zoom, self.camera).showing(self.view)
    }

    /// The board with a column of `width` at its right, the two centred together.
    pub fn beside(&self, middle: Rect, width: u16) -> (Viewport, Rect) {
        let room = Rect { width: middle.width.saturating_sub(width + 2), ..middle };
        let board_width = self.viewport(room).area.width;
        let spare = room.width - board_width;
        let gap = 2 + (spare / 4).min(5);
        let x = middle.x + (spare + 2 - gap) / 2;
        let board = self.viewport(Rect { x, width: board_width, ..middle });
        (board, Rect { x: x + board_width + gap, width, ..middle }.intersection(middle))
    }
}
