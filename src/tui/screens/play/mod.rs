//! The play screen: the attempt at the open level, with the coach at its side.

mod caption;
mod coaching;
mod footer;
mod keys;
mod layout;
mod panel;
mod sending;
mod tips;
mod update;
mod view;
mod win;

use ratatui::layout::Position as Cell;

use crate::tui::board::{Stage, Viewport};
use crate::tui::context::Context;
use crate::tui::keys::{Action, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Screen};
use crate::tui::widgets::bearings;
use crate::tui::widgets::caption::{Caption, notice, stacked};
use crate::tui::widgets::footer::Offer;
use crate::tui::widgets::page::Page;
use layout::Layout;
use tips::Tips;

pub const SCOPE: Scope = Scope("play");
/// No action opens it, as it is always there.
pub const ENTRY: Entry = Entry { keys: keys::KEYS, open: |_, _, _| None };

#[derive(Default)]
pub struct PlayScreen {
    stage: Stage,
    tips: Tips,
}

impl Screen for PlayScreen {
    fn scope(&self) -> Scope {
        SCOPE
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        self.tips.note(action, cx.session.clock.now);
        update::act(&mut self.stage, cx.on_board(action), cx)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        update::point(&mut self.stage, gesture, cell, cx)
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Next {
        cx.session.paste(text);
        if let Some(remark) = cx.session.notices.remark().map(|it| bearings::turned(it, cx.view)) {
            cx.session.notices.say(remark);
        }
        if cx.session.notices.has_offer() {
            let key = cx.keymap.label(Action::Confirm);
            let offer = format!("These moves fit only the start. {key} plays them from there.");
            cx.session.notices.say(offer);
        }
        Next::Stay
    }

    fn settle(&mut self, cx: &mut Context) {
        update::settle(&mut self.stage, cx);
        self.tips.settle(&self.stage, cx);
    }

    fn outlasts_level(&self) -> bool {
        true
    }

    fn stage(&self) -> Option<&Stage> {
        Some(&self.stage)
    }

    fn board(&self, cx: &Context) -> Option<Viewport> {
        Some(Layout::of(&self.stage, cx).board)
    }

    fn title(&self, cx: &Context) -> &'static str {
        coaching::status(&cx.session)
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        view::draw(&self.stage, cx, page);
    }

    fn caption(&self, cx: &Context) -> Option<Caption> {
        let aside = notice(&cx.session).or_else(|| self.tips.caption());
        stacked(aside, caption::choose(&self.stage, cx)).or_else(|| caption::idle(cx))
    }

    fn footer(&self, cx: &Context) -> Vec<Offer> {
        sending::offers(&self.stage).unwrap_or_else(|| footer::offers(&cx.session))
    }
}
