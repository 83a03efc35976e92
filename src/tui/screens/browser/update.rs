//! What keys and the mouse do in the browser.

use ratatui::layout::Position as Cell;

use super::layout::Layout;
use super::preview;
use super::state::{Browser, Pane, Row};
use crate::rules::Direction::{Left, Right};
use crate::session::{Address, Session};
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::keys::Action::InBrowser;
use crate::tui::keys::BrowserAction::*;
use crate::tui::mouse::Gesture;
use crate::tui::screen::Next;
use crate::tui::widgets::list::List;

pub fn act(browser: &mut Browser, action: Action, cx: &mut Context) -> Next {
    let page = Layout::of(browser, cx).levels.height.max(1) as isize;
    let session = &mut cx.session;
    if action.is_global() {
        return Next::Pass(action);
    }
    if let Some(address) = browser.clearing.take() {
        if action == Action::Confirm {
            session.clear_progress(address);
            browser.forget_progress();
        }
        return Next::Stay;
    }
    if let Some(rows) = List::rows_for(action, page) {
        move_cursor(browser, rows, session);
        return Next::Stay;
    }
    match (action, browser.chosen_row(session)) {
        (Action::Move(Left), _) if browser.search.is_none() => browser.focus = Pane::Packs,
        (Action::Move(Right), _) => browser.focus = Pane::Levels,
        (Action::Confirm, _) if browser.focus == Pane::Packs => browser.focus = Pane::Levels,
        (Action::Confirm, Some(Row::Level(address))) => _ = session.open(address),
        (Action::Confirm, Some(Row::Chapter(start))) => _ = session.open(start),
        (Action::Confirm, Some(Row::Practice)) | (Action::Practice, _) => {
            return Next::CloseAndDo(Action::Practice);
        }
        (Action::Confirm, Some(Row::New(wanted))) => session.open_new(wanted),
        (Action::NextUnsolved, Some(Row::Level(here))) => match session.unsolved_after(here) {
            Some(address) => browser.point_at(address),
            None => session.notices.say("No other level here is unsolved."),
        },
        (InBrowser(Clear), Some(Row::Level(address))) => match browser.facts(address, session) {
            facts if facts.summary.started || facts.best().is_some() => {
                browser.clearing = Some(address)
            }
            _ => session.notices.say("There is no progress on this level to clear."),
        },
        (InBrowser(Filter), _) => browser.arrangement.filter = browser.arrangement.filter.next(),
        (InBrowser(Sort), _) => browser.arrangement.sort_by(browser.arrangement.column.next()),
        (InBrowser(SortBack), _) => browser.arrangement.descends ^= true,
        (Action::Search, _) => browser.begin_search(),
        (Action::Cancel, Some(Row::Level(address))) if browser.search.is_some() => {
            browser.point_at(address)
        }
        (Action::Cancel, _) if browser.search.is_some() => browser.point_at(session.play.address),
        (Action::Cancel | Action::Browse, _) => {
            session.play.awaited = None;
            return Next::Close;
        }
        _ => return Next::Pass(action),
    }
    Next::Stay
}

/// Moves the cursor of the list that has the focus.
fn move_cursor(browser: &mut Browser, rows: isize, session: &mut Session) {
    session.play.awaited = None;
    if browser.focus == Pane::Levels {
        let last = browser.row_count(session).saturating_sub(1);
        browser.levels.cursor = browser.levels.cursor.saturating_add_signed(rows).min(last);
        return;
    }
    let pack = browser.packs.cursor.saturating_add_signed(rows).min(session.packs.all().len() - 1);
    if pack != browser.packs.cursor {
        browser.point_at(Address { pack, level: session.level_to_take_up(pack) });
    }
}

/// One line goes into the search field, if that is open.
pub fn paste(browser: &mut Browser, text: &str, session: &mut Session) {
    match browser.search_field() {
        Some(field) if !text.trim().contains(['\n', '\r']) => field.paste(text),
        _ => session.paste_levels(text),
    }
}

pub fn point(
    browser: &mut Browser,
    gesture: Gesture,
    cell: Cell,
    cx: &mut Context,
) -> Option<Action> {
    let layout = Layout::of(browser, cx);
    let heading = layout.columns(browser, cx).into_iter().find(|(_, place)| place.contains(cell));
    match gesture {
        Gesture::Click if let Some((column, _)) = heading => {
            browser.arrangement.sort_by(column);
            None
        }
        Gesture::Click => click(browser, &layout, cell, &mut cx.session),
        Gesture::RightClick => Some(Action::Cancel),
        Gesture::Wheel(way) => {
            let over_packs = layout.packs.contains(cell) && browser.search.is_none();
            browser.focus = if over_packs { Pane::Packs } else { Pane::Levels };
            Some(Action::Move(way))
        }
        _ => None,
    }
}

/// A click chooses a row, and a click on the chosen level opens it.
fn click(
    browser: &mut Browser,
    layout: &Layout,
    cell: Cell,
    session: &mut Session,
) -> Option<Action> {
    browser.clearing = None;
    if let Some(row) = browser.packs.row_at(session.packs.all().len(), layout.packs, cell) {
        browser.focus = Pane::Packs;
        browser.search = None;
        move_cursor(browser, row as isize - browser.packs.cursor as isize, session);
    } else if let Some(row) = browser.levels.row_at(browser.row_count(session), layout.levels, cell)
    {
        browser.focus = Pane::Levels;
        match row as isize - browser.levels.cursor as isize {
            0 => return Some(Action::Confirm),
            rows => move_cursor(browser, rows, session),
        }
    }
    None
}

/// Keeps the cursors in view, and reads the progress that the view will show.
pub fn settle(browser: &mut Browser, cx: &mut Context) {
    browser.relist(&mut cx.session);
    let room = Layout::of(browser, cx).preview;
    let is_cramped = |address| preview::least_width(address, &cx.session) > room.width;
    browser.hides_packs = browser.focus == Pane::Levels
        && (browser.hides_packs || browser.chosen_level(&cx.session).is_some_and(is_cramped));
    let Layout { packs, levels, .. } = Layout::of(browser, cx);
    let session = &mut cx.session;
    let (count, rows) = (session.packs.all().len(), browser.row_count(session));
    if std::mem::replace(&mut browser.counted, count) != count {
        session.recount();
    }
    browser.packs.settle(count, packs.height);
    let in_view = browser.packs.in_view(count, packs.height);
    browser.is_counting = session.count_on([browser.packs.cursor].into_iter().chain(in_view));
    browser.levels.settle(rows, levels.height);
    browser.summaries.clear();
    for index in browser.levels.in_view(rows, levels.height) {
        if let Some(Row::Level(address)) = browser.row(index, session) {
            browser.summaries.push((address, session.read_summary(address)));
        }
    }
}
