//! Commands, over any screen: an action by its name, with its key for the next time.

mod catalogue;

use nucleo_matcher::Matcher;
use ratatui::layout::{Constraint, Position as Cell, Rect};

use crate::picture::Ink;
use crate::rules::Direction::{Down, Up};
use crate::tui::context::Context;
use crate::tui::keys::{Action, Key, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Next, Screen};
use crate::tui::widgets::field::TextField;
use crate::tui::widgets::footer::{CLOSE, Offer};
use crate::tui::widgets::list::{List, write_row};
use crate::tui::widgets::page::{Page, pad};
use crate::tui::widgets::regions::split_top;
use catalogue::Command;

const WIDTH: u16 = 64;
const NAME_WIDTH: usize = 18;
const KEYS_WIDTH: usize = 17;
/// Longer than any name with its help.
const LONGEST_TEXT: usize = 48;

struct Commands {
    all: Vec<Command>,
    field: TextField,
    /// Indices into `all`.
    found: Vec<usize>,
    list: List,
    matcher: Matcher,
}

pub fn over(screen: &dyn Screen, cx: &Context) -> Box<dyn Screen> {
    let all = catalogue::of(screen, cx);
    let (found, matcher) = ((0..all.len()).collect(), Matcher::default());
    let field = TextField::new("", LONGEST_TEXT);
    Box::new(Commands { all, field, found, list: List::at(0), matcher })
}

/// The field, and the list under it.
fn layout(cx: &Context) -> (Rect, Rect) {
    split_top(cx.regions().body.centered_horizontally(Constraint::Max(WIDTH)), 2)
}

impl Commands {
    fn search(&mut self) {
        self.found = catalogue::find(self.field.text(), &self.all, &mut self.matcher);
        self.list = List::at(0);
    }
}

impl Screen for Commands {
    fn scope(&self) -> Scope {
        Scope::Commands
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        match (action, self.found.get(self.list.cursor)) {
            (Action::Confirm, Some(&index)) => return Next::CloseAndDo(self.all[index].action),
            (Action::Cancel | Action::Commands, _) => return Next::Close,
            // The screen beneath may have something to ask before the game ends.
            (Action::Quit | Action::Help, _) => return Next::CloseAndDo(action),
            (Action::Suspend, _) => return Next::Pass(action),
            _ => _ = self.list.act(action, self.found.len(), layout(cx).1.height),
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        self.list.point(gesture, cell, self.found.len(), layout(cx).1)
    }

    fn type_key(&mut self, key: Key, _: &mut Context) -> bool {
        let is_typed = !List::has_use_for(key) && self.field.type_key(key);
        if is_typed {
            self.search();
        }
        is_typed
    }

    fn paste(&mut self, pasted: &str, _: &mut Context) -> Next {
        if pasted.trim().contains(['\n', '\r']) {
            return Next::Close;
        }
        self.field.paste(pasted);
        self.search();
        Next::Stay
    }

    fn settle(&mut self, cx: &mut Context) {
        self.list.settle(self.found.len(), layout(cx).1.height);
    }

    fn is_aside(&self) -> bool {
        true
    }

    fn title(&self, _: &Context) -> &'static str {
        "Commands"
    }

    fn draw(&self, cx: &Context, page: &mut Page) {
        let (field, list) = layout(cx);
        let prompt = page.strong("  : ", Ink::Gold);
        page.write(field, 0, [prompt].into_iter().chain(self.field.spans(page)));
        if self.found.is_empty() {
            page.write(list, 0, [page.text("  No action here has such a name.", Ink::Muted)]);
        }
        for (row, index) in (0..).zip(self.list.in_view(self.found.len(), list.height)) {
            let Command { name, help, keys, .. } = &self.all[self.found[index]];
            let spans = vec![
                page.text(pad(name, NAME_WIDTH), Ink::Text),
                page.text(pad(keys, KEYS_WIDTH), Ink::Accent),
                page.text(if help == name { "" } else { help }, Ink::Muted),
            ];
            write_row(list, row, spans, (index == self.list.cursor).then_some(true), page);
        }
    }

    fn footer(&self, _: &Context) -> Vec<Offer> {
        vec![
            (&[Action::Move(Up), Action::Move(Down)], "choose"),
            (&[Action::Confirm], "do it"),
            CLOSE,
        ]
    }
}
