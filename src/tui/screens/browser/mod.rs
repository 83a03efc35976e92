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

use crate::picture::Ink;
use crate::rules::Direction::{Left, Right};
use crate::tui::context::Context;
use crate::tui::keys::Action::InBrowser;
use crate::tui::keys::BrowserAction::*;
use crate::tui::keys::{Action, Key, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Screen};
use crate::tui::widgets::caption::{Caption, labelled, notice};
use crate::tui::widgets::footer::{CLOSE, HELP, Offer};
use crate::tui::widgets::list::List;
use crate::tui::widgets::page::{Page, fit};
use keys::KEYS;
use layout::Layout;
pub use preview::draw_level;
use state::{Browser, Pane};

pub const ENTRY: Entry = Entry { keys: KEYS, open };

fn open(action: Action, beneath: Scope, cx: &mut Context) -> Option<Box<dyn Screen>> {
    if beneath != Scope::Play || !matches!(action, Action::Browse | Action::Search) {
        return None;
    }
    cx.session.play.rest();
    cx.session.store().refresh();
    let mut browser = Browser::default();
    let today = cx.session.clock.today;
    browser.streak = cx.session.store().streak(today);
    browser.point_at(cx.session.play.address);
    if action == Action::Search {
        browser.begin_search();
    }
    Some(Box::new(browser))
}

impl Screen for Browser {
    fn scope(&self) -> Scope {
        Scope::Browser
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        update::act(self, action, cx)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        update::point(self, gesture, cell, cx)
    }

    fn type_key(&mut self, key: Key, cx: &mut Context) -> bool {
        // Ctrl-F filters the search, and so cannot move the cursor.
        let is_filter = cx.keymap.action(key, Scope::Browser) == Some(InBrowser(Filter));
        let is_for_list = List::has_use_for(key) || is_filter && key.sign().is_none();
        !is_for_list && self.search_field().is_some_and(|field| field.type_key(key))
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Next {
        update::paste(self, text, &mut cx.session);
        Next::Stay
    }

    fn settle(&mut self, cx: &mut Context) {
        update::settle(self, cx);
    }

    fn needs_frame(&self) -> bool {
        self.is_counting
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
        let packs = &cx.session.packs;
        if let Some(address) = self.clearing {
            let title = fit(&packs.level(address).title, 24);
            let warning = format!("Your moves and solutions for \"{title}\" will be lost.");
            return labelled("Clear?", Ink::Danger, warning);
        }
        notice(&cx.session).or_else(|| {
            let notes = &packs[self.packs.cursor].pack.notes;
            let about = notes.lines().next().filter(|_| self.search.is_none())?;
            labelled("", Ink::Muted, fit(about, usize::from(cx.size.width).saturating_sub(4)))
        })
    }

    fn footer(&self, _: &Context) -> Vec<Offer> {
        use Action::{Cancel, Confirm, Move, Search};
        const PLAY: Offer = (&[Confirm], "play");
        const PACKS: Offer = (&[Move(Left)], "packs");
        const SEARCH: Offer = (&[Search], "search");
        const FILTERS: Offer = (&[InBrowser(Filter)], "filter");
        match self.focus {
            _ if self.clearing.is_some() => vec![(&[Confirm], "clear it"), (&[Cancel], "keep it")],
            _ if self.search.is_some() => vec![PLAY, (&[Cancel], "end the search")],
            Pane::Packs => vec![(&[Move(Right)], "levels"), SEARCH, HELP, CLOSE],
            Pane::Levels => vec![PLAY, PACKS, SEARCH, FILTERS, HELP, CLOSE],
        }
    }

    fn borrowed_keys(&self, cx: &Context) -> Vec<Offer> {
        [self.footer(cx), vec![(&[Action::NextUnsolved], "next unsolved")]].concat()
    }
}
