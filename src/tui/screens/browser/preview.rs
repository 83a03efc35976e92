//! The picture of the level under the cursor, with what is known of it.

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::state::{Browser, Row};
use crate::coach::{Par, Stars};
use crate::generator::Style;
use crate::picture::{Extent, Ink};
use crate::rules::{Position, Pushes};
use crate::session::{Order, Session, Spot};
use crate::store::{CoachMode, Score, Summary};
use crate::tui::board::{self, Camera, Viewport, Zoom};
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::widgets::figure::Figure;
use crate::tui::widgets::page::{Page, fit};
use crate::words;

/// The lines kept for the facts under the picture.
const FACT_LINES: u16 = 7;

pub fn draw(cx: &Context, browser: &Browser, area: Rect, page: &mut Page) {
    if area.width < 10 {
        return;
    }
    let (text, ink) = match browser.chosen_row(&cx.session) {
        None => ("No title holds that text.".into(), Ink::Muted),
        Some(Row::New(order)) => {
            let level = match order {
                Order::Daily(_) => {
                    format!(
                        "the level of {}",
                        order.title(&cx.session.shelves[browser.packs.cursor])
                    )
                }
                Order::Endless(Style::Rooms, difficulty) => format!("a new {difficulty} level"),
                Order::Endless(style, difficulty) => format!("a new {difficulty} {style}"),
            };
            let enter = cx.keymap.label(Action::Confirm);
            (format!("{enter} makes {level} and opens it."), Ink::Text)
        }
        Some(Row::Level(spot)) => match cx.session.shelves.level(spot).position() {
            Ok(start) => {
                let facts =
                    facts(&cx.session, spot, browser.summary(spot), &start, area.width, page);
                return draw_level(&start, facts, area, page);
            }
            Err(diagnostic) => (diagnostic.to_string(), Ink::Danger),
        },
    };
    page.write_lines(area, page.paragraph(&text, area.width, ink));
}

fn draw_level(start: &Position, facts: Vec<Line>, area: Rect, page: &mut Page) {
    let (board, look) = (Extent::of(start.board()), page.look);
    let room = Size::new(area.width, area.height.saturating_sub(FACT_LINES + 1));
    let smallest = if look.has_colour() && !look.ascii { Zoom::OUTLINE } else { Zoom::SIGNS };
    let zoom = Zoom::fitting(board, room, look).unwrap_or(smallest);
    let whole = zoom.size_of(board);
    let picture =
        Rect { width: whole.width.min(room.width), height: whole.height.min(room.height), ..area };
    let camera = Viewport::new(board, picture, zoom, Camera::default()).following(start.player());
    board::draw(&board::still(start), &Viewport::new(board, picture, zoom, camera), page);
    let below = Rect { y: picture.bottom() + 1, ..area }.intersection(area);
    page.write_lines(below, facts);
}

fn facts(
    session: &Session,
    spot: Spot,
    summary: Summary,
    start: &Position,
    width: u16,
    page: &Page,
) -> Vec<Line<'static>> {
    let (pack, level) = (&session.shelves[spot.shelf].pack, session.shelves.level(spot));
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
        shown_par(session, spot, summary).map(|par| Figure::new("Par", par, page)),
        summary.own.map(|score| result("Your best", score)),
        summary.helped.map(|score| result("With help", score)),
    ];
    lines.extend(figures.into_iter().flatten().map(|figure| figure.line(width, page)));
    if level.games.iter().any(|game| game.is_solution()) {
        lines.push(muted("Has a solution"));
    }
    lines
}

/// The par of a level where it is known, unless the coach is off.
pub fn shown_par(session: &Session, spot: Spot, summary: Summary) -> Option<Pushes> {
    summary.par.or(session.shelves.par(spot)).filter(|_| session.coach_mode() != CoachMode::Off)
}

/// The most stars that the player has earned on a level.
pub fn stars(session: &Session, spot: Spot, summary: Summary) -> Option<Stars> {
    let par = summary.par.or(session.shelves.par(spot)).map(Par::Proven);
    let results = [(summary.own, false), (summary.helped, true)].into_iter();
    let earned =
        results.filter_map(|(score, helped)| Some(Stars::earned(score?.pushes, par, helped)));
    let most = earned.max_by_key(|stars| stars.0)?;
    session.shelves.level(spot).position().is_ok_and(|start| !start.is_solved()).then_some(most)
}
