//! The key that lists the solutions, and those of the list.

use crate::tui::keys::Action::InSolutions;
use crate::tui::keys::SolutionsAction::*;
use crate::tui::keys::{Action, Group, Scope, Topic, row};

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Lines, only_on: &[], rows: &[
        row(Action::Solutions,    "solutions",       "P",        "solutions"),
    ] },
    Group { topic: Topic::Lines, only_on: &[Scope::Solutions], rows: &[
        row(InSolutions(Name),    "name-solution",   "n",        "name a solution"),
        row(InSolutions(Shorten), "shorten",         "o",        "shorten a solution"),
        row(InSolutions(Delete),  "delete-solution", "x delete", "delete a solution"),
    ] },
];
