//! The editor: a level drawn sign by sign, with its par beside it.

mod caption;
mod collection;
mod keys;
mod prompt;
mod state;
mod update;
mod view;

use ratatui::layout::{Position as Cell, Rect};

use crate::draft::Sign;
use crate::rules::Direction::{Down, Left, Right, Up};
use crate::tui::board::Viewport;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Key, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Entry, Next, Note, Screen};
use crate::tui::widgets::caption::Caption;
use crate::tui::widgets::footer::Offer;
use crate::tui::widgets::page::Page;
use state::{EditorScreen, Layout, Leave, Prompt};

pub const ENTRY: Entry = Entry { keys: keys::KEYS, open };

/// Besides its own key, the ways out of a draft that is being played lead here, and so does
/// quitting with unsaved work.
fn open(action: Action, beneath: Scope, cx: &mut Context) -> Option<Box<dyn Screen>> {
    use Action::{Browse, Cancel, Confirm, Quit, Search};
    let session = &mut cx.session;
    let is_unsaved = session.editing.editor.as_ref().is_some_and(|editor| editor.is_unsaved);
    match action {
        Quit if is_unsaved => {}
        _ if beneath != Scope::Play => return None,
        Action::Edit => {}
        Cancel | Confirm | Browse | Search if session.play.is_draft => {}
        _ => return None,
    }
    session.edit_open_level();
    cx.zoom = None;
    let mut state = EditorScreen::new(session.editing.editor.as_ref()?.draft.reach());
    state.prompt = (action == Quit).then_some(Prompt::Unsaved(Leave::Quit));
    Some(Box::new(state))
}

impl Screen for EditorScreen {
    fn scope(&self) -> Scope {
        if self.list.is_some() { Scope::Collection } else { Scope::Editor }
    }

    /// While a question is open, actions come only from the footer's buttons.
    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        match (self.prompt.take(), action) {
            (None, _) => return update::act(self, action, cx),
            (Some(Prompt::Unsaved(to)), Action::Confirm) => prompt::save_and_leave(self, to, cx),
            (Some(prompt), Action::Confirm) => self.prompt = prompt::answer(prompt, cx),
            (Some(_), Action::Cancel) => self.leaving = None,
            (prompt, _) => {
                self.prompt = prompt;
                return Next::Pass(action);
            }
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        match &mut self.list {
            Some(_) if self.prompt.is_some() => None,
            Some(list) => collection::point(list, gesture, cell, cx),
            None => update::point(self, gesture, cell, cx),
        }
    }

    fn drag(&mut self, cell: Cell, cx: &mut Context) {
        update::drag(self, cell, cx);
    }

    fn type_key(&mut self, key: Key, cx: &mut Context) -> bool {
        self.drag = None;
        if self.prompt.is_some() {
            return prompt::type_key(self, key, cx);
        }
        let sign = key.sign().and_then(Sign::from_letter);
        let Some(sign) = sign.filter(|_| self.list.is_none()) else { return false };
        cx.session.notices.move_on(cx.session.clock.now);
        update::draw(self, sign, cx);
        true
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Next {
        match &mut self.prompt {
            Some(prompt) => prompt.field().into_iter().for_each(|field| field.paste(text)),
            None => {
                // A paste into the list goes to the level under its cursor.
                collection::act(self, Action::Confirm, cx);
                if self.list.is_none() {
                    update::paste(text, cx);
                }
            }
        }
        Next::Stay
    }

    fn settle(&mut self, cx: &mut Context) {
        update::settle(self, cx);
    }

    fn board(&self, cx: &Context) -> Option<Viewport> {
        self.list.is_none().then(|| Layout::of(self, cx).board)
    }

    fn title(&self, cx: &Context) -> &'static str {
        let is_unsaved = cx.session.editing.editor.as_ref().is_some_and(|editor| editor.is_unsaved);
        match (self.list.is_some(), is_unsaved) {
            (false, false) => "Editor",
            (false, true) => "Editor: unsaved",
            (true, false) => "Collection",
            (true, true) => "Collection (unsaved)",
        }
    }

    fn draw_header(&self, title: &str, cx: &Context, area: Rect, page: &mut Page) {
        if let Some(editor) = &cx.session.editing.editor {
            let index = self.list.map_or(editor.index(), |list| list.cursor);
            view::header(editor, index, title, cx, area, page);
        }
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        match (&cx.session.editing.editor, &self.list) {
            (Some(editor), Some(list)) => collection::draw(list, editor, cx, page),
            (Some(editor), None) => view::draw(self, editor, cx, page),
            (None, _) => {}
        }
    }

    fn caption(&self, cx: &Context) -> Option<Caption> {
        caption::choose(self, cx.session.editing.editor.as_ref()?, cx)
    }

    fn footer(&self, cx: &Context) -> Vec<Offer> {
        let editor = cx.session.editing.editor.as_ref();
        editor.map(|editor| caption::footer(self, editor, cx)).unwrap_or_default()
    }

    fn notes(&self) -> &'static [Note] {
        if self.list.is_some() {
            return &[];
        }
        &[(
            "Draw",
            "Type a sign: # wall, $ box, . goal, @ player, * box on a goal, + player on a goal, Space floor. The mouse draws the last one.",
        )]
    }

    fn borrowed_keys(&self, _: &Context) -> Vec<Offer> {
        use Action::{Confirm, Copy, Move, NextLevel, PreviousLevel, Redo, Run, Undo};
        if self.list.is_some() {
            return vec![
                (&[Run(Up), Run(Down)], "move the level"),
                (&[Undo, Redo], "undo, redo"),
                (&[Confirm], "edit the level"),
            ];
        }
        vec![
            (&[Move(Left), Move(Down), Move(Up), Move(Right)], "move the cursor"),
            (&[Run(Left), Run(Down), Run(Up), Run(Right)], "draw; move selection"),
            (&[Undo, Redo], "undo, redo"),
            (&[Copy], "copy"),
            (&[Confirm], "play the level"),
            (&[PreviousLevel, NextLevel], "previous, next level"),
        ]
    }
}
