//! Clicks and the wheel, found in the same layout that is drawn.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position as Cell, Rect};

use super::keyboard::act;
use super::play::{STRIDE, take_over};
use super::{Effects, browser};
use crate::rules::{BoxRoutes, Direction, Square};
use crate::tui::keys::Action;
use crate::tui::layout::{Body, Columns, Layout};
use crate::tui::model::{List, Model, Pane, Screen, Task};

pub fn handle(model: &mut Model, event: MouseEvent, effects: &mut Effects) {
    let (layout, cell) = (Layout::of(model), Cell::new(event.column, event.row));
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) => click(model, &layout, cell, effects),
        MouseEventKind::Up(MouseButton::Left) => drop_box(model, &layout, cell),
        MouseEventKind::Down(MouseButton::Right) => {
            let closes = model.stage().selection.is_some() || layout.board().is_none();
            act(model, if closes { Action::Cancel } else { Action::Undo }, effects);
        }
        MouseEventKind::ScrollUp => wheel(model, &layout, cell, Direction::Up, effects),
        MouseEventKind::ScrollDown => wheel(model, &layout, cell, Direction::Down, effects),
        _ => {}
    }
}

fn wheel(model: &mut Model, layout: &Layout, cell: Cell, way: Direction, effects: &mut Effects) {
    let action = match (&mut model.screen, &layout.body) {
        _ if model.help.is_some() => Action::Move(way),
        (Screen::Browser(browser), Body::Browser { packs, .. }) => {
            let over_packs = packs.contains(cell) && browser.search.is_none();
            browser.focus = if over_packs { Pane::Packs } else { Pane::Levels };
            Action::Move(way)
        }
        _ if way == Direction::Up => Action::Undo,
        _ => Action::Redo,
    };
    act(model, action, effects);
}

fn click(model: &mut Model, layout: &Layout, cell: Cell, effects: &mut Effects) {
    if let Some((button, _)) = layout.footer.iter().find(|(_, area)| area.contains(cell)) {
        return act(model, button.action, effects);
    }
    model.notices.move_on(model.clock.now);
    if model.help.take().is_some() {
        return;
    }
    match layout.body {
        Body::Play { .. } => {}
        Body::Review { chart, mistakes, .. } => click_review(model, chart, mistakes, cell),
        Body::Browser { packs, levels, .. } => click_browser(model, packs, levels, cell, effects),
    }
    if let Some(square) = playable_square(model, layout, cell) {
        click_square(model, square);
    }
}

fn playable_square(model: &Model, layout: &Layout, cell: Cell) -> Option<Square> {
    let playable = match &model.screen {
        Screen::Review(review) => review.task == Task::Trying && !review.has_tried(),
        _ => model.help.is_none() && !model.play.game().is_won(),
    };
    layout.board().filter(|_| playable)?.square_at(cell)
}

fn click_square(model: &mut Model, square: Square) {
    model.play.autoplay = None;
    let stage = model.stage_mut();
    let selection = stage.selection.take();
    let position = stage.game().position();
    match selection {
        Some((selected, _)) if selected == square => {}
        _ if position.has_box(square) => {
            let routes = BoxRoutes::new(position, square);
            if routes.targets().iter().all(|&target| target == square) {
                return model.notices.say("That box cannot be pushed now.");
            }
            stage.selection = Some((square, routes));
        }
        _ if !position.board().is_inside(square) => {}
        Some((_, routes)) => match routes.steps_to(square) {
            Some(steps) => take_over(model, STRIDE, |game| _ = game.play(steps)),
            None => model.notices.say("The box cannot get there."),
        },
        None if position.walk_to(square).is_none() => model.notices.say("Boxes are in the way."),
        None => take_over(model, STRIDE, |game| _ = game.walk_to(square)),
    }
}

/// Letting go over a square that the selected box can reach is as good as a click there.
fn drop_box(model: &mut Model, layout: &Layout, cell: Cell) {
    if let Some(square) = playable_square(model, layout, cell)
        && let Some((selected, routes)) = &model.stage().selection
        && square != *selected
        && routes.reaches(square)
    {
        click_square(model, square);
    }
}

/// The row under `cell` of a list of `length` rows that is drawn in `area`.
fn row_at(list: &List, length: usize, area: Rect, cell: Cell) -> Option<usize> {
    let line = area.contains(cell).then(|| cell.y - area.y)?;
    list.in_view(length, area.height).nth(line.into())
}

fn click_review(model: &mut Model, chart: Rect, list: Rect, cell: Cell) {
    let Screen::Review(review) = &mut model.screen else { return };
    let (mistakes, columns) =
        (&review.findings.mistakes, Columns::new(chart, review.findings.counts.len()));
    if let Some(row) = row_at(&review.mistakes, mistakes.len(), list, cell) {
        review.look_at(model.play.game(), mistakes[row].number as usize - 1);
    } else if columns.area.contains(cell) {
        review.look_at(model.play.game(), columns.positions_at(cell.x).start);
    }
}

/// A click chooses a row, and a click on the chosen level opens it.
fn click_browser(model: &mut Model, packs: Rect, levels: Rect, cell: Cell, effects: &mut Effects) {
    let Screen::Browser(browser) = &mut model.screen else { return };
    browser.clearing = None;
    let rows = browser.row_count(&model.shelves, model.clock.today);
    if let Some(row) = row_at(&browser.packs, model.shelves.all().len(), packs, cell) {
        (browser.focus, browser.search) = (Pane::Packs, None);
        let rows = row as isize - browser.packs.cursor as isize;
        browser::move_cursor(model, rows);
    } else if let Some(row) = row_at(&browser.levels, rows, levels, cell) {
        browser.focus = Pane::Levels;
        match row as isize - browser.levels.cursor as isize {
            0 => act(model, Action::Confirm, effects),
            rows => browser::move_cursor(model, rows),
        }
    }
}
