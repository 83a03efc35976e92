//! The browser's picture of the level under the cursor, with what is known of it.

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::page::{Page, fit};
use super::panel::Figure;
use crate::coach::{Par, Stars};
use crate::rules::{Position, Pushes};
use crate::store::{CoachMode, Score, Summary};
use crate::tui::board::{Camera, Scene, Viewport, Zoom};
use crate::tui::keys::Action;
use crate::tui::look::Ink;
use crate::tui::model::{Browser, Model, Order, Row, Spot};
use crate::words;

/// The lines kept for the facts under the picture.
const FACT_LINES: u16 = 7;

pub fn draw(model: &Model, browser: &Browser, area: Rect, page: &mut Page) {
    if area.width < 10 {
        return;
    }
    let (text, ink) = match model.chosen_row(browser) {
        None => ("No title holds that text.".into(), Ink::Muted),
        Some(Row::New(order)) => {
            let level = match order {
                Order::Daily(_) => {
                    format!("the level of {}", order.title(&model.shelves[browser.packs.cursor]))
                }
                Order::Endless(difficulty) => format!("a new {difficulty} level"),
            };
            let enter = model.preferences.keymap.label(Action::Confirm);
            (format!("{enter} makes {level} and opens it."), Ink::Text)
        }
        Some(Row::Level(spot)) => match model.shelves.level(spot).position() {
            Ok(start) => return draw_level(model, spot, &start, area, page),
            Err(diagnostic) => (diagnostic.to_string(), Ink::Danger),
        },
    };
    page.write_lines(area, page.paragraph(&text, area.width, ink));
}

fn draw_level(model: &Model, spot: Spot, start: &Position, area: Rect, page: &mut Page) {
    let (board, look) = (start.board(), page.look);
    let room = Size::new(area.width, area.height.saturating_sub(FACT_LINES + 1));
    let smallest = if look.has_colour() && !look.ascii { Zoom::OUTLINE } else { Zoom::SIGNS };
    let zoom = Zoom::fitting(board, room, look).unwrap_or(smallest);
    let whole = zoom.size_of(board);
    let picture =
        Rect { width: whole.width.min(room.width), height: whole.height.min(room.height), ..area };
    let camera = Viewport::new(board, picture, zoom, Camera::default()).following(start.player());
    Scene::still(start).draw(&Viewport::new(board, picture, zoom, camera), look, page.buffer);
    let below = Rect { y: picture.bottom() + 1, ..area }.intersection(area);
    page.write_lines(below, facts(model, spot, start, area.width, page));
}

fn facts(
    model: &Model,
    spot: Spot,
    start: &Position,
    width: u16,
    page: &Page,
) -> Vec<Line<'static>> {
    let (pack, level) = (&model.shelves[spot.shelf].pack, model.shelves.level(spot));
    let summary = model.shelves.id(spot).map(|id| model.store.summary(id)).unwrap_or_default();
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
        shown_par(model, spot, summary).map(|par| Figure::new("Par", par, page)),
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
pub fn shown_par(model: &Model, spot: Spot, summary: Summary) -> Option<Pushes> {
    summary.par.or(model.shelves.par(spot)).filter(|_| model.coach_mode() != CoachMode::Off)
}

/// The most stars that the player has earned on a level.
pub fn stars(model: &Model, spot: Spot, summary: Summary) -> Option<Stars> {
    let par = summary.par.or(model.shelves.par(spot)).map(Par::Proven);
    let results = [(summary.own, false), (summary.helped, true)].into_iter();
    let earned =
        results.filter_map(|(score, helped)| Some(Stars::earned(score?.pushes, par, helped)));
    let most = earned.max_by_key(|stars| stars.0)?;
    model.shelves.level(spot).position().is_ok_and(|start| !start.is_solved()).then_some(most)
}
