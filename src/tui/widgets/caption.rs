//! The line under the board, which says the one thing that matters most at the moment.

use ratatui::layout::Rect;
use ratatui::text::Line;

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
}

pub fn labelled(label: &'static str, ink: Ink, text: impl Into<String>) -> Option<Caption> {
    Some(Caption { label, ink, text: text.into(), most_lines: MOST_LINES })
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
        return Some(Caption { label: "Problem", ink: Ink::Danger, text, most_lines: usize::MAX });
    }
    plain(session.notices.remark().or(session.awaits_level().then_some("Making a new level…"))?)
}

/// The offer of the solution that the attempt and its reverse game make together.
pub fn meeting(session: &Session, keymap: &Keymap) -> Option<Caption> {
    let pushes = words::pushes(session.play.meeting.as_ref()?.pushes());
    let text = format!("{} plays the whole solution, of {pushes}.", keymap.label(Action::Confirm));
    labelled("Found", Ink::Accent, text)
}

pub fn draw(Caption { label, ink, text, most_lines }: Caption, line: Rect, page: &mut Page) {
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
    page.fill(area, Ink::Paper);
    let mut label = Some(label);
    for (number, row) in (0..).zip(&rows) {
        let text =
            Line::from_iter(label.take().into_iter().chain([page.text(row.trim_start(), ink)]));
        page.write_line(area, number, text.centered());
    }
}
