//! The keys that open the browser, and those that are its alone.

use crate::tui::keys::{Action, Group, Scope, Topic, row};

pub const SCOPE: Scope = Scope("browser");
pub const CLEAR: Action = Action::Own("clear");

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Levels, only_on: &[], rows: &[
        row(Action::Browse, "levels", "tab",      "level browser"),
        row(Action::Search, "search", "/",        "search by title"),
    ] },
    Group { topic: Topic::Levels, only_on: &[SCOPE], rows: &[
        row(CLEAR,          "clear",  "x delete", "clear (in browser)"),
    ] },
];
