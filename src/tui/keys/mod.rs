//! Which key does what: the table, with the changes that the settings make.

mod key;
mod table;

pub use key::Key;
pub use table::{Action, Row, TABLE};

/// Why a line of the settings file binds nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BindingError {
    #[error("there is no action `{0}`")]
    Action(String),
    #[error("there is no key `{0}`")]
    Key(String),
}

/// The table with the player's changes.
#[derive(Clone, Debug)]
pub struct Keymap(Vec<(Key, Action)>);

fn rows() -> impl Iterator<Item = &'static Row> {
    TABLE.iter().flat_map(|(_, rows)| *rows)
}

impl Default for Keymap {
    fn default() -> Self {
        let bindings = rows().flat_map(|&Row { action, keys, .. }| {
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
        let row = rows().find(|row| row.name == name);
        let action =
            row.ok_or_else(|| BindingError::Action(name.escape_debug().to_string()))?.action;
        let keys = keys.iter().map(|key| key.parse()).collect::<Result<Vec<Key>, _>>()?;
        self.0.retain(|(key, bound)| *bound != action && !keys.contains(key));
        self.0.extend(keys.into_iter().map(|key| (key, action)));
        Ok(())
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        if key == Key::INTERRUPT {
            return Some(Action::Quit);
        }
        self.0.iter().find_map(|&(bound, action)| (bound == key).then_some(action))
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.0.iter().filter_map(move |&(key, bound)| (bound == action).then_some(key))
    }

    /// The first key of `action`, as sentences and the footer name it.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).next().map_or_else(|| "(no key)".into(), |key| key.to_string())
    }

    /// Every key that does something.
    #[cfg(any(test, feature = "internals"))]
    pub fn all(&self) -> Vec<Key> {
        self.0.iter().map(|&(key, _)| key).collect()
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
        let manual = include_str!("../../../docs/playing.md");
        for row in rows() {
            assert!(manual.contains(&format!("`{}`", row.name)), "{}", row.name);
        }
    }
}
