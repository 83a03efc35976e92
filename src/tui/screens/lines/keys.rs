//! The keys that keep and list lines, and those of the list.

use crate::tui::keys::{Action, Group, Scope, Topic, row};

pub const SCOPE: Scope = Scope("lines");

pub const NAME: Action = Action::Own("name-line");
pub const DELETE: Action = Action::Own("delete-line");

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Lines, only_on: &[], rows: &[
        row(Action::Bookmark, "bookmark",    "M",        "bookmark"),
        row(Action::Lines,    "lines",       "'",        "bookmarks and lines"),
    ] },
    Group { topic: Topic::Lines, only_on: &[SCOPE], rows: &[
        row(NAME,             "name-line",   "n",        "name a line"),
        row(DELETE,           "delete-line", "x delete", "delete a line"),
    ] },
];
