//! The level browser: the packs, their levels, a preview and a search.

mod arrangement;
mod facts;
mod keys;
mod layout;
mod lists;
mod preview;
mod search;
mod state;
mod update;

use ratatui::layout::Position as Cell;

use super::play;
use crate::picture::Ink;
use crate::rules::Direction::{Left, Right};
use crate::tui::context::Context;
use crate::tui::keys::{Action, Key, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Screen};
use crate::tui::widgets::caption::{Caption, labelled, notice};
use crate::tui::widgets::footer::{CLOSE, HELP, Offer};
use crate::tui::widgets::page::{Page, fit};
use keys::{CLEAR, FILTER, KEYS, SCOPE, SORT};
use layout::Layout;
use state::{Browser, Pane, Row};

pub const ENTRY: Entry = Entry { keys: KEYS, open };

fn open(action: Action, beneath: Scope, cx: &mut Context) -> Option<Box<dyn Screen>> {
    if beneath != play::SCOPE || !matches!(action, Action::Browse | Action::Search) {
        return None;
    }
    cx.session.rest();
    cx.session.refresh_progress();
    let mut browser = Browser::default();
    browser.point_at(cx.session.play.spot);
    if action == Action::Search {
        browser.begin_search();
    }
    Some(Box::new(browser))
}

impl Screen for Browser {
    fn scope(&self) -> Scope {
        SCOPE
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        update::act(self, action, cx)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        update::point(self, gesture, cell, cx)
    }

    fn type_key(&mut self, key: Key, _: &mut Context) -> bool {
        key.edit().is_some_and(|edit| self.edit_search(edit))
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Next {
        update::paste(self, text, &mut cx.session);
        Next::Stay
    }

    fn settle(&mut self, cx: &mut Context) {
        update::settle(self, cx);
    }

    fn title(&self, _: &Context) -> &'static str {
        "Levels"
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        let layout = Layout::of(self, cx);
        lists::draw(cx, self, &layout, page);
        preview::draw(cx, self, layout.preview, page);
    }

    fn caption(&self, cx: &Context) -> Option<Caption> {
        let shelves = &cx.session.shelves;
        if let Some(spot) = self.clearing {
            let title = fit(&shelves.level(spot).title, 24);
            let warning = format!("Your moves and solutions for \"{title}\" will be lost.");
            return labelled("Clear?", Ink::Danger, warning);
        }
        notice(&cx.session).or_else(|| {
            let notes = &shelves[self.packs.cursor].pack.notes;
            let about = notes.lines().next().filter(|_| self.search.is_none())?;
            labelled("", Ink::Muted, fit(about, usize::from(cx.size.width).saturating_sub(4)))
        })
    }

    fn footer(&self, cx: &Context) -> Vec<Offer> {
        use Action::{Cancel, Confirm, Move, NextUnsolved, Search};
        const PLAY: Offer = (&[Confirm], "play");
        const PACKS: Offer = (&[Move(Left)], "packs");
        const SEARCH: Offer = (&[Search], "search");
        const FILTERS: Offer = (&[FILTER], "filter");
        match self.chosen_row(&cx.session) {
            _ if self.clearing.is_some() => vec![(&[Confirm], "clear it"), (&[Cancel], "keep it")],
            _ if self.search.is_some() => vec![PLAY, (&[Cancel], "end the search")],
            _ if self.focus == Pane::Packs => vec![(&[Move(Right)], "levels"), SEARCH, HELP, CLOSE],
            Some(Row::Level(_)) => {
                vec![
                    PLAY,
                    PACKS,
                    SEARCH,
                    FILTERS,
                    (&[SORT], "sort"),
                    (&[CLEAR], "clear progress"),
                    (&[NextUnsolved], "next unsolved"),
                    HELP,
                    CLOSE,
                ]
            }
            _ => vec![PLAY, PACKS, FILTERS, HELP, CLOSE],
        }
    }
}
