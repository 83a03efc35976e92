//! Where the lists and the preview stand. Drawing and the mouse both ask here.

use ratatui::layout::Rect;

use super::state::Pane;
use crate::tui::context::Context;
use crate::tui::widgets::regions::split_top;

/// Each list has a line for its heading above it. One with no room is empty.
pub struct Layout {
    pub packs: Rect,
    pub levels: Rect,
    pub preview: Rect,
}

impl Layout {
    pub fn of(focus: Pane, cx: &Context) -> Self {
        let middle = cx.regions().body;
        let (packs, levels) = match middle.width {
            0..44 if focus == Pane::Packs => (middle.width, 0),
            0..44 => (0, middle.width),
            width @ 44..72 => (22, width - 24),
            width => ((width / 4).clamp(21, 30), (width * 3 / 8).min(52)),
        };
        let area = split_top(middle, 1 + u16::from(middle.height >= 12)).1;
        let column = |x: u16, width: u16| Rect { x, width, ..area }.intersection(area);
        let packs = column(area.x, packs);
        let levels = column(packs.right() + if packs.is_empty() { 0 } else { 2 }, levels);
        Self { packs, levels, preview: column(levels.right() + 2, area.width) }
    }
}
