//! Going from level to level, and to levels that have yet to be generated.

use super::play::Play;
use super::shelves::{Order, Series, Spot};
use super::state::Session;
use super::work::Request;
use crate::generator::GeneratedLevel;
use crate::store::{Kept, LevelId};

impl Session {
    /// Opens the level at `spot`, or says why it is invalid.
    pub fn open(&mut self, spot: Spot) -> bool {
        self.stop_trying_draft();
        match Play::open(&self.shelves, spot, &self.store) {
            Ok(play) => {
                (self.play, self.orders.awaited) = (play, None);
                self.begin_level();
                true
            }
            Err(diagnostic) => {
                self.notices.report(diagnostic, self.clock.now);
                false
            }
        }
    }

    /// What is due when a level has just opened.
    pub(super) fn begin_level(&mut self) {
        self.just_opened = true;
        let spot = self.play.spot;
        let (shelf, level) = (&self.shelves[spot.shelf], self.shelves.level(spot));
        if let Some(warning) = level.warning() {
            self.notices.say(format!("warning: {warning}"));
        }
        match shelf.series {
            Some(Series::Endless(_) | Series::Styled(_)) => {
                self.next_order().into_iter().for_each(|order| self.place_order(order));
            }
            None if shelf.is_loose() => {
                let series = Series::Pasted.name();
                if self
                    .store
                    .kept(&series)
                    .iter()
                    .all(|kept| LevelId::of(&kept.start) != self.play.id)
                {
                    let start = self.play.game().start().clone();
                    self.store.keep(&series, Kept { title: level.title.clone(), start });
                }
            }
            _ => {}
        }
        self.save_place();
    }

    /// The first valid level of `spots`, and the first invalid one that comes before it.
    fn first_valid(&self, spots: impl Iterator<Item = Spot>) -> [Option<Spot>; 2] {
        let mut spots = spots.peekable();
        let invalid = spots.next_if(|&spot| self.shelves.id(spot).is_none());
        [invalid, spots.find(|&spot| self.shelves.id(spot).is_some())]
    }

    /// Trying to open the invalid level tells the player why it is skipped.
    fn open_any(&mut self, spots: [Option<Spot>; 2]) -> bool {
        spots.into_iter().flatten().any(|spot| self.open(spot))
    }

    pub fn previous_level(&mut self) {
        let here = self.play.spot;
        let behind = self.shelves.course(here.shelf).rev().skip_while(|&spot| spot != here).skip(1);
        let spots = self.first_valid(behind);
        if !self.open_any(spots) {
            self.notices.say("This is the first level.");
        }
    }

    pub fn next_level(&mut self) {
        if !self.open_next() {
            self.notices.say("This is the last level.");
        }
    }

    fn open_next(&mut self) -> bool {
        let spots = self.first_valid(self.shelves.after(self.play.spot));
        self.open_any(spots) || self.extend_series()
    }

    /// The first unsolved level after `here` in its course, going round at the end.
    pub fn unsolved_after(&mut self, here: Spot) -> Option<Spot> {
        let course = self.shelves.course(here.shelf);
        let later = self.shelves.after(here);
        let unsolved =
            |&spot: &Spot| self.shelves.id(spot).is_some_and(|id| !self.store.is_solved(id));
        later.chain(course.take_while(|&spot| spot != here)).find(unsolved)
    }

    pub fn next_unsolved(&mut self) {
        let unsolved = self.unsolved_after(self.play.spot);
        if !unsolved.is_some_and(|spot| self.open(spot)) && !self.extend_series() {
            self.notices.say("No other level here is unsolved.");
        }
    }

    /// After a win: opens the next level, or one left unsolved. Says whether there was one.
    pub fn go_on(&mut self) -> bool {
        let old = self.play.spot.shelf;
        if !self.open_next() {
            return self.unsolved_after(self.play.spot).is_some_and(|spot| self.open(spot));
        }
        let new = self.play.spot.shelf;
        if new != old && self.notices.remark().is_none() {
            let [old, new] = [old, new].map(|shelf| &self.shelves[shelf].pack.title);
            self.notices.say(format!("That was the last level of {old}. This is {new}."));
        }
        true
    }

    /// Whether a level will open as soon as it is made.
    pub fn awaits_level(&self) -> bool {
        self.orders.awaited.is_some()
    }

    pub fn stop_awaiting(&mut self) {
        self.orders.awaited = None;
    }

    fn next_order(&self) -> Option<Order> {
        let Spot { shelf, level } = self.play.spot;
        self.shelves[shelf].order_after(level, self.clock.today)
    }

    fn extend_series(&mut self) -> bool {
        self.next_order().map(|order| self.open_new(order)).is_some()
    }

    /// Opens a new level of a series: at once if it is ready, and else when it is delivered.
    pub fn open_new(&mut self, order: Order) {
        match self.orders.ready.iter().position(|(made, _)| *made == order) {
            Some(index) => {
                let (_, level) = self.orders.ready.swap_remove(index);
                self.shelve(order, level);
            }
            None => {
                self.orders.awaited = Some(order);
                self.place_order(order);
            }
        }
    }

    /// Has `order` made in the background, unless it is made or under way.
    fn place_order(&mut self, order: Order) {
        let orders = &mut self.orders;
        if !orders.placed.contains(&order) && orders.ready.iter().all(|(made, _)| *made != order) {
            orders.placed.push(order);
            self.requests.push(Request::Generate(order));
        }
    }

    pub(super) fn deliver(&mut self, order: Order, level: GeneratedLevel) {
        self.orders.placed.retain(|&placed| placed != order);
        self.orders.ready.push((order, level));
        if self.orders.awaited == Some(order) {
            self.open_new(order);
        }
    }

    /// Keeps the board, since another release may generate another from the same seed, and opens it.
    fn shelve(&mut self, order: Order, level: GeneratedLevel) {
        let GeneratedLevel { position: start, par } = level;
        let (series, id) = (order.series(), LevelId::of(&start));
        let Some(shelf) = self.shelves.all().iter().position(|shelf| shelf.series == Some(series))
        else {
            return;
        };
        self.store.save_par(&start, par);
        self.store.keep(&series.name(), Kept { title: order.title(&self.shelves[shelf]), start });
        self.shelves[shelf] = series.shelf(&self.store);
        let spot = self.shelves.course(shelf).rfind(|&spot| self.shelves.id(spot) == Some(id));
        if let Some(spot) = spot {
            self.open(spot);
        }
    }
}
