//! The line under the board, which says the one thing that matters most at the moment.

use std::borrow::Cow;
use std::ops::Range;

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::page::Page;
use super::regions::split_top;
use crate::picture::Ink;
use crate::session::Session;
use crate::tui::keys::{Action, Keymap};
use crate::words;

/// A long caption is cut after this many lines.
const MOST_LINES: usize = 3;

pub struct Caption {
    label: &'static str,
    ink: Ink,
    text: String,
    most_lines: usize,
    /// The parts of the text that stand out, in order, each in the ink of what it points at.
    highlights: Vec<(Range<usize>, Ink)>,
    above: Option<Box<Caption>>,
}

pub fn labelled(label: &'static str, ink: Ink, text: impl Into<String>) -> Option<Caption> {
    inked(label, ink, [(text.into(), None)])
}

/// A caption of `pieces`, of which those that have an ink stand out.
pub fn inked(
    label: &'static str,
    ink: Ink,
    pieces: impl IntoIterator<Item = (String, Option<Ink>)>,
) -> Option<Caption> {
    let (mut text, mut highlights) = (String::new(), Vec::new());
    for (words, ink) in pieces {
        highlights.extend(ink.map(|ink| (text.len()..text.len() + words.len(), ink)));
        text += &words;
    }
    Some(Caption { label, ink, text, most_lines: MOST_LINES, highlights, above: None })
}

/// Both, so that neither hides the other.
pub fn stacked(upper: Option<Caption>, lower: Option<Caption>) -> Option<Caption> {
    let Some(mut lower) = lower else { return upper };
    lower.above = stacked(upper, lower.above.map(|above| *above)).map(Box::new);
    Some(lower)
}

pub fn plain(text: impl Into<String>) -> Option<Caption> {
    labelled("", Ink::Text, text)
}

/// What the session has to tell, whichever screen is open.
pub fn notice(session: &Session) -> Option<Caption> {
    if let Some((problem, waiting)) = session.notices.problem() {
        let more = if waiting > 0 { format!(" ({waiting} more)") } else { String::new() };
        let text = format!("{problem}{more}");
        // A problem names its file first and its cause last, so it is never cut.
        return Some(Caption { most_lines: usize::MAX, ..labelled("Problem", Ink::Danger, text)? });
    }
    plain(session.notices.remark().or(session.play.awaited.map(|_| "Making a new level…"))?)
}

/// The offer of the solution that the attempt and its reverse game make together.
pub fn meeting(session: &Session, keymap: &Keymap) -> Option<Caption> {
    let pushes = words::pushes(session.play.meeting.as_ref()?.pushes());
    let text = format!("{} plays the whole solution, of {pushes}.", keymap.label(Action::Confirm));
    labelled("Found", Ink::Accent, text)
}

impl Caption {
    /// How many lines it takes in `width`, with the captions above it.
    pub fn height(&self, width: u16) -> u16 {
        let own = u16::try_from(self.rows(width).len()).unwrap_or(u16::MAX);
        own.saturating_add(self.above.as_ref().map_or(0, |above| above.height(width)))
    }

    /// Fills `area` from the bottom, so that the captions above are the first to be left out.
    pub fn draw(&self, area: Rect, page: &mut Page) {
        let rows = self.rows(area.width);
        let (above, own) =
            split_top(area, usize::from(area.height).saturating_sub(rows.len()) as u16);
        // A panel beside the board may reach into the margins.
        page.fill(own.outer(Margin::new(1, 0)), Ink::Paper);
        let (mut label, ink) = match self.label {
            "" => (None, self.ink),
            label => (Some(page.strong(format!("{label}  "), self.ink)), Ink::Text),
        };
        let mut end = 0;
        for (number, row) in (0..own.height).zip(&rows) {
            let row = row.trim_start();
            // Wrapping drops only the spaces between rows.
            let start = end + self.text[end..].find(row).unwrap_or_default();
            end = start + row.len();
            let words = spans(&self.text, start..end, ink, &self.highlights, page);
            let line = Line::from_iter(label.take().into_iter().chain(words));
            page.write_line(own, number, line.centered());
        }
        if let Some(upper) = &self.above {
            upper.draw(above, page);
        }
    }

    fn rows(&self, width: u16) -> Vec<Cow<'_, str>> {
        let indent = if self.label.is_empty() { 0 } else { self.label.width() + 2 };
        let indent = " ".repeat(indent);
        let options = textwrap::Options::new(width.max(1).into()).initial_indent(&indent);
        let mut rows = textwrap::wrap(&self.text, options);
        rows.truncate(self.most_lines);
        rows
    }
}

/// The `row` of `text` in `ink`, but for its `highlights`.
fn spans<'t>(
    text: &'t str,
    row: Range<usize>,
    ink: Ink,
    highlights: &[(Range<usize>, Ink)],
    page: &Page,
) -> Vec<Span<'t>> {
    let (mut spans, mut done) = (Vec::new(), row.start);
    for (range, own) in highlights {
        let [start, end] = [range.start, range.end].map(|at| at.clamp(row.start, row.end));
        spans.push(page.text(&text[done..start], ink));
        spans.push(page.strong(&text[start..end], *own));
        done = end;
    }
    spans.push(page.text(&text[done..row.end], ink));
    spans
}
