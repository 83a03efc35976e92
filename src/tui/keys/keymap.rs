//! The tables of keys, with the changes that the settings make.

use super::action::Action;
use super::key::{BindingError, Key};
use super::table::{Group, Row, Scope};

#[derive(Clone, Debug)]
pub struct Keymap {
    groups: Vec<&'static Group>,
    bindings: Vec<Binding>,
}

#[derive(Clone, Copy, Debug)]
struct Binding {
    key: Key,
    action: Action,
    only_on: &'static [Scope],
}

impl Binding {
    /// Whether it counts on a screen where keys that are `only_on` these count too.
    fn meets(&self, only_on: &[Scope]) -> bool {
        self.only_on.is_empty()
            || only_on.is_empty()
            || self.only_on.iter().any(|scope| only_on.contains(scope))
    }
}

impl Keymap {
    pub fn new(groups: impl IntoIterator<Item = &'static Group>) -> Self {
        let mut keymap = Self { groups: groups.into_iter().collect(), bindings: Vec::new() };
        let bindings =
            keymap.rows().flat_map(|(&Group { only_on, .. }, &Row { action, keys, .. })| {
                let keys = keys.split(' ').map(|key| key.parse().expect("the table names keys"));
                keys.map(move |key| Binding { key, action, only_on })
            });
        keymap.bindings = bindings.collect();
        keymap
    }

    /// Every action, in the order of the tables.
    pub fn rows(&self) -> impl Iterator<Item = (&'static Group, &'static Row)> {
        self.groups.iter().flat_map(|&group| group.rows.iter().map(move |row| (group, row)))
    }

    /// Gives the action called `name` these keys and no others, taking them from the other actions
    /// of the screens on which it counts.
    pub fn bind(&mut self, name: &str, keys: &[String]) -> Result<(), BindingError> {
        let found = self.rows().find(|(_, row)| row.name == name);
        let (&Group { only_on, .. }, &Row { action, .. }) =
            found.ok_or_else(|| BindingError::Action(name.escape_debug().to_string()))?;
        let keys = keys.iter().map(|key| key.parse()).collect::<Result<Vec<Key>, _>>()?;
        let is_taken = |old: &Binding| keys.contains(&old.key) && old.meets(only_on);
        self.bindings.retain(|old| old.action != action && !is_taken(old));
        self.bindings.extend(keys.into_iter().map(|key| Binding { key, action, only_on }));
        Ok(())
    }

    /// What `key` asks for on the screen `scope`. That screen's own keys come first.
    pub fn action(&self, key: Key, scope: Scope) -> Option<Action> {
        if key == Key::INTERRUPT {
            return Some(Action::Quit);
        }
        let bound = self.bindings.iter().filter(|it| it.key == key && it.meets(&[scope]));
        bound.min_by_key(|it| it.only_on.is_empty()).map(|it| it.action)
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.bindings.iter().filter(move |it| it.action == action).map(|it| it.key)
    }

    /// Whether the screen `scope` has uses of its own for all the keys of `action`.
    pub fn is_shadowed(&self, action: Action, scope: Scope) -> bool {
        let mut keys = self.keys(action).peekable();
        keys.peek().is_some() && keys.all(|key| self.action(key, scope) != Some(action))
    }

    /// The first key of `action`, as sentences and the footer name it.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).next().map_or_else(|| "(no key)".into(), |key| key.to_string())
    }

    /// Every key that does something.
    pub fn all(&self) -> Vec<Key> {
        self.bindings.iter().map(|it| it.key).collect()
    }
}
