//! The key that opens the editor, and those that are its alone. Signs are typed, and need none.

use crate::tui::keys::Action::InEditor;
use crate::tui::keys::EditorAction::*;
use crate::tui::keys::{Action, Group, Scope, Topic, row};

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Lines, only_on: &[], rows: &[
        row(Action::Edit,         "edit",             "E",      "edit"),
    ] },
    Group { topic: Topic::Editor, only_on: &[Scope::Editor, Scope::Collection], rows: &[
        row(InEditor(Save),       "save",             "ctrl-s", "save"),
        row(InEditor(Collection), "collection",       "L",      "list the collection"),
    ] },
    Group { topic: Topic::Editor, only_on: &[Scope::Collection], rows: &[
        row(InEditor(AddLevel),       "add-level",       "n",        "add a level"),
        row(InEditor(CopyLevel),      "copy-level",      "d",        "copy a level"),
        row(InEditor(DeleteLevel),    "delete-level",    "x delete", "delete a level"),
        row(InEditor(NameCollection), "name-collection", "t",        "its title and author"),
    ] },
    Group { topic: Topic::Editor, only_on: &[Scope::Editor], rows: &[
        row(InEditor(Select),     "select",           "v",      "select"),
        row(InEditor(Erase),      "erase",            "delete", "erase"),
        row(InEditor(Paste),      "paste",            "p",      "paste what was copied"),
        row(InEditor(Turn),       "turn-selection",   "T",      "turn, mirror"),
        row(InEditor(Mirror),     "mirror-selection", "F",      ""),
        row(InEditor(Describe),   "describe",         "n",      "title, author, comment"),
        row(InEditor(TidyWalls),  "tidy-walls",       "b",      "tidy the walls"),
        row(InEditor(ShowDead),   "show-dead",        "f",      "dead squares"),
        row(InEditor(ShowUnused), "show-unused",      "x",      "unused floor and boxes"),
        row(InEditor(Harden),     "hardest-start",    "g",      "hardest start"),
    ] },
];
