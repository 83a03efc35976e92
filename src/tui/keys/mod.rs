//! Which key does what. The tables stand with the screens, and the settings make changes to them.

mod action;
mod key;
mod keymap;
mod table;

pub use action::{
    Action, BrowserAction, EditorAction, LinesAction, ReverseAction, SolutionsAction,
};
pub use key::Key;
pub use keymap::Keymap;
pub use table::{Group, Row, Scope, Topic, row};
