//! A list that scrolls. Only the rows in view cost anything, however long it is.

use std::ops::Range;

use crossterm::event::KeyCode;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::text::Span;

use super::page::Page;
use crate::picture::Ink;
use crate::rules::Direction::{Down, Up};
use crate::tui::keys::{Action, Key};
use crate::tui::mouse::Gesture;

/// A cursor in a list, and the first row in view.
#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    pub cursor: usize,
    top: Option<usize>,
}

impl List {
    /// A list that opens with `cursor` in the middle of the view.
    pub fn at(cursor: usize) -> Self {
        Self { cursor, top: None }
    }

    /// The rows, of `length` in all, that `height` lines show.
    pub fn in_view(&self, length: usize, height: u16) -> Range<usize> {
        let height = usize::from(height);
        let top = self.top.unwrap_or(self.cursor.saturating_sub(height / 2));
        let top = top.max((self.cursor + 1).saturating_sub(height)).min(self.cursor);
        let top = top.min(length.saturating_sub(height));
        top..length.min(top + height)
    }

    /// Keeps the cursor in the list, and the view where it now is until the cursor leaves it.
    pub fn settle(&mut self, length: usize, height: u16) {
        self.cursor = self.cursor.min(length.saturating_sub(1));
        self.top = Some(self.in_view(length, height).start);
    }

    /// Moves the cursor if that is what `action` asks for, and says whether it is.
    pub fn act(&mut self, action: Action, length: usize, height: u16) -> bool {
        let Some(rows) = Self::rows_for(action, height.max(1) as isize) else { return false };
        self.cursor = self.cursor.saturating_add_signed(rows).min(length.saturating_sub(1));
        true
    }

    /// How far `action` moves the cursor of a list that shows a `page` of rows.
    pub fn rows_for(action: Action, page: isize) -> Option<isize> {
        Some(match action {
            Action::Move(Up) => -1,
            Action::Move(Down) => 1,
            Action::PreviousLevel | Action::Run(Up) => -page,
            Action::NextLevel | Action::Run(Down) => page,
            Action::First => isize::MIN,
            Action::Last => isize::MAX,
            _ => return None,
        })
    }

    /// Whether `key` is a list's, though a text field above it could use it too.
    pub fn has_use_for(key: Key) -> bool {
        matches!(key.code, KeyCode::Home | KeyCode::End)
    }

    /// A click chooses a row, and a click on the chosen row confirms it.
    pub fn point(
        &mut self,
        gesture: Gesture,
        cell: Cell,
        length: usize,
        area: Rect,
    ) -> Option<Action> {
        match gesture {
            Gesture::Click => {
                let row = self.row_at(length, area, cell)?;
                (std::mem::replace(&mut self.cursor, row) == row).then_some(Action::Confirm)
            }
            Gesture::RightClick => Some(Action::Cancel),
            Gesture::Wheel(way) => Some(Action::Move(way)),
            _ => None,
        }
    }

    /// The row under `cell`, when `length` rows are drawn in `area`.
    pub fn row_at(&self, length: usize, area: Rect, cell: Cell) -> Option<usize> {
        let line = area.contains(cell).then(|| cell.y - area.y)?;
        self.in_view(length, area.height).nth(line.into())
    }
}

/// The line for the heading of a list.
pub fn above(list: Rect) -> Rect {
    Rect { y: list.y.saturating_sub(1), height: list.height.min(1), ..list }
}

/// Writes a row. The cursor's has a pointer, and stands out if its list has the focus.
pub fn write_row(list: Rect, row: u16, spans: Vec<Span>, cursor: Option<bool>, page: &mut Page) {
    let pointer = page.strong(if cursor.is_some() { "› " } else { "  " }, Ink::Accent);
    page.write(list, row, [pointer].into_iter().chain(spans));
    if cursor == Some(true) {
        page.restyle(list, row, page.look.selection());
    }
}
