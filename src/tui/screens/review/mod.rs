//! The review: going through the pushes of the attempt, and trying for better ones.

mod caption;
mod footer;
mod layout;
mod state;
mod update;
mod view;

use ratatui::layout::Position as Cell;

use crate::game::Game;
use crate::tui::board::{Stage, Viewport};
use crate::tui::context::Context;
use crate::tui::keys::{Action, Group, Scope, Topic, row};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Screen};
use crate::tui::widgets::caption::{Caption, notice, stacked};
use crate::tui::widgets::footer::Offer;
use crate::tui::widgets::page::Page;
use layout::Layout;
use state::ReviewScreen;

pub const ENTRY: Entry = Entry { keys: KEYS, open };

#[rustfmt::skip]
const KEYS: &[Group] = &[
    Group { topic: Topic::Coach, only_on: &[], rows: &[
        row(Action::Review, "review", "v", "review"),
    ] },
];

fn open(action: Action, beneath: Scope, cx: &mut Context) -> Option<Box<dyn Screen>> {
    let session = &mut cx.session;
    if (action, beneath) != (Action::Review, Scope::Play) {
        return None;
    }
    let game = session.play.game();
    if game.push_list().is_empty() && game.taken_back().next().is_none() {
        session.notices.say("There is nothing to review before the first push.");
        return None;
    }
    let review = ReviewScreen::new(session.play.game(), &session.play.coach);
    session.play.rest();
    session.play.aid = None;
    session.play.wake_coach();
    Some(Box::new(review))
}

impl Screen for ReviewScreen {
    fn scope(&self) -> Scope {
        Scope::Review
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        let action = if self.mode == state::Mode::Trying { cx.on_board(action) } else { action };
        update::act(self, action, &mut cx.session)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        update::point(self, gesture, cell, cx)
    }

    fn settle(&mut self, cx: &mut Context) {
        update::settle(self, cx);
    }

    fn trial(&self) -> Option<&Game> {
        let tried = self.has_tried().then(|| self.copy.game());
        tried.or(self.undone.as_ref().map(|_| &self.line))
    }

    fn stage(&self) -> Option<&Stage> {
        Some(&self.stage)
    }

    fn board(&self, cx: &Context) -> Option<Viewport> {
        Some(Layout::of(&self.stage, cx).board)
    }

    fn title(&self, _: &Context) -> &'static str {
        "Review"
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        view::draw(self, cx, page);
    }

    fn caption(&self, cx: &Context) -> Option<Caption> {
        stacked(notice(&cx.session), caption::choose(self, cx))
    }

    fn footer(&self, cx: &Context) -> Vec<Offer> {
        footer::offers(self, &cx.session.play.coach)
    }

    fn borrowed_keys(&self, _: &Context) -> Vec<Offer> {
        footer::BORROWED.to_vec()
    }
}
