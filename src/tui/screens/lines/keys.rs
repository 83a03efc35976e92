//! The keys that keep and list lines, and those of the list.

use crate::tui::keys::Action::InLines;
use crate::tui::keys::LinesAction::*;
use crate::tui::keys::{Action, Group, Scope, Topic, row};

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Lines, only_on: &[], rows: &[
        row(Action::Bookmark, "bookmark",    "M",        "bookmark"),
        row(Action::Lines,    "lines",       "'",        "bookmarks and lines"),
    ] },
    Group { topic: Topic::Lines, only_on: &[Scope::Lines], rows: &[
        row(InLines(Name),    "name-line",   "n",        "name a line"),
        row(InLines(Delete),  "delete-line", "x delete", "delete a line"),
    ] },
];
