//! Draws the list of packs and the list of levels.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::preview::{shown_par, stars};
use super::state::{Browser, Pane, Row};
use crate::generator::Style;
use crate::picture::Ink;
use crate::session::{Order, Session, Spot};
use crate::store::Summary;
use crate::tui::widgets::list::{above, write_row};
use crate::tui::widgets::page::{Page, fit, pad};
use crate::words;

/// From this width, a row has room for the best result and par.
const WIDE: u16 = 44;

pub fn draw(session: &Session, browser: &Browser, packs: Rect, levels: Rect, page: &mut Page) {
    draw_packs(session, browser, packs, page);
    draw_levels(session, browser, levels, page);
}

fn draw_packs(session: &Session, browser: &Browser, list: Rect, page: &mut Page) {
    page.write(above(list), 0, [page.text("  Packs", Ink::Muted)]);
    let shelves = session.shelves.all();
    for (row, index) in (0..).zip(browser.packs.in_view(shelves.len(), list.height)) {
        let shelf = &shelves[index];
        let (tally, ink) = match shelf.solved {
            _ if shelf.len() == 0 => (String::new(), Ink::Muted),
            Some(solved) if solved == shelf.len() => (format!("✓ {solved}"), Ink::Accent),
            Some(solved) => (format!("{solved}/{}", shelf.len()), Ink::Muted),
            None => (shelf.len().to_string(), Ink::Muted),
        };
        let tally = page.text(format!(" {tally}"), ink);
        let title =
            pad(&shelf.pack.title, usize::from(list.width).saturating_sub(2 + tally.width()));
        let cursor = (index == browser.packs.cursor).then_some(browser.focus == Pane::Packs);
        let title = page.text(title, if browser.search.is_some() { Ink::Muted } else { Ink::Text });
        write_row(list, row, vec![title, tally], cursor, page);
    }
}

fn draw_levels(session: &Session, browser: &Browser, list: Rect, page: &mut Page) {
    let count = browser.row_count(session);
    let rows = browser.levels.in_view(count, list.height);
    let rows: Vec<_> =
        rows.filter_map(|index| Some((index, browser.row(index, session)?))).collect();
    let number =
        |&(_, row): &(usize, Row)| if let Row::Level(spot) = row { spot.level + 1 } else { 0 };
    let digits = rows.iter().map(number).max().unwrap_or(0).to_string().len().max(2);
    heading(session, browser, count, above(list), page);
    for (line, (index, row)) in (0..).zip(rows) {
        let spans = match row {
            Row::Level(spot) => {
                level_row(session, spot, browser.summary(spot), digits, list.width, page)
            }
            Row::New(order) => {
                let text = match order {
                    Order::Daily(_) => "Today's level".into(),
                    Order::Endless(Style::Rooms, _) => "A new level".into(),
                    Order::Endless(style, difficulty) => format!("A new {difficulty} {style}"),
                };
                vec![page.text(format!("{:>digits$} {text}", '+'), Ink::Accent)]
            }
        };
        let cursor = (index == browser.levels.cursor).then_some(browser.focus == Pane::Levels);
        write_row(list, line, spans, cursor, page);
    }
}

fn heading(session: &Session, browser: &Browser, count: usize, line: Rect, page: &mut Page) {
    let columns = if line.width >= WIDE { "best   par      " } else { "" };
    let room = usize::from(line.width).saturating_sub(columns.len() + 3);
    let Some(search) = &browser.search else {
        let title = fit(&session.shelves[browser.packs.cursor].pack.title, room);
        page.write(line, 0, [page.text(format!("  {title}"), Ink::Muted)]);
        return page.write_line(
            line,
            0,
            Line::from(page.text(columns, Ink::Muted)).right_aligned(),
        );
    };
    let found = words::counted(count, "level");
    page.write_line(line, 0, Line::from(page.text(found, Ink::Muted)).right_aligned());
    let field = [
        page.strong("  Search ", Ink::Gold),
        page.text(&*search.text, Ink::Text),
        page.text("_ ", Ink::Gold),
    ];
    page.write(line, 0, field);
}

fn level_row(
    session: &Session,
    spot: Spot,
    summary: Summary,
    digits: usize,
    width: u16,
    page: &Page,
) -> Vec<Span<'static>> {
    let (level, id) = (session.shelves.level(spot), session.shelves.id(spot));
    let best = summary.own.or(summary.helped).map(|score| score.pushes);
    let mut right = Vec::new();
    if width >= WIDE {
        let [best, par] = [best, shown_par(session, spot, summary)]
            .map(|pushes| pushes.map(|pushes| pushes.to_string()).unwrap_or_default());
        right.extend([
            page.text(format!("{best:>6}"), Ink::Text),
            page.text(format!("{par:>6} "), Ink::Muted),
        ]);
    }
    right.push(Span::raw(" "));
    match stars(session, spot, summary) {
        Some(stars) => right.extend(page.stars(stars)),
        None if id.is_none() => right.push(page.text(" × ", Ink::Danger)),
        None if best.is_some() => right.push(page.text(" ✓ ", Ink::Accent)),
        None => right.push(page.text(if summary.started { " … " } else { "   " }, Ink::Muted)),
    }
    let number = page.text(format!("{:digits$} ", spot.level + 1), Ink::Muted);
    let taken = 3 + number.width() + right.iter().map(Span::width).sum::<usize>();
    let title = pad(&level.title, usize::from(width).saturating_sub(taken));
    [vec![number, page.text(title, if id.is_some() { Ink::Text } else { Ink::Muted })], right]
        .concat()
}
