//! Writing on the screen in the theme's inks. All of it is clipped, so any size is safe.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use unicode_truncate::{Alignment, UnicodeTruncateStr};
use unicode_width::UnicodeWidthStr;

use crate::game::Stars;
use crate::picture::Ink;
use crate::rules::Orientation;
use crate::tui::look::Look;
use crate::tui::terminal::{PICTURE_CELL, Picture};

pub struct Page<'a> {
    pub buffer: &'a mut Buffer,
    pub pictures: &'a mut Vec<Picture>,
    pub look: &'a Look,
    /// How the open level is laid, which arrows that stand for its pushes follow.
    pub view: Orientation,
}

impl Page<'_> {
    pub fn text<'t>(&self, text: impl Into<Cow<'t, str>>, ink: Ink) -> Span<'t> {
        Span::styled(text, self.look.text(ink))
    }

    pub fn strong<'t>(&self, text: impl Into<Cow<'t, str>>, ink: Ink) -> Span<'t> {
        Span::styled(text, self.look.text(ink).bold())
    }

    /// The stars earned, then those still to earn.
    pub fn stars(&self, Stars(earned): Stars) -> [Span<'static>; 2] {
        let earned = usize::from(earned);
        [self.text("★".repeat(earned), Ink::Gold), self.text("☆".repeat(3 - earned), Ink::Muted)]
    }

    /// Writes on line `row` of `area`.
    pub fn write<'t>(&mut self, area: Rect, row: u16, spans: impl IntoIterator<Item = Span<'t>>) {
        self.write_line(area, row, Line::from_iter(spans));
    }

    /// A line that is cut off ends in `…`, so that no figure passes for a smaller one.
    pub fn write_line(&mut self, area: Rect, row: u16, line: Line) {
        let area = row_of(area, row);
        let is_cut = !area.is_empty() && line.width() > area.width.into();
        line.render(area, self.buffer);
        if is_cut && let Some(last) = self.buffer.cell_mut((area.right() - 1, area.y)) {
            last.set_char('…');
        }
    }

    pub fn write_lines<'t>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'t>>) {
        for (row, line) in (0..area.height).zip(lines) {
            self.write_line(area, row, line);
        }
    }

    /// `text` in lines of at most `width`.
    pub fn paragraph(&self, text: &str, width: u16, ink: Ink) -> Vec<Line<'static>> {
        let lines = textwrap::wrap(text, usize::from(width.max(1)));
        lines.into_iter().map(|line| self.text(line.into_owned(), ink).into()).collect()
    }

    /// Wipes `area`, and leaves it in the colour of `ground`.
    pub fn fill(&mut self, area: Rect, ground: Ink) {
        let area = area.intersection(self.buffer.area);
        Clear.render(area, self.buffer);
        self.buffer.set_style(area, self.look.on(Ink::Text, ground));
    }

    /// Shows `picture` in each of its cells that nothing is written on afterwards.
    pub fn show(&mut self, picture: Picture) {
        let area = picture.area.intersection(self.buffer.area);
        self.fill(area, Ink::Paper);
        area.positions().for_each(|place| _ = self.buffer[place].set_symbol(PICTURE_CELL));
        self.pictures.extend((!area.is_empty()).then_some(picture));
    }

    pub fn restyle(&mut self, area: Rect, row: u16, style: Style) {
        self.buffer.set_style(row_of(area, row), style);
    }
}

fn row_of(area: Rect, row: u16) -> Rect {
    if row < area.height { Rect { y: area.y + row, height: 1, ..area } } else { Rect::ZERO }
}

/// `text`, cut short with `…` if it is wider than `width`.
pub fn fit(text: &str, width: usize) -> String {
    match width.checked_sub(1) {
        _ if text.width() <= width => text.to_owned(),
        Some(room) => format!("{}…", text.unicode_truncate(room).0),
        None => String::new(),
    }
}

/// `text`, cut or filled to exactly `width`.
pub fn pad(text: &str, width: usize) -> String {
    fit(text, width).unicode_pad(width, Alignment::Left, false).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_signs_count_double() {
        assert_eq!(pad("倉庫番", 6), "倉庫番");
        assert_eq!(pad("倉庫番", 4), "倉… ");
        assert_eq!(pad("box", 0), "");
    }
}
