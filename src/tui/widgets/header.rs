//! The top line: what is open, and a word on the screen.

use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::page::{Page, fit};
use crate::picture::Ink;
use crate::session::Play;

/// Names the open level. One of the course is counted within its chapter.
pub fn of_level(play: &Play, status: &str, area: Rect, page: &mut Page) {
    let (pack, index) = (play.pack(), play.address.level);
    let (place, levels) = match play.chapter() {
        Some(it) => (format!("Chapter {}: {}", it.number, it.name), it.levels),
        None => (pack.title.clone(), 0..pack.levels.len()),
    };
    let number = format!("{} / {}", index - levels.start + 1, levels.len());
    let title = &play.level().title;
    let title = if *title == (index + 1).to_string() { "" } else { title };
    draw([&place, &number, title], status, area, page);
}

pub fn draw([place, number, title]: [&str; 3], status: &str, area: Rect, page: &mut Page) {
    let number = format!("  {number}  ");
    let room = usize::from(area.width).saturating_sub(number.len() + status.len() + 1);
    let place = fit(place, room.saturating_sub(title.width()).max(room / 2));
    let title = page.strong(fit(title, room - place.width()), Ink::Text);
    page.write(area, 0, [page.text(place, Ink::Text), page.text(number, Ink::Muted), title]);
    if room > 0 {
        page.write_line(area, 0, Line::from(page.text(status, Ink::Muted)).right_aligned());
    }
}
