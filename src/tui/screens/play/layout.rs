//! Where the board and the panel stand. Drawing and the mouse both ask here.

use ratatui::layout::{Margin, Rect};

use crate::picture::Extent;
use crate::session::{Play, Win};
use crate::tui::board::{Stage, Viewport, Zoom};
use crate::tui::context::Context;
use crate::tui::widgets::regions::split_top;

/// Below this width, the panel never costs the board a size.
const NARROW: u16 = 80;
const PANEL_HEIGHT: u16 = 16;

pub struct Layout {
    pub board: Viewport,
    pub panel: Panel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Side(Rect),
    Folded(Rect),
}

impl Layout {
    pub fn of(stage: &Stage, cx: &Context) -> Self {
        let (framing, middle) = (cx.framing(stage.camera), cx.regions().middle);
        let panel_width = panel_width(framing.board);
        let (line, under) = split_top(middle, 1);
        let narrowed = Rect { width: middle.width.saturating_sub(panel_width + 2), ..middle };
        let (with_panel, without) = (framing.zoom(narrowed), framing.zoom(under));
        let cramped = narrowed.width < 16 || middle.height < 9 || with_panel.is_none();
        let large_enough = middle.width >= NARROW && with_panel.is_some_and(Zoom::is_ample);
        // The card of a win is worth a size of a board on which nothing is left to do.
        let has_card = win_on_show(stage, &cx.session.play).is_some();
        if cramped || with_panel < without && !large_enough && !has_card {
            let line = line.inner(Margin::new(1, 0));
            return Self { board: framing.viewport(under), panel: Panel::Folded(line) };
        }
        let (board, column) = framing.beside(middle, panel_width);
        let least = if has_card { column.height } else { PANEL_HEIGHT };
        let height = least.max(board.area.height.saturating_sub(2)).min(column.height);
        let y = column.y + (column.height - height).div_ceil(2);
        Self { board, panel: Panel::Side(Rect { y, height, ..column }) }
    }
}

/// The win, once the last box has come to rest and until the player puts its card away.
pub fn win_on_show(stage: &Stage, play: &Play) -> Option<Win> {
    play.win.filter(|win| !win.dismissed && !stage.is_moving())
}

/// Just enough for `Pushes left  at least 12`, and on a large board for two digits more.
fn panel_width(board: Extent) -> u16 {
    if u32::from(board.width) * u32::from(board.height) <= 100 { 24 } else { 26 }
}
