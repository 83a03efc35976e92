//! The play screen: the attempt at the open level, with the coach at its side.

mod caption;
mod coaching;
mod footer;
mod keys;
mod layout;
mod panel;
pub(super) mod sending;
mod tips;
mod update;
mod view;
mod win;

use ratatui::layout::Position as Cell;

use crate::rules::ReplayError;
use crate::tui::board::{Stage, Viewport};
use crate::tui::context::Context;
use crate::tui::keys::{Action, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Screen};

use crate::tui::widgets::caption::{Caption, notice, stacked};
use crate::tui::widgets::footer::Offer;
use crate::tui::widgets::page::Page;
use layout::Layout;
use tips::Tips;

/// No action opens it, as it is always there.
pub const ENTRY: Entry = Entry { keys: keys::KEYS, open: |_, _, _| None };

#[derive(Default)]
pub struct PlayScreen {
    stage: Stage,
    tips: Tips,
}

impl Screen for PlayScreen {
    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        self.tips.note(action, cx.session.clock.now);
        update::act(&mut self.stage, cx.on_board(action), cx)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        update::point(&mut self.stage, gesture, cell, cx)
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Next {
        if let Some(mut error) = cx.session.paste(text) {
            if let ReplayError::Illegal { direction, .. } = &mut error {
                *direction = cx.view.turn(*direction);
            }
            cx.session.notices.say(format!("Nothing was played, as {error}."));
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
        coaching::status(&cx.session.play, cx.session.settings.coach)
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        view::draw(&self.stage, cx, page);
    }

    fn caption(&self, cx: &Context) -> Option<Caption> {
        let aside = notice(&cx.session).or_else(|| self.tips.caption());
        stacked(aside, caption::choose(&self.stage, cx)).or_else(|| caption::idle(&self.stage, cx))
    }

    fn caption_lines(&self, cx: &Context) -> u16 {
        caption::introduction(cx).map_or(1, |it| it.height(cx.regions().caption.width))
    }

    fn footer(&self, cx: &Context) -> Vec<Offer> {
        sending::offers(&self.stage).unwrap_or_else(|| footer::offers(&cx.session.play))
    }
}
