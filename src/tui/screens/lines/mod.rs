//! The bookmarks and the lines that the player has left, each with its picture and verdict.

mod keys;
mod state;
mod update;
mod view;

use ratatui::layout::Position as Cell;

use crate::game::Game;
use crate::picture::Ink;
use crate::session::Side;
use crate::tui::context::Context;
use crate::tui::keys::Action::InLines;
use crate::tui::keys::LinesAction::*;
use crate::tui::keys::{Action, Key, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Screen};
use crate::tui::widgets::caption::{Caption, labelled, notice};
use crate::tui::widgets::footer::{CLOSE, HELP, Offer};
use crate::tui::widgets::page::Page;
use keys::KEYS;
use state::{LinesScreen, Mode};

pub const ENTRY: Entry = Entry { keys: KEYS, open };

fn open(action: Action, beneath: Scope, cx: &mut Context) -> Option<Box<dyn Screen>> {
    let side = match beneath {
        Scope::Play => Side::Forward,
        Scope::Reverse => Side::Reverse,
        _ => return None,
    };
    match action {
        Action::Bookmark => update::bookmark(side, cx),
        Action::Lines => return Some(Box::new(LinesScreen::open(side, &mut cx.session))),
        _ => {}
    }
    None
}

impl Screen for LinesScreen {
    fn scope(&self) -> Scope {
        Scope::Lines
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        update::act(self, action, cx)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        if !matches!(self.mode, Mode::Choosing) {
            return (gesture != Gesture::Release).then_some(Action::Cancel);
        }
        self.list.point(gesture, cell, self.rows.len(), view::Layout::of(cx).list)
    }

    fn type_key(&mut self, key: Key, _: &mut Context) -> bool {
        self.name_field().is_some_and(|name| name.type_key(key))
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Next {
        let Some(name) = self.name_field() else { return Next::Close };
        name.paste(text);
        Next::Stay
    }

    fn settle(&mut self, cx: &mut Context) {
        self.list.settle(self.rows.len(), view::Layout::of(cx).list.height);
        self.catch_up(view::Layout::of(cx).list.height, &mut cx.session);
    }

    fn trial(&self) -> Option<&Game> {
        self.judged_game()
    }

    fn needs_frame(&self) -> bool {
        self.is_behind
    }

    fn title(&self, _: &Context) -> &'static str {
        if self.side == Side::Forward { "Lines" } else { "Reverse Lines" }
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        view::draw(self, cx, page);
    }

    fn caption(&self, cx: &Context) -> Option<Caption> {
        match (&self.mode, self.chosen()) {
            (Mode::Naming(name), _) => labelled("Name", Ink::Mark, name.shown()),
            (Mode::Deleting, Some(index)) => {
                let label = self.label(index, &cx.session);
                labelled("Delete?", Ink::Danger, format!("\"{label}\" will be lost."))
            }
            _ => notice(&cx.session),
        }
    }

    fn footer(&self, _: &Context) -> Vec<Offer> {
        use Action::{Cancel, Confirm};
        match self.mode {
            Mode::Naming(_) => vec![(&[Confirm], "name it"), (&[Cancel], "cancel")],
            Mode::Deleting => vec![(&[Confirm], "delete it"), (&[Cancel], "keep it")],
            Mode::Choosing if self.rows.is_empty() => vec![HELP, CLOSE],
            Mode::Choosing => {
                vec![
                    (&[Confirm], "go there"),
                    (&[InLines(Name)], "name"),
                    (&[InLines(Delete)], "delete"),
                    HELP,
                    CLOSE,
                ]
            }
        }
    }
}
