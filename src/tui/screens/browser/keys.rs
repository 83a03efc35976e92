//! The keys that open the browser, and those that are its alone.

use crate::tui::keys::Action::InBrowser;
use crate::tui::keys::BrowserAction::*;
use crate::tui::keys::{Action, Group, Scope, Topic, row};

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Levels, only_on: &[], rows: &[
        row(Action::Browse,      "levels",    "tab",      "level browser"),
        row(Action::Search,      "search",    "/",        "search for a level"),
    ] },
    Group { topic: Topic::Levels, only_on: &[Scope::Browser], rows: &[
        row(InBrowser(Filter),   "filter",    "f ctrl-f", "filter by progress"),
        row(InBrowser(Sort),     "sort",      "o ctrl-o", "sort by next column"),
        row(InBrowser(SortBack), "sort-back", "O ctrl-r", "reverse the order"),
        row(InBrowser(Clear),    "clear",     "x delete", "clear (in browser)"),
    ] },
];
