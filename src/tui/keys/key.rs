//! One key, as terminals send it, as the settings file spells it and as the screen shows it.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Why a line of the settings file binds nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BindingError {
    #[error("there is no action `{0}`")]
    Action(String),
    #[error("there is no key `{0}`")]
    Key(String),
    #[error("terminals cannot tell `{0}` from `{1}`")]
    Unsendable(String, Key),
}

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

impl Key {
    /// Quits whatever the settings say.
    pub const INTERRUPT: Self = Self { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL };

    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let control = modifiers & KeyModifiers::CONTROL;
        match code {
            KeyCode::BackTab => Self { code: KeyCode::Tab, modifiers: KeyModifiers::SHIFT },
            // Many terminals send Backspace as Ctrl-H.
            KeyCode::Char('h') if !control.is_empty() => KeyCode::Backspace.into(),
            // crossterm names these four control characters by the digits that also send them.
            KeyCode::Char(sign @ '\\'..='_') if !control.is_empty() => Self {
                code: KeyCode::Char(char::from(sign as u8 - b'\\' + b'4')),
                modifiers: control,
            },
            KeyCode::Char(sign) if !control.is_empty() => {
                Self { code: KeyCode::Char(sign.to_ascii_lowercase()), modifiers: control }
            }
            KeyCode::Char(sign) if modifiers.contains(KeyModifiers::SHIFT) => {
                KeyCode::Char(sign.to_ascii_uppercase()).into()
            }
            _ => Self { code, modifiers: control | modifiers & KeyModifiers::SHIFT },
        }
    }

    /// The key that arrives when this one is pressed.
    fn as_sent(self) -> Self {
        let control = self.modifiers.contains(KeyModifiers::CONTROL);
        match self.code {
            KeyCode::Char('i') if control => KeyCode::Tab.into(),
            KeyCode::Char('m') if control => KeyCode::Enter.into(),
            KeyCode::Char('[') if control => KeyCode::Esc.into(),
            KeyCode::Char('a'..='z' | '4'..='7' | ' ') => self,
            KeyCode::Tab if !control => self,
            KeyCode::Char(_)
            | KeyCode::Tab
            | KeyCode::Enter
            | KeyCode::Esc
            | KeyCode::Backspace => self.code.into(),
            _ => self,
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
        let is_control = |prefix: &str| ["ctrl", "control"].contains(&&*prefix.to_lowercase());
        let (modifiers, name) = match text.split_once(['-', '+']).map(|(a, b)| (a.trim(), b.trim()))
        {
            Some((prefix, name)) if is_control(prefix) => (KeyModifiers::CONTROL, name),
            Some((prefix, name)) if prefix.eq_ignore_ascii_case("shift") => {
                (KeyModifiers::SHIFT, name)
            }
            _ => (KeyModifiers::NONE, text),
        };
        let sign = name.parse().ok().map(KeyCode::Char);
        let name = match &*name.to_lowercase() {
            "escape" => "esc",
            "return" => "enter",
            "pageup" => "pgup",
            "pagedown" => "pgdn",
            _ => name,
        };
        let is_name = |known: &str| known.eq_ignore_ascii_case(name);
        let named = NAMED.iter().find(|(_, known, label)| is_name(known) || is_name(label));
        let number = name.strip_prefix(['f', 'F']).and_then(|number| number.parse().ok());
        let function = number.filter(|number| (1..=12).contains(number)).map(KeyCode::F);
        let code = sign.or(named.map(|&(code, ..)| code)).or(function).ok_or_else(unknown)?;
        let key = Self::new(code, modifiers);
        match key.as_sent() {
            sent if sent == key => Ok(key),
            sent => Err(BindingError::Unsendable(text.escape_debug().to_string(), sent)),
        }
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
        match (NAMED.iter().find(|(code, ..)| *code == self.code), self.code) {
            (Some((.., label)), _) => formatter.write_str(label),
            (None, KeyCode::Char(sign)) if control => sign.to_ascii_uppercase().fmt(formatter),
            (None, code) => code.fmt(formatter),
        }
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
fn a_key_is_spelled_as_people_do_and_one_that_never_arrives_is_refused() {
    let key = |code, modifiers| Ok(Key::from(KeyEvent::new(code, modifiers)));
    for text in ["ctrl-u", "Ctrl+U", "Control + u"] {
        assert_eq!(text.parse(), key(KeyCode::Char('u'), KeyModifiers::CONTROL));
    }
    assert_eq!("+".parse(), key(KeyCode::Char('+'), KeyModifiers::NONE));
    assert_eq!("PageUp".parse(), key(KeyCode::PageUp, KeyModifiers::NONE));
    assert_eq!("shift-tab".parse(), key(KeyCode::BackTab, KeyModifiers::SHIFT));
    assert_eq!("ctrl-]".parse(), key(KeyCode::Char('5'), KeyModifiers::CONTROL));
    for (text, sent) in [("ctrl-i", "Tab"), ("ctrl-m", "Enter"), ("shift-enter", "Enter")] {
        let message = text.parse::<Key>().unwrap_err().to_string();
        assert_eq!(message, format!("terminals cannot tell `{text}` from `{sent}`"));
    }
}
