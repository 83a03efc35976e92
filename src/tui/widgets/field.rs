//! A line of text that the player types.

use crossterm::event::Event;
use ratatui::text::Span;
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

use super::page::Page;
use crate::formats::printable;
use crate::picture::Ink;
use crate::tui::keys::Key;

#[derive(Clone, Debug)]
pub struct TextField {
    input: Input,
    /// The most signs that it takes.
    limit: usize,
}

impl TextField {
    pub fn new(text: &str, limit: usize) -> Self {
        Self { input: Input::new(text.to_owned()), limit }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Edits as a shell does, and says whether `key` is one that edits.
    pub fn type_key(&mut self, key: Key) -> bool {
        to_input_request(&Event::Key(key.into())).map(|request| self.handle(request)).is_some()
    }

    pub fn paste(&mut self, text: &str) {
        for sign in printable(text.trim()).chars().take(self.limit) {
            self.handle(InputRequest::InsertChar(sign));
        }
    }

    fn handle(&mut self, request: InputRequest) {
        let before = self.input.clone();
        self.input.handle(request);
        let is_too_long =
            self.text().chars().count() > self.limit.max(before.value().chars().count());
        if is_too_long || matches!(request, InputRequest::InsertChar(sign) if sign.is_control()) {
            self.input = before;
        }
    }

    /// The text with `_` at the cursor.
    pub fn shown(&self) -> String {
        let (before, after) = self.halves();
        format!("{before}_{after}")
    }

    pub fn spans(&self, page: &Page) -> [Span<'_>; 3] {
        let (before, after) = self.halves();
        [page.text(before, Ink::Text), page.text("_", Ink::Gold), page.text(after, Ink::Text)]
    }

    /// The text before the cursor, and the rest.
    pub fn halves(&self) -> (&str, &str) {
        let cursor = self.text().char_indices().nth(self.input.cursor());
        self.text().split_at(cursor.map_or(self.text().len(), |(at, _)| at))
    }
}

#[test]
fn a_field_is_edited_at_its_cursor_and_keeps_to_its_limit() {
    let mut field = TextField::new("倉 番", 6);
    for key in ["left", "backspace", "a", "home", "b"] {
        assert!(field.type_key(key.parse().unwrap()));
    }
    assert_eq!(field.shown(), "b_倉a番");
    field.paste(" 1234 ");
    assert_eq!(field.text(), "b12倉a番");
    assert!(!field.type_key("enter".parse().unwrap()));
}
