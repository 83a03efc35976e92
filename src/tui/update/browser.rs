//! The keys of the level browser.

use std::sync::Arc;

use crossterm::event::KeyCode;

use super::{Effect, Effects, levels, play};
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::tui::keys::{Action, Key};
use crate::tui::layout::{Body, Layout};
use crate::tui::model::{Browser, LevelIds, List, Model, Pane, Play, Row, Screen, Search, Spot};

/// Longer than any title that a list can show.
const LONGEST_SEARCH: usize = 80;

pub fn open(model: &mut Model, effects: &mut Effects) {
    model.store.refresh();
    play::leave_for(model, Screen::Browser(Browser::at(model.play.spot)));
    count_solved(model, effects);
}

/// Counts the solved levels of each shelf, and sends for the identities that are missing.
pub fn count_solved(model: &mut Model, effects: &mut Effects) {
    let Screen::Browser(browser) = &mut model.screen else { return };
    let mut wanted = Vec::new();
    browser.solved.clear();
    for index in 0..model.shelves.all().len() {
        let shelf = &mut model.shelves[index];
        browser.solved.push(shelf.solved(&model.store));
        if shelf.ids.is_none() && !std::mem::replace(&mut shelf.ids_wanted, true) {
            wanted.push((index, Arc::clone(&shelf.pack)));
        }
    }
    if !wanted.is_empty() {
        // Small packs first, so that they do not wait for a huge one.
        wanted.sort_by_key(|(_, pack)| pack.levels.len());
        effects.push(Effect::Identify(wanted));
    }
}

pub fn identified(model: &mut Model, shelf: usize, ids: LevelIds) {
    model.shelves[shelf].ids = Some(ids);
    if let Screen::Browser(browser) = &mut model.screen {
        browser.solved[shelf] = model.shelves[shelf].solved(&model.store);
    }
}

/// Lets the search field, if it is open, have `key`. Says whether it took it.
pub fn type_key(model: &mut Model, key: Key) -> bool {
    let erases = key == KeyCode::Backspace.into();
    (erases || key.sign().is_some())
        && edit_search(model, |text| match key.sign() {
            Some(sign) => text.push(sign),
            None => _ = text.pop(),
        })
}

pub fn edit_search(model: &mut Model, edit: impl FnOnce(&mut String)) -> bool {
    let Screen::Browser(Browser { search: Some(search), clearing: None, packs, levels, .. }) =
        &mut model.screen
    else {
        return false;
    };
    edit(&mut search.text);
    search.text = search.text.chars().take(LONGEST_SEARCH).collect();
    search.run(&model.shelves, packs.cursor);
    *levels = List::at(0);
    true
}

pub fn act(model: &mut Model, action: Action, effects: &mut Effects) {
    let Body::Browser { levels: list, .. } = Layout::of(model).body else { return };
    let Screen::Browser(browser) = &mut model.screen else { return };
    if let Some(spot) = browser.clearing.take() {
        if action == Action::Confirm {
            clear(model, spot, effects);
        }
        return;
    }
    let page = list.height.max(1) as isize;
    let row = browser.row(browser.levels.cursor, &model.shelves, model.clock.today);
    match (action, row) {
        (Action::Move(Up), _) => move_cursor(model, -1),
        (Action::Move(Down), _) => move_cursor(model, 1),
        (Action::PreviousLevel | Action::Run(Up), _) => move_cursor(model, -page),
        (Action::NextLevel | Action::Run(Down), _) => move_cursor(model, page),
        (Action::First, _) => move_cursor(model, isize::MIN),
        (Action::Last, _) => move_cursor(model, isize::MAX),
        (Action::Move(Left), _) if browser.search.is_none() => browser.focus = Pane::Packs,
        (Action::Move(Right), _) => browser.focus = Pane::Levels,
        (Action::Confirm, _) if browser.focus == Pane::Packs => browser.focus = Pane::Levels,
        (Action::Confirm, Some(Row::Level(spot))) => _ = levels::open(model, spot, effects),
        (Action::Confirm, Some(Row::New(order))) => levels::open_new(model, order, effects),
        (Action::NextUnsolved, Some(Row::Level(here))) => match levels::unsolved_after(model, here)
        {
            Some(spot) => point_at(model, spot),
            None => model.notices.say("No other level here is unsolved."),
        },
        (Action::ClearProgress, Some(Row::Level(spot))) => browser.clearing = Some(spot),
        (Action::Search, _) => {
            (browser.search, browser.focus) = (Some(Search::default()), Pane::Levels);
            edit_search(model, String::clear);
        }
        (Action::Cancel, Some(Row::Level(spot))) if browser.search.is_some() => {
            point_at(model, spot)
        }
        (Action::Cancel, _) if browser.search.is_some() => point_at(model, model.play.spot),
        (Action::Cancel | Action::Browse, _) => play::leave_for(model, Screen::Play),
        _ => {}
    }
}

fn point_at(model: &mut Model, spot: Spot) {
    if let Screen::Browser(browser) = &mut model.screen {
        *browser = Browser { solved: std::mem::take(&mut browser.solved), ..Browser::at(spot) };
    }
}

/// Moves the cursor of the list that has the focus.
pub fn move_cursor(model: &mut Model, rows: isize) {
    let Screen::Browser(browser) = &mut model.screen else { return };
    model.orders.awaited = None;
    if browser.focus == Pane::Levels {
        let last = browser.row_count(&model.shelves, model.clock.today).saturating_sub(1);
        return browser.levels.cursor = browser.levels.cursor.saturating_add_signed(rows).min(last);
    }
    let index = browser.packs.cursor.saturating_add_signed(rows).min(model.shelves.all().len() - 1);
    if index == browser.packs.cursor {
        return;
    }
    let (shelf, here) = (&model.shelves[index], model.play.spot);
    let unsolved = |id: &Option<_>| id.is_some_and(|id| !model.store.is_solved(id));
    browser.packs.cursor = index;
    browser.levels = List::at(match (shelf.series, &shelf.ids) {
        _ if index == here.shelf => here.level,
        (Some(_), _) => shelf.len(),
        (None, ids) => ids.iter().flatten().position(unsolved).unwrap_or(0),
    });
}

fn clear(model: &mut Model, spot: Spot, effects: &mut Effects) {
    let Ok(start) = model.shelves.level(spot).position() else { return };
    model.store.clear(&start);
    // The open game would otherwise save itself again.
    if model.shelves.id(spot) == Some(model.play.id)
        && let Ok(play) = Play::open(&model.shelves, model.play.spot, &model.store)
    {
        model.play = play;
    }
    count_solved(model, effects);
    model.notices.say("The progress on this level is cleared.");
}
