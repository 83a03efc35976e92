//! The key that turns the game round, and the one that is the reverse game's alone.

use crate::tui::keys::Action::InReverse;
use crate::tui::keys::ReverseAction::*;
use crate::tui::keys::{Action, Group, Scope, Topic, row};

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Lines, only_on: &[], rows: &[
        row(Action::Reverse, "reverse", "R", "play in reverse"),
    ] },
    Group { topic: Topic::Lines, only_on: &[Scope::Reverse], rows: &[
        row(InReverse(Jump), "jump",    "g", "jump, before a pull"),
    ] },
];
