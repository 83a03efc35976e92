//! The parts into which every screen is divided.

use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};

pub struct Regions {
    pub header: Rect,
    /// All between the header and the caption.
    pub middle: Rect,
    /// The middle, within the margins that text keeps.
    pub body: Rect,
    /// The lines that no board takes. A longer caption also uses the free lines around them.
    pub caption: Rect,
    pub footer: Rect,
}

impl Regions {
    pub fn of(Size { width, height }: Size, caption_lines: u16) -> Self {
        let line = |present: bool| Constraint::Length(present.into());
        let airy = height >= 30;
        let [header, _, middle, caption, _, footer] =
            Rect::new(0, 0, width, height).layout(&Layout::vertical([
                line(height >= 8),
                line(airy),
                Constraint::Fill(1),
                Constraint::Length(if height >= 6 { caption_lines.min(height / 2) } else { 0 }),
                line(airy),
                line(height >= 10),
            ]));
        let inset = |area: Rect| area.inner(Margin::new(if width >= 100 { 2 } else { 1 }, 0));
        let [header, body, caption, footer] = [header, middle, caption, footer].map(inset);
        Self { header, middle, body, caption, footer }
    }
}

/// The first `lines` of `area`, and the rest.
pub fn split_top(area: Rect, lines: u16) -> (Rect, Rect) {
    let lines = lines.min(area.height);
    (
        Rect { height: lines, ..area },
        Rect { y: area.y + lines, height: area.height - lines, ..area },
    )
}
