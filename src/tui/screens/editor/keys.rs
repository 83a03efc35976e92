//! The key that opens the editor, and those that are its alone. Signs are typed, and need none.

use crate::tui::keys::{Action, Group, Scope, Topic, row};

pub const SCOPE: Scope = Scope("editor");
pub const EDIT: Action = Action::Own("edit");
pub const SAVE: Action = Action::Own("save");
pub const SELECT: Action = Action::Own("select");
pub const ERASE: Action = Action::Own("erase");
pub const PASTE: Action = Action::Own("paste");
pub const TURN: Action = Action::Own("turn-selection");
pub const MIRROR: Action = Action::Own("mirror-selection");
pub const DESCRIBE: Action = Action::Own("describe");
pub const TIDY: Action = Action::Own("tidy-walls");
pub const DEAD: Action = Action::Own("show-dead");
pub const UNUSED: Action = Action::Own("show-unused");
pub const HARDEN: Action = Action::Own("hardest-start");

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Lines, only_on: &[], rows: &[
        row(EDIT,     "edit",             "E",      "edit a copy"),
    ] },
    Group { topic: Topic::Editor, only_on: &[SCOPE], rows: &[
        row(SAVE,     "save",             "ctrl-s", "save"),
        row(SELECT,   "select",           "v",      "select"),
        row(ERASE,    "erase",            "delete", "erase"),
        row(PASTE,    "paste",            "p",      "paste what was copied"),
        row(TURN,     "turn-selection",   "T",      "turn, mirror"),
        row(MIRROR,   "mirror-selection", "F",      ""),
        row(DESCRIBE, "describe",         "n",      "title, author, comment"),
        row(TIDY,     "tidy-walls",       "b",      "tidy the walls"),
        row(DEAD,     "show-dead",        "f",      "dead squares"),
        row(UNUSED,   "show-unused",      "x",      "unused floor and boxes"),
        row(HARDEN,   "hardest-start",    "g",      "hardest start"),
    ] },
];
