//! The form of a table of keys. Input, the footer, the help and the settings file all read them.

use super::action::Action;

/// Names a screen, so that keys can be its alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Browser,
    Collection,
    Commands,
    Editor,
    Ending,
    Lines,
    Plan,
    Play,
    Practice,
    Reverse,
    Review,
    Solutions,
    Why,
}

/// A heading of the help, which has them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    Play,
    Coach,
    Levels,
    Watch,
    Lines,
    Editor,
    /// Its shared keys count on every screen.
    Screen,
}

#[derive(Debug)]
pub struct Group {
    pub topic: Topic,
    /// The screens on which these keys count. With none they count on all, and each screen gives
    /// them its own meaning.
    pub only_on: &'static [Scope],
    pub rows: &'static [Row],
}

impl Group {
    /// Whether its `action` means the same on every screen.
    pub fn is_everywhere(&self, action: Action) -> bool {
        self.topic == Topic::Screen || action.is_global()
    }
}

#[derive(Debug)]
pub struct Row {
    pub action: Action,
    /// What the settings file calls it.
    pub name: &'static str,
    /// As the settings file spells them, parted by spaces.
    pub keys: &'static str,
    /// If it is empty, the row shares the help of the row above.
    pub help: &'static str,
}

pub const fn row(
    action: Action,
    name: &'static str,
    keys: &'static str,
    help: &'static str,
) -> Row {
    Row { action, name, keys, help }
}

impl Topic {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Play => "Move and take back",
            Self::Coach => "Ask the coach",
            Self::Levels => "Choose a level",
            Self::Watch => "Watch a solution",
            Self::Lines => "Work on a level",
            Self::Editor => "Make a level",
            Self::Screen => "The screen",
        }
    }
}
