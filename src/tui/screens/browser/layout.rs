//! Where the lists, their columns and the preview stand. Drawing and the mouse both ask here.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::arrangement::Column;
use super::state::{Browser, Pane};
use crate::formats::Level;
use crate::tui::context::Context;
use crate::tui::widgets::list::above;
use crate::tui::widgets::regions::split_top;

/// The width of a classic level, of 20 squares, drawn in signs.
const CLASSIC: u16 = 40;
/// The width of the pointer before each row.
const POINTER: u16 = 2;

/// The most that a title takes from the columns of figures, alone and with the name of its pack.
const TITLE: u16 = 16;
const FOUND_TITLE: u16 = 18;

/// Each list has a line for its heading above it. One with no room is empty.
pub struct Layout {
    pub packs: Rect,
    pub levels: Rect,
    /// The line above the headings: the pack or the search, and the filter.
    pub subject: Rect,
    pub preview: Rect,
}

impl Layout {
    pub fn of(browser: &Browser, cx: &Context) -> Self {
        let middle = cx.regions().body;
        let hides_packs = browser.hides_packs || browser.search.is_some();
        let (packs, levels) = match middle.width {
            0..44 if browser.focus == Pane::Packs => (middle.width, 0),
            0..44 => (0, middle.width),
            width @ 44..72 => (22, width - 24),
            width @ 72..120 if hides_packs => (0, (width - CLASSIC - 2).min(56)),
            width => ((width / 4).clamp(21, 30), (width * 2 / 5).min(52)),
        };
        let area = split_top(middle, 2).1;
        let column = |x: u16, width: u16| Rect { x, width, ..area }.intersection(area);
        let packs = column(area.x, packs);
        let levels = column(packs.right() + if packs.is_empty() { 0 } else { 2 }, levels);
        let subject = above(above(levels));
        Self { packs, levels, subject, preview: column(levels.right() + 2, area.width) }
    }

    /// The columns of the levels that there is room for, each with the place of its heading.
    pub fn columns(&self, browser: &Browser, cx: &Context) -> Vec<(Column, Rect)> {
        use Column::*;
        let packs = &cx.session.packs;
        let entry = &packs[browser.packs.cursor];
        let (most, title) = match browser.search {
            Some(_) => (packs.all().iter().map(|it| it.len()).max().unwrap_or(0), FOUND_TITLE),
            None => (entry.len(), title_width(&entry.pack.levels)),
        };
        let width = |column| match column {
            Number => most.to_string().len().max(2) as u16 + 1,
            Size => 6,
            Boxes => 4,
            Title | Par | Best | Stars => 5,
        };
        let mut room = self.levels.width.saturating_sub(POINTER + width(Number) + width(Stars));
        let mut shown = vec![Number, Title, Stars];
        for column in [browser.arrangement.column, Size, Par, Boxes, Best] {
            if !shown.contains(&column) && room >= title + width(column) {
                room -= width(column);
                shown.push(column);
            }
        }
        shown.sort_by_key(|&column| column as u8);
        let mut x = self.levels.x + POINTER;
        let place = |column| {
            let width = if column == Title { room } else { width(column) };
            x += width;
            (column, Rect { x: x - width, width, ..above(self.levels) })
        };
        shown.into_iter().map(place).collect()
    }
}

/// The room that the titles of `levels` ask for, by a sample of them.
fn title_width(levels: &[Level]) -> u16 {
    let sample = levels.iter().rev().step_by(levels.len() / 64 + 1);
    let widest = sample.filter(|it| !it.is_untitled()).map(|it| it.title.width()).max();
    widest.unwrap_or(0).min(TITLE.into()) as u16
}
