//! The top line: the open level, and a word on the screen.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::page::{Page, fit};
use crate::picture::Ink;
use crate::session::Session;

pub fn draw(session: &Session, status: &str, area: Rect, page: &mut Page) {
    let spot = session.play.spot;
    let (shelf, level) = (&session.shelves[spot.shelf], session.shelves.level(spot));
    let number = format!("  {} / {}  ", spot.level + 1, shelf.len());
    let room = usize::from(area.width).saturating_sub(number.len() + status.len() + 1);
    let pack = page.text(fit(&shelf.pack.title, room / 2), Ink::Text);
    let title = if level.title == (spot.level + 1).to_string() { "" } else { &level.title };
    let title = page.strong(fit(title, room - pack.width()), Ink::Text);
    page.write(area, 0, [pack, page.text(number, Ink::Muted), title]);
    if room > 0 {
        page.write_line(area, 0, Line::from(page.text(status, Ink::Muted)).right_aligned());
    }
}
