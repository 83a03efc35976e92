//! The picture of the level under the cursor, with what is known of it.

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::arrangement::Filter;
use super::facts::Facts;
use super::state::{Browser, Row};
use crate::generator::Style;
use crate::picture::{Extent, Ink};
use crate::rules::{Orientation, Position};
use crate::session::{Address, NewLevel, Session};
use crate::store::Score;
use crate::tui::board::{self, Camera, Viewport, Zoom};
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::widgets::figure::Figure;
use crate::tui::widgets::page::{Page, fit};
use crate::words;

/// The lines kept for the facts under the picture.
const FACT_LINES: u16 = 7;
const PRACTICE: &str =
    "About ten positions from your own games. In each, find a best push, and the coach says why.";

pub fn draw(cx: &Context, browser: &Browser, area: Rect, page: &mut Page) {
    if area.width < 10 {
        return;
    }
    let (text, ink) = match browser.chosen_row(&cx.session) {
        None => (why_none(browser, &cx.session), Ink::Muted),
        Some(Row::New(wanted)) => {
            let enter = cx.keymap.label(Action::Confirm);
            (format!("{}\n\n{enter} makes it and opens it.", about(wanted)), Ink::Text)
        }
        Some(Row::Practice) => (PRACTICE.into(), Ink::Text),
        Some(Row::Chapter(start)) => {
            let chapter = cx.session.packs[start.pack].pack.chapter_of(start.level);
            (chapter.map_or("", |chapter| chapter.lesson).into(), Ink::Text)
        }
        Some(Row::Level(address)) => match cx.session.packs.level(address).position() {
            Ok(start) => {
                let facts =
                    describe(&browser.facts(address, &cx.session), &start, area.width, page);
                let view =
                    if address == cx.session.play.address { cx.view } else { Orientation::SAME };
                return draw_level(&start, view, facts, area, page);
            }
            Err(diagnostic) => (diagnostic.to_string(), Ink::Danger),
        },
    };
    page.write_lines(area, page.paragraph(&text, area.width, ink));
}

fn about(level: NewLevel) -> String {
    match level {
        NewLevel::Daily(_) => format!("{}: the level of the day.", level.title()),
        NewLevel::Endless(Style::Rooms, _) => "A few boxes in a small room.".into(),
        NewLevel::Endless(Style::Maze, _) => "One box and the long way round.".into(),
        NewLevel::Endless(Style::Pattern, _) => "A symmetric figure.".into(),
        NewLevel::Endless(Style::Depot, _) => "A warehouse with a goal room to fill.".into(),
    }
}

fn why_none(browser: &Browser, session: &Session) -> String {
    match browser.arrangement.filter {
        Filter::All => "No title, pack or author holds those words.".into(),
        _ if browser.is_reading(session) => "Reading the levels…".into(),
        filter => format!("No level here is {}.", filter.name()),
    }
}

/// The width that the level at `address` needs to show its boxes and goals.
pub fn least_width(address: Address, session: &Session) -> u16 {
    let start = session.packs.level(address).position();
    start.map_or(0, |start| Zoom::SIGNS.size_of(Extent::of(start.board())).width)
}

/// The facts give way to a picture that could not otherwise show boxes and goals.
pub fn draw_level(
    start: &Position,
    view: Orientation,
    facts: Vec<Line>,
    area: Rect,
    page: &mut Page,
) {
    let (board, look) = (Extent::of(start.board()).oriented(view), page.look);
    let above_facts = Size::new(area.width, area.height.saturating_sub(FACT_LINES + 1));
    let smallest = if look.has_colour() && !look.ascii { Zoom::OUTLINE } else { Zoom::SIGNS };
    let (zoom, room) = match Zoom::fitting(board, above_facts, look) {
        Some(zoom) => (zoom, above_facts),
        None if let Some(zoom) = Zoom::filling(board, above_facts, look) => (zoom, above_facts),
        None if Zoom::fitting(board, area.as_size(), look).is_some() => {
            (Zoom::SIGNS, area.as_size())
        }
        None => (smallest, above_facts),
    };
    let whole = zoom.size_of(board);
    let picture =
        Rect { width: whole.width.min(room.width), height: whole.height.min(room.height), ..area };
    let viewport = |camera| Viewport::new(board, picture, zoom, camera).showing(view);
    let camera = viewport(Camera::default()).following(start.player());
    board::draw(&board::still(start), &viewport(camera), page);
    let below = Rect { y: picture.bottom() + 1, ..area }.intersection(area);
    page.write_lines(below, facts);
}

fn describe(facts: &Facts, start: &Position, width: u16, page: &Page) -> Vec<Line<'static>> {
    let &Facts { session, address, summary } = facts;
    let (pack, level) = (&session.packs[address.pack].pack, session.packs.level(address));
    let muted = |text: &str| Line::from(page.text(fit(text, width.into()), Ink::Muted));
    let boxes = words::counted(start.boxes().len(), "box");
    let mut lines = vec![page.strong(fit(&level.title, width.into()), Ink::Text).into()];
    lines.push(match level.author.as_ref().or(pack.author.as_ref()) {
        Some(author) => muted(&format!("{}, by {author}", pack.title)),
        None => muted(&pack.title),
    });
    lines.push(muted(&format!("{}x{}, {boxes}", start.board().width(), start.board().height())));
    let result = |label, score: Score| {
        let moves = page.text(words::counted(score.moves, "move"), Ink::Muted);
        Figure::new(label, score.pushes, page).noted([moves])
    };
    let figures = [
        facts.shown_par().map(|par| Figure::new("Par", par, page)),
        summary.own.map(|score| result("Your best", score)),
        summary
            .helped
            .map(|score| result(if summary.watched { "Watched" } else { "With help" }, score)),
    ];
    lines.extend(figures.into_iter().flatten().map(|figure| figure.line(width, page)));
    if level.games.iter().any(|game| game.is_solution()) {
        lines.push(muted("Has a solution"));
    }
    lines
}
