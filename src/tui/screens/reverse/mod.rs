//! The level in reverse: the boxes start on the goals, and are pulled to where they began.

mod keys;
mod update;
mod view;

use ratatui::layout::Position as Cell;

use super::play::sending;
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::session::Session;
use crate::tui::board::{Stage, Viewport};
use crate::tui::context::Context;
use crate::tui::keys::Action::InReverse;
use crate::tui::keys::ReverseAction::*;
use crate::tui::keys::{Action, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Screen};
use crate::tui::widgets::caption::{Caption, meeting, notice, plain};
use crate::tui::widgets::footer::{HELP, Offer, QUIT};
use crate::tui::widgets::page::Page;
use keys::KEYS;
use view::Layout;

pub const ENTRY: Entry = Entry { keys: KEYS, open };

fn open(action: Action, beneath: Scope, cx: &mut Context) -> Option<Box<dyn Screen>> {
    let Session { play, notices, .. } = &mut cx.session;
    match (beneath, action) {
        (Scope::Play, Action::Reverse) if play.pull(|_| true) => {
            play.cancel();
            return Some(Box::new(ReverseScreen { stage: Stage::pulling() }));
        }
        (Scope::Play, Action::Reverse) => {
            notices.say("No box can be pulled off its goal, so there is no reverse game.");
        }
        // The two games may also meet by a push.
        (Scope::Play, Action::Confirm) => _ = play.take_meeting(),
        _ => {}
    }
    None
}

struct ReverseScreen {
    stage: Stage,
}

impl Screen for ReverseScreen {
    fn scope(&self) -> Scope {
        Scope::Reverse
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        update::act(&mut self.stage, cx.on_board(action), cx)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        let square = Layout::of(self.stage.camera, cx).board.square_at(cell);
        self.stage.show(None, cx.session.clock.now);
        update::point(&mut self.stage, gesture, square, &mut cx.session)
    }

    fn settle(&mut self, cx: &mut Context) {
        self.stage.advance(cx.session.clock.now);
        if let Some(reverse) = cx.session.play.game().reverse() {
            self.stage.let_go_unless_in(reverse.position());
            let followed = self.stage.cursor.unwrap_or(reverse.position().player());
            self.stage.camera = Layout::of(self.stage.camera, cx).board.following(followed);
        }
    }

    fn stage(&self) -> Option<&Stage> {
        Some(&self.stage)
    }

    fn board(&self, cx: &Context) -> Option<Viewport> {
        Some(Layout::of(self.stage.camera, cx).board)
    }

    fn title(&self, _: &Context) -> &'static str {
        "Reverse"
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        view::draw(&self.stage, cx, page);
    }

    fn caption(&self, cx: &Context) -> Option<Caption> {
        notice(&cx.session)
            .or_else(|| plain(sending::advice(&self.stage, cx)?))
            .or_else(|| meeting(&cx.session, &cx.keymap))
            .or_else(|| view::advice(cx))
    }

    fn borrowed_keys(&self, _: &Context) -> Vec<Offer> {
        use Action::*;
        vec![
            (&[Move(Left), Move(Down), Move(Up), Move(Right)], "step, and pull"),
            (&[Run(Left), Run(Down), Run(Up), Run(Right)], "step, and let go"),
            (&[SendBox], "send a box, by pulls"),
            (&[Undo, Redo], "undo, redo"),
            (&[PushBack, PushOn], "one pull back, on"),
            (&[Restart], "restart"),
            (&[Bookmark, Lines], "bookmark, list lines"),
            (&[Copy], "copy level and pulls"),
            (&[Action::Reverse], "play forward"),
        ]
    }

    fn footer(&self, cx: &Context) -> Vec<Offer> {
        use Action::{Confirm, Restart, Run, Undo};
        if let Some(offers) = sending::offers(&self.stage) {
            return offers;
        }
        let play = &cx.session.play;
        let unmoved = play.game().reverse().filter(|reverse| reverse.moves().is_empty());
        let first: Option<Offer> = match unmoved {
            _ if play.meeting.is_some() => Some((&[Confirm], "solve it")),
            Some(it) => it.clone().jump_on().then_some((&[InReverse(Jump)], "start elsewhere")),
            None => Some((&[Restart], "restart")),
        };
        let forward: Offer = (&[Action::Reverse], "forward");
        let others = [forward, (&[Run(Right)], "let go"), (&[Undo], "undo"), HELP, QUIT];
        first.into_iter().chain(others).collect()
    }
}
