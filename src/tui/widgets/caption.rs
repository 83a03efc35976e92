//! The line under the board, which says the one thing that matters most at the moment.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::page::Page;
use crate::picture::Ink;
use crate::session::Session;
use crate::tui::keys::{Action, Keymap};
use crate::words;

/// A long caption covers no more of the board than this.
const MOST_LINES: usize = 3;

pub struct Caption {
    label: &'static str,
    ink: Ink,
    text: String,
    most_lines: usize,
    /// Words to write in the ink of what they point at. Where two begin alike, the first counts.
    pointing: Vec<(&'static str, Ink)>,
    above: Option<Box<Caption>>,
}

pub fn labelled(label: &'static str, ink: Ink, text: impl Into<String>) -> Option<Caption> {
    let (pointing, above) = (Vec::new(), None);
    Some(Caption { label, ink, text: text.into(), most_lines: MOST_LINES, pointing, above })
}

impl Caption {
    pub fn pointing(self, pointing: Vec<(&'static str, Ink)>) -> Self {
        Self { pointing, ..self }
    }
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
    plain(session.notices.remark().or(session.awaits_level().then_some("Making a new level…"))?)
}

/// The offer of the solution that the attempt and its reverse game make together.
pub fn meeting(session: &Session, keymap: &Keymap) -> Option<Caption> {
    let pushes = words::pushes(session.play.meeting.as_ref()?.pushes());
    let text = format!("{} plays the whole solution, of {pushes}.", keymap.label(Action::Confirm));
    labelled("Found", Ink::Accent, text)
}

pub fn draw(caption: Caption, line: Rect, page: &mut Page) {
    let Caption { label, ink, text, most_lines, pointing, above: upper } = caption;
    if line.is_empty() {
        return;
    }
    let (label, ink) = match label {
        "" => (page.text("", ink), ink),
        _ => (page.strong(format!("{label}  "), ink), Ink::Text),
    };
    let indent = " ".repeat(label.width());
    let options = textwrap::Options::new(line.width.into()).initial_indent(&indent);
    let mut rows = textwrap::wrap(&text, options);
    rows.truncate(most_lines.min(usize::from(line.y) / 2 + 1));
    let above = (rows.len() as u16).saturating_sub(1);
    let area = Rect { y: line.y - above, height: above + 1, ..line };
    // The board is wider than the line, and would show in the margins.
    page.fill(area.outer(Margin::new(1, 0)).intersection(page.buffer.area), Ink::Paper);
    let mut label = Some(label);
    for (number, row) in (0..).zip(&rows) {
        let words = inked(row.trim_start(), ink, &pointing, page);
        let text = Line::from_iter(label.take().into_iter().chain(words));
        page.write_line(area, number, text.centered());
    }
    if let (Some(upper), Some(y)) = (upper, area.y.checked_sub(1)) {
        draw(*upper, Rect { y, ..line }, page);
    }
}

/// `row` in `ink`, but for the words that are `pointing`.
fn inked<'t>(row: &'t str, ink: Ink, pointing: &[(&str, Ink)], page: &Page) -> Vec<Span<'t>> {
    let lower = row.to_ascii_lowercase();
    // "Another side" and "each other" speak of no other box.
    let points = |at: usize| !lower[..at].ends_with("an") && !lower[..at].ends_with("each ");
    let found = pointing.iter().filter_map(|&(words, ink)| {
        let (at, _) = lower.match_indices(words).find(|&(at, _)| points(at))?;
        Some((at, at + words.len(), ink))
    });
    let Some((start, end, own)) = found.min_by_key(|&(start, ..)| start) else {
        return vec![page.text(row, ink)];
    };
    let spans = vec![page.text(&row[..start], ink), page.strong(&row[start..end], own)];
    [spans, inked(&row[end..], ink, pointing, page)].concat()
}
