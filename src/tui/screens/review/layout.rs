//! Where the board, the chart and the list stand. Drawing and the mouse both ask here.

use ratatui::layout::Rect;

use crate::tui::board::{Stage, Viewport};
use crate::tui::context::Context;
use crate::tui::widgets::regions::split_top;

/// The lines of the review's panel that are neither chart nor list.
const HEADINGS: u16 = 5;

/// In a narrow window, the chart and the list are empty.
pub struct Layout {
    pub board: Viewport,
    pub chart: Rect,
    pub mistakes: Rect,
}

impl Layout {
    pub fn of(stage: &Stage, cx: &Context) -> Self {
        let (framing, middle) = (cx.framing(stage.camera), cx.regions().body);
        if middle.width < 56 {
            let (nothing, board) = (Rect::ZERO, framing.viewport(middle));
            return Self { board, chart: nothing, mistakes: nothing };
        }
        let (board, column) = framing.beside(middle, (middle.width * 3 / 10).clamp(28, 48));
        let height = board.area.height.max(19).min(column.height);
        let column = Rect { y: column.y + (column.height - height).div_ceil(2), height, ..column };
        let (chart, rest) =
            split_top(split_top(column, 1).1, height.saturating_sub(HEADINGS) * 3 / 5);
        Self { board, chart, mistakes: split_top(rest, HEADINGS - 1).1 }
    }
}

/// The positions of an attempt that the columns of its chart stand for.
pub struct Columns {
    /// The columns, clear of the scale at their left.
    pub area: Rect,
    positions: usize,
}

impl Columns {
    pub fn new(chart: Rect, positions: usize) -> Self {
        let room = usize::from(chart.width.saturating_sub(4));
        let width =
            if positions <= room { positions * (room / positions.max(1)).min(4) } else { room };
        Self { area: Rect { x: chart.x + 4, width: width as u16, ..chart }, positions }
    }

    /// Whether the column at `x` is left empty, to part wide bars.
    pub fn is_gap(&self, x: u16) -> bool {
        let each = usize::from(self.area.width) / self.positions;
        each >= 3 && usize::from(x - self.area.x) % each == each - 1
    }

    /// The positions in the column at `x` of the screen: at least one.
    pub fn positions_at(&self, x: u16) -> std::ops::Range<usize> {
        let first =
            |column: u16| usize::from(column) * self.positions / usize::from(self.area.width);
        let column = x - self.area.x;
        first(column)..first(column + 1).max(first(column) + 1)
    }
}
