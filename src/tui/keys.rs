//! The one table of keys. Input, the footer, the help and the settings file all read it.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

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

/// A row of the table: the action, its name in the settings file, its keys and its help.
pub struct Row(pub Action, pub &'static str, &'static str, pub &'static str);

/// The table, by the headings of the help. A row with no help shares that of the row above.
#[rustfmt::skip]
pub const TABLE: [(&str, &[Row]); 4] = [
    ("Play", &[
        Row(Action::Move(Left),    "left",           "left h a",        "move"),
        Row(Action::Move(Down),    "down",           "down j s",        ""),
        Row(Action::Move(Up),      "up",             "up k w",          ""),
        Row(Action::Move(Right),   "right",          "right l d",       ""),
        Row(Action::Run(Left),     "run-left",       "shift-left H A",  "run"),
        Row(Action::Run(Down),     "run-down",       "shift-down J S",  ""),
        Row(Action::Run(Up),       "run-up",         "shift-up K W",    ""),
        Row(Action::Run(Right),    "run-right",      "shift-right L D", ""),
        Row(Action::Undo,          "undo",           "u z backspace",   "undo a move"),
        Row(Action::UndoPush,      "undo-push",      "U",               "undo a push"),
        Row(Action::Redo,          "redo",           "y ctrl-r",        "redo"),
        Row(Action::First,         "first",          "home",            "first, last move"),
        Row(Action::Last,          "last",           "end",             ""),
        Row(Action::Restart,       "restart",        "r",               "restart"),
    ]),
    ("Coach", &[
        Row(Action::Hint,          "hint",           "space",           "hint; again, play it"),
        Row(Action::GentleHint,    "gentle-hint",    "g",               "gentle hint"),
        Row(Action::AutoSolve,     "solve",          "o",               "auto-solve, pause"),
        Row(Action::Faster,        "faster",         "+ =",             "faster, slower"),
        Row(Action::Slower,        "slower",         "-",               ""),
        Row(Action::PushOn,        "push-on",        ".",               "one push on, back"),
        Row(Action::PushBack,      "push-back",      ",",               ""),
        Row(Action::Costs,         "costs",          "e",               "cost of every push"),
        Row(Action::Rewind,        "back",           "b",               "back to solvable"),
        Row(Action::Review,        "review",         "v",               "review"),
        Row(Action::CoachMode,     "coach",          "c",               "more or less coaching"),
    ]),
    ("Levels", &[
        Row(Action::Browse,        "levels",         "tab",             "level browser"),
        Row(Action::Search,        "search",         "/",               "search by title"),
        Row(Action::ClearProgress, "clear",          "x delete",        "clear (in browser)"),
        Row(Action::PreviousLevel, "previous-level", "[ pgup",          "previous, next level"),
        Row(Action::NextLevel,     "next-level",     "] pgdn",          ""),
        Row(Action::NextUnsolved,  "next-unsolved",  "n",               "next unsolved"),
        Row(Action::Confirm,       "confirm",        "enter",           "go on after a win"),
        Row(Action::Replay,        "replay",         "p",               "replay a solution"),
        Row(Action::Copy,          "copy",           "Y",               "copy level and moves"),
    ]),
    ("Screen", &[
        Row(Action::ZoomIn,        "zoom-in",        "i",               "zoom in, out"),
        Row(Action::ZoomOut,       "zoom-out",       "I",               ""),
        Row(Action::Theme,         "theme",          "t",               "theme"),
        Row(Action::Help,          "help",           "? f1",            "help"),
        Row(Action::Cancel,        "cancel",         "esc",             "close, cancel"),
        Row(Action::Suspend,       "suspend",        "ctrl-z",          "suspend"),
        Row(Action::Quit,          "quit",           "q ctrl-c",        "quit"),
    ]),
];

/// Keys that are no single sign: the name in the settings file, and the label on screen.
const NAMED: [(KeyCode, &str, &str); 15] = [
    (KeyCode::Left, "left", "←"),
    (KeyCode::Down, "down", "↓"),
    (KeyCode::Up, "up", "↑"),
    (KeyCode::Right, "right", "→"),
    (KeyCode::Char(' '), "space", "Space"),
    (KeyCode::Enter, "enter", "Enter"),
    (KeyCode::Tab, "tab", "Tab"),
    (KeyCode::Esc, "esc", "Esc"),
    (KeyCode::Backspace, "backspace", "Bksp"),
    (KeyCode::Delete, "delete", "Del"),
    (KeyCode::Insert, "insert", "Ins"),
    (KeyCode::Home, "home", "Home"),
    (KeyCode::End, "end", "End"),
    (KeyCode::PageUp, "pgup", "PgUp"),
    (KeyCode::PageDown, "pgdn", "PgDn"),
];

/// A key with Ctrl or Shift. A shifted sign is a sign of its own, with no Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: KeyCode,
    modifiers: KeyModifiers,
}

