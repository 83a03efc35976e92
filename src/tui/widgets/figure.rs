//! Labelled numbers, set as the lines of a table.

use ratatui::text::{Line, Span};

use super::page::Page;
use crate::coach::Par;
use crate::picture::Ink;
use crate::rules::Metric;

/// A label, its figure, and a note on that.
pub struct Figure {
    pub label: &'static str,
    pub value: Span<'static>,
    pub note: Vec<Span<'static>>,
}

impl Figure {
    pub fn new(label: &'static str, value: impl ToString, page: &Page) -> Self {
        Self { label, value: page.text(value.to_string(), Ink::Text), note: Vec::new() }
    }

    pub fn noted(mut self, note: impl IntoIterator<Item = Span<'static>>) -> Self {
        self.note.extend(note);
        self
    }

    /// As a line of a table. The note is left out if it does not fit in `width`.
    pub fn line(self, width: u16, page: &Page) -> Line<'static> {
        let column = if 13 + self.value.width() <= width.into() { 13 } else { 12 };
        let label = page.text(format!("{:column$}", self.label), Ink::Muted);
        let mut line = Line::from(vec![label, self.value]);
        let gap = Span::raw(" ".repeat(17usize.saturating_sub(line.width()).max(1)));
        let note = Line::from_iter([gap].into_iter().chain(self.note));
        if line.width() + note.width() <= width.into() {
            line.extend(note);
        }
        line
    }
}

pub fn par_figure(par: Par<impl ToString>, page: &Page) -> Figure {
    match par {
        Par::Proven(count) => Figure::new("Par", count, page),
        Par::BestKnown(count) => Figure::new("Best known", count, page),
    }
}

/// What the coach's count is called.
pub fn left_label(metric: Metric) -> &'static str {
    match metric {
        Metric::Pushes => "Pushes left",
        Metric::Moves => "Moves left",
    }
}
