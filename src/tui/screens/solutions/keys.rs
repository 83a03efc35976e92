//! The key that lists the solutions, and those of the list.

use crate::tui::keys::{Action, Group, Scope, Topic, row};

pub const SCOPE: Scope = Scope("solutions");
pub const SOLUTIONS: Action = Action::Own("solutions");
pub const SHORTEN: Action = Action::Own("shorten");
pub const DELETE: Action = Action::Own("delete-solution");

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Lines, only_on: &[], rows: &[
        row(SOLUTIONS, "solutions",       "P",        "solutions"),
    ] },
    Group { topic: Topic::Lines, only_on: &[SCOPE], rows: &[
        row(SHORTEN,   "shorten",         "o",        "shorten a solution"),
        row(DELETE,    "delete-solution", "x delete", "delete a solution"),
    ] },
];
