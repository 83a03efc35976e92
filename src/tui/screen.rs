//! What a screen is. Those that there are stand in `screens`.

use ratatui::layout::{Position as Cell, Rect};

use super::board::{Stage, Viewport};
use super::context::Context;
use super::keys::{Action, Group, Key, Scope};
use super::mouse::Gesture;
use super::widgets::caption::{self, Caption};
use super::widgets::footer::Offer;
use super::widgets::header;
use super::widgets::page::Page;
use crate::game::Game;

/// A label, and a paragraph.
pub type Note = (&'static str, &'static str);

/// How a screen joins the game.
pub struct Entry {
    pub keys: &'static [Group],
    /// Hears each action that the screen of this scope has passed on, and may open over it.
    pub open: fn(Action, Scope, &mut Context) -> Option<Box<dyn Screen>>,
}

/// A screen's answer to input.
pub enum Next {
    Stay,
    Close,
    /// Closes, and leaves an action to the screen beneath.
    CloseAndDo(Action),
    /// Opens a screen that needs to be told something over this one.
    Open(Box<dyn Screen>),
    /// Leaves an action to the app: one of the global keys, or one that opens another screen.
    Pass(Action),
}

/// The screen on top of the stack gets the input and is drawn. What takes `&self` only reads.
pub trait Screen {
    fn scope(&self) -> Scope;

    fn act(&mut self, action: Action, cx: &mut Context) -> Next;

    /// May answer with an action, which is then done as if its key were pressed.
    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action>;

    /// The mouse has moved to `cell` with its left button down.
    fn drag(&mut self, _cell: Cell, _cx: &mut Context) {}

    /// Sees a key before it becomes an action, and says whether it took it as text.
    fn type_key(&mut self, _key: Key, _cx: &mut Context) -> bool {
        false
    }

    /// A screen that closes leaves the text to the one beneath.
    fn paste(&mut self, text: &str, cx: &mut Context) -> Next {
        cx.session.paste_levels(text);
        Next::Stay
    }

    /// Catches up with the session after every message, even while covered: it scrolls, and fetches
    /// what its view will need.
    fn settle(&mut self, _cx: &mut Context) {}

    /// Whether it stays open when another level opens.
    fn outlasts_level(&self) -> bool {
        false
    }

    /// A game of its own, which the coach is to follow in the place of the attempt.
    fn trial(&self) -> Option<&Game> {
        None
    }

    /// Its game on show, which gets frames while it moves.
    fn stage(&self) -> Option<&Stage> {
        None
    }

    /// Whether it has more to show even if no message comes.
    fn needs_frame(&self) -> bool {
        self.stage().is_some_and(Stage::is_moving)
    }

    /// Where its board is, for the zoom keys.
    fn board(&self, _cx: &Context) -> Option<Viewport> {
        None
    }

    /// The word at the right of the header.
    fn title(&self, cx: &Context) -> &'static str;

    /// The header names what this screen is about, and ends in `title`.
    fn draw_header(&self, title: &str, cx: &Context, area: Rect, page: &mut Page) {
        header::of_level(&cx.session.play, title, area, page);
    }

    /// Whether it is about the screen beneath, and so keeps that one's header.
    fn is_aside(&self) -> bool {
        false
    }

    /// Draws all between the header and the caption.
    fn draw(&self, cx: &Context, page: &mut Page);

    fn caption(&self, cx: &Context) -> Option<Caption> {
        caption::notice(&cx.session)
    }

    /// The lines to keep for a caption that stays, so that the board does not move when it goes.
    fn caption_lines(&self, _cx: &Context) -> u16 {
        1
    }

    /// The most needed first, but help and the way out last.
    fn footer(&self, cx: &Context) -> Vec<Offer>;

    /// For the help: what the keys of play mean here. It adds this screen's own, and the global ones.
    fn borrowed_keys(&self, cx: &Context) -> Vec<Offer> {
        self.footer(cx)
    }

    /// For the help: the words on this screen that need explaining.
    fn notes(&self) -> &'static [Note] {
        &[]
    }
}
