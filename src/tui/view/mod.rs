//! Draws the model. It reads and never changes it.

mod browser;
mod message;
mod page;
mod panel;
mod play;
mod preview;
mod review;
mod win;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::help;
use super::layout::{Body, Layout};
use super::look::{Ink, keep_to_ascii};
use super::model::{Model, Screen};
use crate::store::CoachMode;
use page::{Page, fit};

pub fn view(model: &Model, buffer: &mut Buffer) {
    let (layout, look) = (Layout::of(model), &model.preferences.look);
    let page = &mut Page { buffer, look };
    page.fill(page.buffer.area, Ink::Paper);
    header(model, layout.header, page);
    match (model.help, &model.screen, &layout.body) {
        (Some(scrolled), ..) => draw_help(model, scrolled, help::area(&layout), page),
        (_, Screen::Browser(browser), &Body::Browser { packs, levels, preview }) => {
            browser::draw(model, browser, packs, levels, page);
            preview::draw(model, browser, preview, page);
        }
        (_, Screen::Review(review), Body::Review { board, chart, mistakes }) => {
            review::draw(model, review, board, *chart, *mistakes, page);
        }
        (_, _, Body::Play { board, panel }) => {
            play::draw(model, board, *panel, layout.middle, page)
        }
        _ => {}
    }
    if model.help.is_none() {
        message::draw(model, layout.message, page);
    }
    for (button, area) in &layout.footer {
        let text = format!(" {}", button.text);
        page.write(*area, 0, [page.text(&*button.keys, Ink::Accent), page.text(text, Ink::Muted)]);
    }
    if look.ascii {
        keep_to_ascii(buffer);
    }
}

fn header(model: &Model, area: Rect, page: &mut Page) {
    let spot = model.play.spot;
    let (shelf, level) = (&model.shelves[spot.shelf], model.shelves.level(spot));
    let status = match (&model.screen, model.preferences.settings.coach) {
        _ if model.help.is_some() => "Help",
        (Screen::Browser(_), _) => "Levels",
        (Screen::Review(_), _) => "Review",
        (Screen::Play, CoachMode::Full) => "",
        (Screen::Play, CoachMode::Warnings) => "coach: warnings",
        (Screen::Play, CoachMode::Off) => "coach: off",
    };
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

fn draw_help(model: &Model, scrolled: usize, area: Rect, page: &mut Page) {
    let lines = help::lines(model, area);
    let height = usize::from(area.height);
    let (top, scrolled) =
        (height.saturating_sub(lines.len()) / 2, scrolled.min(lines.len().saturating_sub(height)));
    for (row, line) in (top as u16..).zip(lines.into_iter().skip(scrolled)) {
        page.write_line(area, row, line);
    }
}
