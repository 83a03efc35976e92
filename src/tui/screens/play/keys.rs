//! The keys of play. Other screens give them meanings of their own.

use crate::rules::Direction::{Down, Left, Right, Up};
use crate::tui::keys::{Action, Group, Topic, row};

#[rustfmt::skip]
pub const KEYS: &[Group] = &[
    Group { topic: Topic::Play, only_on: &[], rows: &[
        row(Action::Move(Left),    "left",           "left h a",        "move"),
        row(Action::Move(Down),    "down",           "down j s",        ""),
        row(Action::Move(Up),      "up",             "up k w",          ""),
        row(Action::Move(Right),   "right",          "right l d",       ""),
        row(Action::Run(Left),     "run-left",       "shift-left H A",  "run"),
        row(Action::Run(Down),     "run-down",       "shift-down J S",  ""),
        row(Action::Run(Up),       "run-up",         "shift-up K W",    ""),
        row(Action::Run(Right),    "run-right",      "shift-right L",   ""),
        row(Action::Undo,          "undo",           "u z backspace",   "undo a move"),
        row(Action::UndoPush,      "undo-push",      "U",               "undo a push"),
        row(Action::Redo,          "redo",           "y ctrl-r",        "redo"),
        row(Action::First,         "first",          "home",            "first, last move"),
        row(Action::Last,          "last",           "end",             ""),
        row(Action::Restart,       "restart",        "r",               "restart"),
        row(Action::SendBox,       "send-box",       "B",               "send a box"),
    ] },
    Group { topic: Topic::Coach, only_on: &[], rows: &[
        row(Action::Hint,          "hint",           "space",           "hint; again, play it"),
        row(Action::GentleHint,    "gentle-hint",    "g",               "an idea, for free"),
        row(Action::Costs,         "costs",          "e",               "cost of every push"),
        row(Action::DeadSquares,   "dead-squares",   "f",               "shade dead squares"),
        row(Action::Rewind,        "back",           "b",               "back to solvable"),
    ] },
    Group { topic: Topic::Watch, only_on: &[], rows: &[
        row(Action::AutoSolve,     "solve",          "o",               "auto-solve, pause"),
        row(Action::Faster,        "faster",         "+ =",             "faster, slower"),
        row(Action::Slower,        "slower",         "-",               ""),
        row(Action::PushOn,        "push-on",        ".",               "one push on, back"),
        row(Action::PushBack,      "push-back",      ",",               ""),
        row(Action::Replay,        "replay",         "p",               "replay a solution"),
    ] },
    Group { topic: Topic::Levels, only_on: &[], rows: &[
        row(Action::PreviousLevel, "previous-level", "[ pgup",          "previous, next level"),
        row(Action::NextLevel,     "next-level",     "] pgdn",          ""),
        row(Action::NextUnsolved,  "next-unsolved",  "n",               "next unsolved"),
        row(Action::Confirm,       "confirm",        "enter",           "go on after a win"),
    ] },
    Group { topic: Topic::Lines, only_on: &[], rows: &[
        row(Action::Copy,          "copy",           "Y",               "copy level and moves"),
    ] },
];