/// Why a line of the settings file binds nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BindingError {
    #[error("there is no action `{0}`")]
    Action(String),
    #[error("there is no key `{0}`")]
    Key(String),
}

impl Key {
    /// Quits whatever the settings say.
    const INTERRUPT: Self = Self { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL };

    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let control = modifiers & KeyModifiers::CONTROL;
        match code {
            // Many terminals send Backspace as Ctrl-H.
            KeyCode::Char('h') if !control.is_empty() => KeyCode::Backspace.into(),
            KeyCode::Char(sign) if !control.is_empty() => {
                Self { code: KeyCode::Char(sign.to_ascii_lowercase()), modifiers: control }
            }
            KeyCode::Char(sign) if modifiers.contains(KeyModifiers::SHIFT) => {
                KeyCode::Char(sign.to_ascii_uppercase()).into()
            }
            _ => Self { code, modifiers: control | modifiers & KeyModifiers::SHIFT },
        }
    }

    /// The sign that this key types into a text field.
    pub fn sign(self) -> Option<char> {
        self.code.as_char().filter(|sign| self.modifiers.is_empty() && !sign.is_control())
    }
}

impl From<KeyCode> for Key {
    fn from(code: KeyCode) -> Self {
        Self { code, modifiers: KeyModifiers::NONE }
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        // Windows reports AltGr, which types `[` on many keyboards, as Ctrl with Alt.
        let alt_gr = event.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT);
        Self::new(
            event.code,
            if cfg!(windows) && alt_gr { KeyModifiers::NONE } else { event.modifiers },
        )
    }
}

impl From<Key> for KeyEvent {
    fn from(key: Key) -> Self {
        Self::new(key.code, key.modifiers)
    }
}

impl FromStr for Key {
    type Err = BindingError;

    fn from_str(text: &str) -> Result<Self, BindingError> {
        let unknown = || BindingError::Key(text.escape_debug().to_string());
        let (modifiers, name) = match text.split_once('-') {
            Some((prefix, name)) if prefix.eq_ignore_ascii_case("ctrl") => {
                (KeyModifiers::CONTROL, name)
            }
            Some((prefix, name)) if prefix.eq_ignore_ascii_case("shift") => {
                (KeyModifiers::SHIFT, name)
            }
            _ => (KeyModifiers::NONE, text),
        };
        let sign = name.parse().ok().map(KeyCode::Char);
        let named = NAMED.iter().find(|named| named.1.eq_ignore_ascii_case(name));
        let number = name.strip_prefix(['f', 'F']).and_then(|number| number.parse().ok());
        let function = number.filter(|number| (1..=12).contains(number)).map(KeyCode::F);
        let code = sign.or(named.map(|named| named.0)).or(function).ok_or_else(unknown)?;
        Ok(Self::new(code, modifiers))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let control = self.modifiers.contains(KeyModifiers::CONTROL);
        if control {
            formatter.write_str("Ctrl-")?;
        } else if self.modifiers.contains(KeyModifiers::SHIFT) {
            formatter.write_str("Shift-")?;
        }
        match (NAMED.iter().find(|named| named.0 == self.code), self.code) {
            (Some(named), _) => formatter.write_str(named.2),
            (None, KeyCode::Char(sign)) if control => sign.to_ascii_uppercase().fmt(formatter),
            (None, code) => code.fmt(formatter),
        }
    }
}

