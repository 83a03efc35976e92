//! Draws the list of packs and the list of levels.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::arrangement::{Arrangement, Column, Filter};
use super::facts::Facts;
use super::layout::Layout;
use super::state::{Browser, Pane, Row};
use crate::picture::Ink;
use crate::session::{KeptPack, NewLevel, Session, Tally};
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
        if browser.search.is_some() || cx.session.packs[browser.packs.cursor].len() > 0 {
            draw_headings(browser, &columns, layout.levels, page);
        }
        draw_levels(&cx.session, browser, &columns, layout.levels, page);
    }
}

fn draw_packs(session: &Session, browser: &Browser, list: Rect, page: &mut Page) {
    page.write(above(list), 0, [page.text("  Packs", Ink::Muted)]);
    let packs = session.packs.all();
    for (row, index) in (0..).zip(browser.packs.in_view(packs.len(), list.height)) {
        let entry = &packs[index];
        let tally = match entry.tallies().map(Tally::sum) {
            _ if entry.kept == Some(KeptPack::Daily) && browser.streak > 0 => {
                page.text(format!(" {}", words::counted(browser.streak as usize, "day")), Ink::Gold)
            }
            Some(tally) => stars_won(tally, page),
            None => Span::default(),
        };
        let title =
            pad(&entry.pack.title, usize::from(list.width).saturating_sub(2 + tally.width()));
        let cursor = (index == browser.packs.cursor).then_some(browser.focus == Pane::Packs);
        let title = page.text(title, if browser.search.is_some() { Ink::Muted } else { Ink::Text });
        write_row(list, row, vec![title, tally], cursor, page);
    }
}

/// Nothing is written before the first star, so that a new player's list is calm.
fn stars_won(tally: Tally, page: &Page) -> Span<'static> {
    let text = format!(" {}/{}★", tally.stars, tally.most_stars);
    let ink = if tally.is_complete() { Ink::Gold } else { Ink::Muted };
    if tally.stars > 0 { page.text(text, ink) } else { Span::default() }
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
        Filter::All if browser.search.is_none() => {
            let tally = session.packs[browser.packs.cursor].tallies().map(Tally::sum);
            let tally = tally.filter(|tally| tally.levels > 0);
            tally.map(|it| format!("{}/{} solved", it.solved, it.levels)).unwrap_or_default()
        }
        Filter::All => words::counted(count, "level"),
        filter => format!("{count} {}", filter.name()),
    };
    if !is_order_shown {
        tally += &format!(" {}", sorted_heading(browser.arrangement));
    }
    let room = usize::from(line.width).saturating_sub(tally.width() + 3);
    page.write_line(line, 0, Line::from(page.text(tally, Ink::Gold)).right_aligned());
    let subject = match &browser.search {
        Some(field) => [&[page.strong("  Search ", Ink::Gold)], &field.spans(page)[..]].concat(),
        None => {
            let title = fit(&session.packs[browser.packs.cursor].pack.title, room);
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
            Row::Level(address) => {
                level_row(&browser.facts(address, session), browser.search.is_some(), columns, page)
            }
            Row::New(NewLevel::Daily(_)) => vec![page.text(" + Today's level", Ink::Accent)],
            Row::New(wanted) => vec![page.text(format!(" + {}", wanted.title()), Ink::Accent)],
            Row::Practice => vec![page.text(" + A sitting", Ink::Accent)],
            Row::Chapter(start) => {
                let chapter = session.packs[start.pack].pack.chapter_of(start.level);
                let heading = chapter.map(|it| format!("Chapter {}: {}", it.number, it.name));
                vec![page.strong(heading.unwrap_or_default(), Ink::Gold)]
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
    let (entry, index) = (&facts.session.packs[facts.address.pack], facts.address.level);
    let (level, info) = (&entry.pack.levels[index], entry.info(index));
    let cell = |&(column, place): &(Column, Rect)| {
        let width = usize::from(place.width);
        let figure = |text: Option<String>, ink| {
            vec![page.text(format!("{:>width$}", fit(&text.unwrap_or_default(), width - 1)), ink)]
        };
        match column {
            Column::Number => vec![page.text(format!("{:1$} ", index + 1, width - 1), Ink::Muted)],
            Column::Title => {
                let title = if level.is_untitled() { "" } else { &level.title };
                let pack = if names_pack { &entry.pack.title } else { "" };
                let pack = fit(pack, width.saturating_sub(title.width() + 1).max(width / 2));
                let room = width - pack.width();
                let title = pad(&fit(title, room.saturating_sub(names_pack.into())), room);
                let ink = if info.is_some() { Ink::Text } else { Ink::Muted };
                vec![page.text(title, ink), page.text(pack, Ink::Muted)]
            }
            Column::Size => {
                figure(info.map(|it| format!("{}x{}", it.width, it.height)), Ink::Muted)
            }
            Column::Boxes => figure(info.map(|it| it.boxes.to_string()), Ink::Muted),
            Column::Par => figure(facts.shown_par().map(|it| it.to_string()), Ink::Muted),
            Column::Best => figure(facts.best().map(|it| it.to_string()), Ink::Text),
            Column::Stars => match facts.stars() {
                Some(stars) => [Span::raw("  ")].into_iter().chain(page.stars(stars)).collect(),
                None if info.is_none() => vec![page.text("   ×", Ink::Danger)],
                None if facts.best().is_some() => vec![page.text("   ✓", Ink::Accent)],
                None if facts.summary.started => vec![page.text("   …", Ink::Muted)],
                None => Vec::new(),
            },
        }
    };
    if !facts.summary.watched {
        return columns.iter().flat_map(cell).collect();
    }
    // The figures are not the player's, so one word takes their place.
    let (names, figures) = columns.split_at(2);
    let width = figures.iter().map(|(_, place)| usize::from(place.width)).sum();
    let word = if width > "watched".len() { "watched" } else { "seen" };
    names.iter().flat_map(cell).chain([page.text(format!("{word:>width$}"), Ink::Muted)]).collect()
}
