//! The card of a won level: its stars, and the player's pushes and moves against par.

use ratatui::layout::{Constraint, Margin, Position as Cell, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use crate::coach::{Par, Stars};
use crate::picture::Ink;
use crate::rules::Metric;
use crate::session::{Session, Win};
use crate::tui::board::paint_cell;
use crate::tui::widgets::figure::{Figure, par_figure};
use crate::tui::widgets::page::Page;
use crate::words;

const WIDTH: u16 = 24;
#[rustfmt::skip]
const STAR: [&str; 8] = [
    "...#...",
    "...#...",
    "#######",
    ".#####.",
    "..###..",
    ".##.##.",
    ".#...#.",
    ".......",
];
const STAR_LINES: u16 = 4;

/// In the place of the panel, so that the finished board stays in view.
pub fn draw_beside(session: &Session, win: Win, area: Rect, page: &mut Page) {
    let lines = lines(session, win, page);
    let area = area.centered_vertically(Constraint::Length(lines.len() as u16 + STAR_LINES + 1));
    contents(stars(session, win), lines, area, Ink::Paper, page);
}

/// Over the board, where there is no panel.
pub fn draw_over(session: &Session, win: Win, middle: Rect, page: &mut Page) {
    let lines = lines(session, win, page);
    let height = lines.len() as u16 + STAR_LINES + 4;
    let card = middle.centered(Constraint::Length(WIDTH + 8), Constraint::Length(height));
    page.fill(card, Ink::Card);
    let frame = Block::bordered().border_type(BorderType::Rounded);
    frame.border_style(page.look.text(Ink::Accent)).render(card, page.buffer);
    let inside = card.inner(Margin::new(1, 1)).centered_horizontally(Constraint::Length(WIDTH));
    contents(stars(session, win), lines, inside, Ink::Card, page);
}

fn stars(session: &Session, win: Win) -> Option<Stars> {
    let (pushes, par) = (session.play.game().pushes(), session.play.coach.par());
    session.has_stars().then(|| Stars::earned(pushes, par, win.helped))
}

fn contents(stars: Option<Stars>, lines: Vec<Line>, area: Rect, ground: Ink, page: &mut Page) {
    let spare = area.height.saturating_sub(lines.len() as u16);
    let mut top = 0;
    if let Some(stars) = stars.filter(|_| spare >= STAR_LINES && !page.look.ascii) {
        top = spare.min(STAR_LINES + 1);
        large_stars(
            stars,
            Rect { y: area.y + top - STAR_LINES, height: STAR_LINES, ..area },
            ground,
            page,
        );
    }
    page.write_lines(Rect { y: area.y + top, height: area.height - top, ..area }, lines);
}

fn large_stars(Stars(earned): Stars, area: Rect, ground: Ink, page: &mut Page) {
    let unearned = if page.look.has_colour() { Ink::Rule } else { ground };
    let pixel = |x: u16, y: u16| match STAR[usize::from(y)].as_bytes().get(usize::from(x % 8)) {
        Some(b'#') if x / 8 < earned.into() => Ink::Gold,
        Some(b'#') if x / 8 < 3 => unearned,
        _ => ground,
    };
    for place @ Cell { x, y } in area.positions() {
        let (x, y) = (x - area.x, 2 * (y - area.y));
        if let Some(cell) = page.buffer.cell_mut(place) {
            paint_cell(cell, pixel(x, y), pixel(x, y + 1), page.look);
        }
    }
}

fn lines(session: &Session, win: Win, page: &Page) -> Vec<Line<'static>> {
    let (game, par) = (session.play.game(), session.play.coach.par());
    let mut title = Line::from(page.strong(format!("{:13}", "Solved"), Ink::Accent));
    title.extend(stars(session, win).into_iter().flat_map(|stars| page.stars(stars)));
    let new_best = win.new_best.then(|| page.strong("A new best!", Ink::Gold));
    let figures = [
        Some(Figure::new("Pushes", game.pushes(), page)),
        par.map(|par| par_figure(par, page)),
        Some(Figure::new("Moves", game.moves().len(), page)),
        moves_par(session).map(|par| par_figure(par, page).noted([page.text("moves", Ink::Muted)])),
    ];
    let mut lines = vec![title, Line::default()];
    lines.extend(figures.into_iter().flatten().map(|figure| figure.line(WIDTH, page)));
    lines.push(Line::default());
    lines.extend(new_best.map(Line::from));
    lines.extend(page.paragraph(&comparison(session, win), WIDTH, Ink::Text));
    lines
}

/// A player who counts pushes is told of the fewest moves only once they are proven.
fn moves_par(session: &Session) -> Option<Par<u32>> {
    let coach = &session.play.coach;
    coach.moves_par().filter(|par| coach.metric() == Metric::Moves || matches!(par, Par::Proven(_)))
}

fn comparison(session: &Session, win: Win) -> String {
    let (game, coach) = (session.play.game(), &session.play.coach);
    let (metric, help) = (coach.metric(), if win.helped { ", with help" } else { "" });
    let (made, par) = match metric {
        Metric::Pushes => (game.pushes().0, coach.par().map(|par| par.map(|pushes| pushes.0))),
        Metric::Moves => (game.moves().len() as u32, coach.moves_par()),
    };
    let over = |par: u32| words::in_metric(made - par, metric);
    match par {
        None => "Everything is back in its place.".into(),
        Some(Par::Proven(par)) if made > par => format!("{} over par{help}.", over(par)),
        Some(Par::BestKnown(par)) if made > par => {
            format!("{} more than the best known{help}.", over(par))
        }
        Some(Par::BestKnown(_)) => format!("As short as the best known{help}."),
        Some(Par::Proven(_)) => match (win.helped, metric) {
            (true, Metric::Pushes) if session.has_stars() => {
                "Par, with help. Do it alone for three stars.".into()
            }
            (true, _) => "Par, with help.".into(),
            (false, _) => format!("Perfect: it cannot be done in fewer {}.", metric.name()),
        },
    }
}