/// The table with the player's changes.
#[derive(Clone, Debug)]
pub struct Keymap(Vec<(Key, Action)>);

fn rows() -> impl Iterator<Item = &'static Row> {
    TABLE.iter().flat_map(|(_, rows)| *rows)
}

impl Default for Keymap {
    fn default() -> Self {
        let bindings = rows().flat_map(|&Row(action, _, keys, _)| {
            keys.split(' ').map(move |key| (key.parse().expect("the table names keys"), action))
        });
        Self(bindings.collect())
    }
}

impl Keymap {
    /// What is wrong with giving `key` to the action called `name`.
    pub fn check(name: &str, key: &str) -> Result<(), String> {
        Self::default().bind(name, &[key.to_owned()]).map_err(|error| error.to_string())
    }

    /// Gives the action called `name` these keys and no others, taking them from other actions.
    pub fn bind(&mut self, name: &str, keys: &[String]) -> Result<(), BindingError> {
        let row = rows().find(|row| row.1 == name);
        let action = row.ok_or_else(|| BindingError::Action(name.escape_debug().to_string()))?.0;
        let keys = keys.iter().map(|key| key.parse()).collect::<Result<Vec<Key>, _>>()?;
        self.0.retain(|(key, bound)| *bound != action && !keys.contains(key));
        self.0.extend(keys.into_iter().map(|key| (key, action)));
        Ok(())
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        if key == Key::INTERRUPT {
            return Some(Action::Quit);
        }
        self.0.iter().find(|binding| binding.0 == key).map(|binding| binding.1)
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |binding| binding.1 == action).map(|binding| binding.0)
    }

    /// The first key of `action`, as sentences and the footer name it.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).next().map_or_else(|| "(no key)".into(), |key| key.to_string())
    }

    /// Every key that does something.
    #[cfg(any(test, feature = "internals"))]
    pub fn all(&self) -> Vec<Key> {
        self.0.iter().map(|binding| binding.0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn action(keymap: &Keymap, key: &str) -> Option<Action> {
        keymap.action(key.parse().unwrap())
    }

    #[test]
    fn no_key_has_two_actions() {
        let keymap = Keymap::default();
        for &(key, bound) in &keymap.0 {
            assert_eq!(keymap.action(key), Some(bound), "{key}");
        }
    }

    #[test]
    fn terminals_differ_in_how_they_send_a_key() {
        let key = |code, modifiers| Key::from(KeyEvent::new(code, modifiers));
        assert_eq!(key(KeyCode::Char('h'), KeyModifiers::CONTROL), KeyCode::Backspace.into());
        assert_eq!(key(KeyCode::Char('U'), KeyModifiers::SHIFT), KeyCode::Char('U').into());
        assert_eq!(key(KeyCode::Char('?'), KeyModifiers::SHIFT), KeyCode::Char('?').into());
    }

    #[test]
    fn a_binding_replaces_the_old_keys_and_takes_its_own_from_others() {
        let mut keymap = Keymap::default();
        keymap.bind("undo", &["r".into(), "Ctrl-C".into(), "F5".into()]).unwrap();
        assert_eq!(action(&keymap, "r"), Some(Action::Undo));
        assert_eq!(action(&keymap, "f5"), Some(Action::Undo));
        assert_eq!(action(&keymap, "u"), None);
        assert_eq!(action(&keymap, "ctrl-c"), Some(Action::Quit));
        assert_eq!(keymap.keys(Action::Restart).count(), 0);
    }

    #[test]
    fn a_wrong_binding_changes_nothing() {
        let mut keymap = Keymap::default();
        assert_eq!(keymap.bind("fly", &[]), Err(BindingError::Action("fly".into())));
        assert_eq!(keymap.bind("undo", &["f13".into()]), Err(BindingError::Key("f13".into())));
        assert_eq!(action(&keymap, "u"), Some(Action::Undo));
    }

    #[test]
    fn the_manual_names_every_action() {
        let manual = include_str!("../../docs/playing.md");
        for row in rows() {
            assert!(manual.contains(&format!("`{}`", row.1)), "{}", row.1);
        }
    }
}
