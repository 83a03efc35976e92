//! Draws the list of packs and the list of levels.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::arrangement::{Arrangement, Column, Filter};
use super::facts::Facts;
use super::layout::Layout;
use super::state::{Browser, Pane, Row};
use crate::generator::Style;
use crate::picture::Ink;
use crate::session::{Order, Session};
use crate::tui::context::Context;
use crate::tui::widgets::list::{above, write_row};
use crate::tui::widgets::page::{Page, fit, pad};
use crate::words;

pub fn draw(cx: &Context, browser: &Browser, layout: &Layout, page: &mut Page) {
    let columns = layout.columns(browser, cx);
    draw_packs(&cx.session, browser, layout.packs, page);
    let is_order_shown = columns.iter().any(|(column, _)| *column == browser.arrangement.column);
    draw_subject(&cx.session, browser, is_order_shown, layout.subject, page);
    if !layout.levels.is_empty() {
        draw_headings(browser, &columns, layout.levels, page);
        draw_levels(&cx.session, browser, &columns, layout.levels, page);
    }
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

/// The pack or the search, how many levels are listed, and their order if no heading shows it.
fn draw_subject(
    session: &Session,
    browser: &Browser,
    is_order_shown: bool,
    line: Rect,
    page: &mut Page,
) {
    let count = browser.level_count(session);
    let mut tally = match browser.arrangement.filter {
        _ if browser.is_reading(session) => "reading…".into(),
        Filter::All if browser.search.is_none() => String::new(),
        Filter::All => words::counted(count, "level"),
        filter => format!("{count} {}", filter.name()),
    };
    if !is_order_shown {
        tally += &format!(" {}", sorted_heading(browser.arrangement));
    }
    let room = usize::from(line.width).saturating_sub(tally.width() + 3);
    page.write_line(line, 0, Line::from(page.text(tally, Ink::Gold)).right_aligned());
    let subject = match &browser.search {
        Some(text) => vec![
            page.strong("  Search ", Ink::Gold),
            page.text(text.as_str(), Ink::Text),
            page.text("_ ", Ink::Gold),
        ],
        None => {
            let title = fit(&session.shelves[browser.packs.cursor].pack.title, room);
            vec![page.text(format!("  {title}"), Ink::Text)]
        }
    };
    page.write(line, 0, subject);
}

fn sorted_heading(sorted: Arrangement) -> String {
    format!("{}{}", if sorted.descends { '↓' } else { '↑' }, sorted.column.heading())
}

fn draw_headings(browser: &Browser, columns: &[(Column, Rect)], list: Rect, page: &mut Page) {
    let sorted = browser.arrangement;
    for &(column, place) in columns {
        let is_sorted = column == sorted.column && (column != Column::Number || sorted.descends);

        let heading = Line::from(match is_sorted {
            true => page.strong(sorted_heading(sorted), Ink::Gold),
            false => page.text(column.heading(), Ink::Muted),
        });
        let place = place.intersection(above(list));
        match column {
            Column::Title if usize::from(place.width) < heading.width() => {}
            Column::Number | Column::Title => page.write_line(place, 0, heading),
            _ => page.write_line(place, 0, heading.right_aligned()),
        }
    }
}

fn draw_levels(
    session: &Session,
    browser: &Browser,
    columns: &[(Column, Rect)],
    list: Rect,
    page: &mut Page,
) {
    let in_view = browser.levels.in_view(browser.row_count(session), list.height);
    let rows = in_view.filter_map(|index| Some((index, browser.row(index, session)?)));
    for (line, (index, row)) in (0..).zip(rows) {
        let spans = match row {
            Row::Level(spot) => {
                level_row(&browser.facts(spot, session), browser.search.is_some(), columns, page)
            }
            Row::New(order) => {
                let text = match order {
                    Order::Daily(_) => "Today's level".into(),
                    Order::Endless(Style::Rooms, _) => "A new level".into(),
                    Order::Endless(style, difficulty) => format!("A new {difficulty} {style}"),
                };
                vec![page.text(format!(" + {text}"), Ink::Accent)]
            }
        };
        let cursor = (index == browser.levels.cursor).then_some(browser.focus == Pane::Levels);
        write_row(list, line, spans, cursor, page);
    }
}

fn level_row(
    facts: &Facts,
    names_pack: bool,
    columns: &[(Column, Rect)],
    page: &Page,
) -> Vec<Span<'static>> {
    let (shelf, index) = (&facts.session.shelves[facts.spot.shelf], facts.spot.level);
    let (level, identity) = (&shelf.pack.levels[index], shelf.identity(index));
    let cell = |&(column, place): &(Column, Rect)| {
        let width = usize::from(place.width);
        let figure = |text: Option<String>, ink| {
            vec![page.text(format!("{:>width$}", fit(&text.unwrap_or_default(), width - 1)), ink)]
        };
        match column {
            Column::Number => vec![page.text(format!("{:1$} ", index + 1, width - 1), Ink::Muted)],
            Column::Title => {
                let title = if level.is_untitled() { "" } else { &level.title };
                let pack = if names_pack { &shelf.pack.title } else { "" };
                let pack = fit(pack, width.saturating_sub(title.width() + 1).max(width / 2));
                let room = width - pack.width();
                let title = pad(&fit(title, room.saturating_sub(names_pack.into())), room);
                let ink = if identity.is_some() { Ink::Text } else { Ink::Muted };
                vec![page.text(title, ink), page.text(pack, Ink::Muted)]
            }
            Column::Size => {
                figure(identity.map(|it| format!("{}x{}", it.width, it.height)), Ink::Muted)
            }
            Column::Boxes => figure(identity.map(|it| it.boxes.to_string()), Ink::Muted),
            Column::Par => figure(facts.shown_par().map(|it| it.to_string()), Ink::Muted),
            Column::Best => figure(facts.best().map(|it| it.to_string()), Ink::Text),
            Column::Stars => match facts.stars() {
                Some(stars) => [Span::raw("  ")].into_iter().chain(page.stars(stars)).collect(),
                None if identity.is_none() => vec![page.text("   ×", Ink::Danger)],
                None if facts.best().is_some() => vec![page.text("   ✓", Ink::Accent)],
                None if facts.summary.started => vec![page.text("   …", Ink::Muted)],
                None => Vec::new(),
            },
        }
    };
    columns.iter().flat_map(cell).collect()
}
