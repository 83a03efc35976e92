//! The one table of keys. Input, the footer, the help and the settings file all read it.

use crate::rules::Direction::{self, Down, Left, Right, Up};

/// What a key asks for. The screen that is open decides what that means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Direction),
    Run(Direction),
    Undo,
    UndoPush,
    Redo,
    First,
    Last,
    Restart,
    Hint,
    GentleHint,
    AutoSolve,
    Faster,
    Slower,
    PushOn,
    PushBack,
    Costs,
    Rewind,
    Review,
    CoachMode,
    PreviousLevel,
    NextLevel,
    NextUnsolved,
    Browse,
    Search,
    ClearProgress,
    Replay,
    Copy,
    Confirm,
    ZoomIn,
    ZoomOut,
    Theme,
    Help,
    Cancel,
    Suspend,
    Quit,
}

pub struct Row {
    pub action: Action,
    /// What the settings file calls it.
    pub name: &'static str,
    /// As the settings file spells them, parted by spaces.
    pub keys: &'static str,
    pub help: &'static str,
}

const fn row(action: Action, name: &'static str, keys: &'static str, help: &'static str) -> Row {
    Row { action, name, keys, help }
}

/// The table, by the headings of the help. A row with no help shares that of the row above.
#[rustfmt::skip]
pub const TABLE: [(&str, &[Row]); 4] = [
    ("Play", &[
        row(Action::Move(Left),    "left",           "left h a",        "move"),
        row(Action::Move(Down),    "down",           "down j s",        ""),
        row(Action::Move(Up),      "up",             "up k w",          ""),
        row(Action::Move(Right),   "right",          "right l d",       ""),
        row(Action::Run(Left),     "run-left",       "shift-left H A",  "run"),
        row(Action::Run(Down),     "run-down",       "shift-down J S",  ""),
        row(Action::Run(Up),       "run-up",         "shift-up K W",    ""),
        row(Action::Run(Right),    "run-right",      "shift-right L D", ""),
        row(Action::Undo,          "undo",           "u z backspace",   "undo a move"),
        row(Action::UndoPush,      "undo-push",      "U",               "undo a push"),
        row(Action::Redo,          "redo",           "y ctrl-r",        "redo"),
        row(Action::First,         "first",          "home",            "first, last move"),
        row(Action::Last,          "last",           "end",             ""),
        row(Action::Restart,       "restart",        "r",               "restart"),
    ]),
    ("Coach", &[
        row(Action::Hint,          "hint",           "space",           "hint; again, play it"),
        row(Action::GentleHint,    "gentle-hint",    "g",               "gentle hint"),
        row(Action::AutoSolve,     "solve",          "o",               "auto-solve, pause"),
        row(Action::Faster,        "faster",         "+ =",             "faster, slower"),
        row(Action::Slower,        "slower",         "-",               ""),
        row(Action::PushOn,        "push-on",        ".",               "one push on, back"),
        row(Action::PushBack,      "push-back",      ",",               ""),
        row(Action::Costs,         "costs",          "e",               "cost of every push"),
        row(Action::Rewind,        "back",           "b",               "back to solvable"),
        row(Action::Review,        "review",         "v",               "review"),
        row(Action::CoachMode,     "coach",          "c",               "more or less coaching"),
    ]),
    ("Levels", &[
        row(Action::Browse,        "levels",         "tab",             "level browser"),
        row(Action::Search,        "search",         "/",               "search by title"),
        row(Action::ClearProgress, "clear",          "x delete",        "clear (in browser)"),
        row(Action::PreviousLevel, "previous-level", "[ pgup",          "previous, next level"),
        row(Action::NextLevel,     "next-level",     "] pgdn",          ""),
        row(Action::NextUnsolved,  "next-unsolved",  "n",               "next unsolved"),
        row(Action::Confirm,       "confirm",        "enter",           "go on after a win"),
        row(Action::Replay,        "replay",         "p",               "replay a solution"),
        row(Action::Copy,          "copy",           "Y",               "copy level and moves"),
    ]),
    ("Screen", &[
        row(Action::ZoomIn,        "zoom-in",        "i",               "zoom in, out"),
        row(Action::ZoomOut,       "zoom-out",       "I",               ""),
        row(Action::Theme,         "theme",          "t",               "theme"),
        row(Action::Help,          "help",           "? f1",            "help"),
        row(Action::Cancel,        "cancel",         "esc",             "close, cancel"),
        row(Action::Suspend,       "suspend",        "ctrl-z",          "suspend"),
        row(Action::Quit,          "quit",           "q ctrl-c",        "quit"),
    ]),
];
