//! Where the sheet and the panel stand. Drawing and the mouse both ask here.

use ratatui::layout::{Margin, Position as Cell, Rect};

use super::state::State;
use crate::draft::Sign;
use crate::picture::Extent;
use crate::rules::Orientation;
use crate::tui::board::{Framing, Viewport};
use crate::tui::context::Context;
use crate::tui::widgets::regions::split_top;

const PANEL_WIDTH: u16 = 22;
const PANEL_HEIGHT: u16 = 20;
/// The line of the panel on which the signs begin.
pub const FIRST_SIGN: u16 = 3;

pub struct Layout {
    pub board: Viewport,
    /// In a narrow window it is one line, above the board.
    pub panel: Rect,
}

impl Layout {
    pub fn of(state: &State, cx: &Context) -> Self {
        let board = Extent { width: state.sheet.width, height: state.sheet.height, rim: 0 };
        let view = Orientation::SAME;
        let framing =
            Framing { board, view, camera: state.camera, chosen: cx.zoom, look: &cx.look };
        let middle = cx.regions().middle;
        if middle.width < 60 {
            let (line, under) = split_top(middle, 1);
            return Self { board: framing.viewport(under), panel: line.inner(Margin::new(1, 0)) };
        }
        // The panel keeps its place, however the board grows.
        let room = Rect { width: middle.width - PANEL_WIDTH - 2, ..middle };
        let height = PANEL_HEIGHT.min(middle.height);
        let y = middle.y + (middle.height - height).div_ceil(2);
        Self {
            board: framing.viewport(room),
            panel: Rect::new(room.right() + 1, y, PANEL_WIDTH, height),
        }
    }

    /// The sign of the panel that is under `cell`.
    pub fn sign_at(&self, cell: Cell) -> Option<Sign> {
        let line = cell.y.checked_sub(self.panel.y + FIRST_SIGN)?;
        Sign::ALL.get(usize::from(line)).copied().filter(|_| self.panel.contains(cell))
    }
}
