//! The keys that open the browser, and those that are its alone.

use crate::tui::keys::{Action, Group, Scope, Topic, row};

pub const SCOPE: Scope = Scope("browser");
pub const CLEAR: Action = Action::Own("clear");
pub const FILTER: Action = Action::Own("filter");
pub const SORT: Action = Action::Own("sort");
pub const DESCEND: Action = Action::Own("sort-back");

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Levels, only_on: &[], rows: &[
        row(Action::Browse, "levels",    "tab",      "level browser"),
        row(Action::Search, "search",    "/",        "search for a level"),
    ] },
    Group { topic: Topic::Levels, only_on: &[SCOPE], rows: &[
        row(FILTER,         "filter",    "f ctrl-f", "filter by progress"),
        row(SORT,           "sort",      "o ctrl-o", "sort by next column"),
        row(DESCEND,        "sort-back", "O ctrl-r", "reverse the order"),
        row(CLEAR,          "clear",     "x delete", "clear (in browser)"),
    ] },
];
