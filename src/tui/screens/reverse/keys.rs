//! The key that turns the game round, and the one that is the reverse game's alone.

use crate::tui::keys::{Action, Group, Scope, Topic, row};

pub const SCOPE: Scope = Scope("reverse");
pub const REVERSE: Action = Action::Own("reverse");
pub const JUMP: Action = Action::Own("jump");

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Lines, only_on: &[], rows: &[
        row(REVERSE, "reverse", "R", "play in reverse"),
    ] },
    Group { topic: Topic::Lines, only_on: &[SCOPE], rows: &[
        row(JUMP,    "jump",    "g", "jump, before a pull"),
    ] },
];
