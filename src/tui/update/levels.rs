//! Going from level to level, and to levels that have yet to be generated.

use super::{Effect, Effects, browser};
use crate::generator::GeneratedLevel;
use crate::library::Origin;
use crate::store::{Kept, LevelId};
use crate::tui::model::{Model, Order, Play, Screen, Series, Spot};

/// Opens the level at `spot`, or says why it is invalid.
pub fn open(model: &mut Model, spot: Spot, effects: &mut Effects) -> bool {
    match Play::open(&model.shelves, spot, &model.store) {
        Ok(play) => {
            (model.play, model.screen, model.orders.awaited) = (play, Screen::Play, None);
            begin(model, effects);
            true
        }
        Err(diagnostic) => {
            model.notices.report(diagnostic, model.clock.now);
            false
        }
    }
}

/// What is due when a level has just opened.
pub fn begin(model: &mut Model, effects: &mut Effects) {
    if let Some(arrow) = &mut model.last_arrow {
        arrow.stale = true;
    }
    let spot = model.play.spot;
    let (shelf, level) = (&model.shelves[spot.shelf], model.shelves.level(spot));
    if let Some(warning) = level.warning() {
        model.notices.say(format!("warning: {warning}"));
    }
    match shelf.series {
        Some(Series::Endless(difficulty)) => {
            place_order(model, Order::Endless(difficulty), effects)
        }
        None if shelf.is_loose() => {
            let series = Series::Pasted.name();
            if model
                .store
                .kept(&series)
                .iter()
                .all(|kept| LevelId::of(&kept.start) != model.play.id)
            {
                let start = model.play.game().start().clone();
                model.store.keep(&series, Kept { title: level.title.clone(), start });
            }
        }
        _ => {}
    }
    save_place(model);
}

/// A later game opens this level, or the one after it if this one is won.
pub fn save_place(model: &mut Model) {
    let in_file = model.shelves[model.play.spot.shelf].pack.origin != Origin::Text;
    let next = ahead(model).next().filter(|_| in_file && model.play.win.is_some());
    let mut spots = next.into_iter().chain([model.play.spot]);
    if let Some(place) = spots.find_map(|spot| model.shelves.place(spot)) {
        model.store.save_place(place);
    }
}

fn ahead(model: &Model) -> impl Iterator<Item = Spot> {
    let here = model.play.spot;
    model.shelves.course(here.shelf).skip_while(move |&spot| spot != here).skip(1)
}

/// The first valid level of `spots`, and the first invalid one that comes before it.
fn first_valid(model: &Model, spots: impl Iterator<Item = Spot>) -> [Option<Spot>; 2] {
    let mut spots = spots.peekable();
    let invalid = spots.next_if(|&spot| model.shelves.id(spot).is_none());
    [invalid, spots.find(|&spot| model.shelves.id(spot).is_some())]
}

/// Trying to open the invalid level tells the player why it is skipped.
fn open_any(model: &mut Model, spots: [Option<Spot>; 2], effects: &mut Effects) -> bool {
    spots.into_iter().flatten().any(|spot| open(model, spot, effects))
}

pub fn previous(model: &mut Model, effects: &mut Effects) {
    let here = model.play.spot;
    let behind = model.shelves.course(here.shelf).rev().skip_while(|&spot| spot != here).skip(1);
    let spots = first_valid(model, behind);
    if !open_any(model, spots, effects) {
        model.notices.say("This is the first level.");
    }
}

pub fn next(model: &mut Model, effects: &mut Effects) {
    if !open_next(model, effects) {
        model.notices.say("This is the last level.");
    }
}

fn open_next(model: &mut Model, effects: &mut Effects) -> bool {
    let spots = first_valid(model, ahead(model));
    open_any(model, spots, effects) || extend_series(model, effects)
}

/// The first unsolved level after `here` in its course, going round at the end.
pub fn unsolved_after(model: &Model, here: Spot) -> Option<Spot> {
    let course = model.shelves.course(here.shelf);
    let later = course.clone().skip_while(|&spot| spot != here).skip(1);
    let unsolved =
        |&spot: &Spot| model.shelves.id(spot).is_some_and(|id| !model.store.is_solved(id));
    later.chain(course.take_while(|&spot| spot != here)).find(unsolved)
}

pub fn next_unsolved(model: &mut Model, effects: &mut Effects) {
    let unsolved = unsolved_after(model, model.play.spot);
    if !unsolved.is_some_and(|spot| open(model, spot, effects)) && !extend_series(model, effects) {
        model.notices.say("No other level here is unsolved.");
    }
}

/// After a win: the next level, or one left unsolved, or the browser.
pub fn go_on(model: &mut Model, effects: &mut Effects) {
    if open_next(model, effects) {
        return;
    }
    match unsolved_after(model, model.play.spot) {
        Some(spot) => _ = open(model, spot, effects),
        None => {
            browser::open(model, effects);
            model.notices.say("You have solved every level here. Pick another pack.");
        }
    }
}

fn extend_series(model: &mut Model, effects: &mut Effects) -> bool {
    let order = model.shelves[model.play.spot.shelf].order(model.clock.today);
    order.map(|order| open_new(model, order, effects)).is_some()
}

/// Opens a new level of a series: at once if it is ready, and else when it is delivered.
pub fn open_new(model: &mut Model, order: Order, effects: &mut Effects) {
    match model.orders.ready.iter().position(|(made, _)| *made == order) {
        Some(index) => {
            let (_, level) = model.orders.ready.swap_remove(index);
            shelve(model, order, level, effects);
        }
        None => {
            model.orders.awaited = Some(order);
            place_order(model, order, effects);
        }
    }
}

/// Has `order` made in the background, unless it is made or under way.
pub fn place_order(model: &mut Model, order: Order, effects: &mut Effects) {
    let orders = &mut model.orders;
    if !orders.placed.contains(&order) && orders.ready.iter().all(|(made, _)| *made != order) {
        orders.placed.push(order);
        effects.push(Effect::Generate(order));
    }
}

pub fn deliver(model: &mut Model, order: Order, level: GeneratedLevel, effects: &mut Effects) {
    model.orders.placed.retain(|&placed| placed != order);
    model.orders.ready.push((order, level));
    if model.orders.awaited == Some(order) {
        open_new(model, order, effects);
    }
}

/// Keeps the board, since another release may generate another from the same seed, and opens it.
fn shelve(model: &mut Model, order: Order, level: GeneratedLevel, effects: &mut Effects) {
    let GeneratedLevel { position: start, par } = level;
    let (series, id) = (order.series(), LevelId::of(&start));
    let Some(shelf) = model.shelves.all().iter().position(|shelf| shelf.series == Some(series))
    else {
        return;
    };
    model.store.save_par(&start, par);
    model.store.keep(&series.name(), Kept { title: order.title(&model.shelves[shelf]), start });
    model.shelves[shelf] = series.shelf(&model.store);
    let spot = model.shelves.course(shelf).rfind(|&spot| model.shelves.id(spot) == Some(id));
    if let Some(spot) = spot {
        open(model, spot, effects);
    }
}
