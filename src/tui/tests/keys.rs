//! The tables of keys, and the player's changes to them.

use std::collections::HashSet;

use crate::tui::app;
use crate::tui::keys::{Action, BrowserAction, Keymap, Scope};

const PLAY: Scope = Scope::Play;
const BROWSER: Scope = Scope::Browser;

fn action(keymap: &Keymap, key: &str) -> Option<Action> {
    keymap.action(key.parse().unwrap(), PLAY)
}

#[test]
fn no_key_has_two_actions_on_one_screen() {
    let keymap = app::default_keymap();
    for (group, row) in keymap.rows() {
        for &scope in if group.only_on.is_empty() { &[PLAY] } else { group.only_on } {
            for key in keymap.keys(row.action) {
                assert_eq!(keymap.action(key, scope), Some(row.action), "{key}");
            }
        }
    }
}

#[test]
fn a_screens_own_key_counts_there_alone_and_yields_to_the_players() {
    let mut keymap = app::default_keymap();
    let delete = "delete".parse().unwrap();
    assert_eq!(keymap.action(delete, BROWSER), Some(Action::InBrowser(BrowserAction::Clear)));
    assert_eq!(keymap.action(delete, PLAY), None);
    keymap.bind("undo", &["delete".into()]).unwrap();
    assert_eq!(keymap.action(delete, BROWSER), Some(Action::Undo));
}

#[test]
fn a_binding_replaces_the_old_keys_and_takes_its_own_from_others() {
    let mut keymap = app::default_keymap();
    keymap.bind("undo", &["r".into(), "Ctrl-C".into(), "F5".into()]).unwrap();
    assert_eq!(action(&keymap, "r"), Some(Action::Undo));
    assert_eq!(action(&keymap, "f5"), Some(Action::Undo));
    assert_eq!(action(&keymap, "u"), None);
    assert_eq!(action(&keymap, "ctrl-c"), Some(Action::Quit));
    assert_eq!(keymap.keys(Action::Restart).count(), 0);
}

#[test]
fn a_wrong_binding_changes_nothing() {
    let mut keymap = app::default_keymap();
    let mut refusal = |name, key: &str| keymap.bind(name, &[key.into()]).unwrap_err().to_string();
    assert_eq!(refusal("fly", "u"), "there is no action `fly`");
    assert_eq!(refusal("undo", "f13"), "there is no key `f13`");
    assert_eq!(action(&keymap, "u"), Some(Action::Undo));
}

#[test]
fn each_action_has_a_name_of_its_own_which_the_manual_gives() {
    let (manual, mut names) = (
        concat!(
            include_str!("../../../docs/reference.md"),
            include_str!("../../../docs/editor.md")
        ),
        HashSet::new(),
    );
    for (_, row) in app::default_keymap().rows() {
        assert!(
            names.insert(row.name) && manual.contains(&format!("`{}`", row.name)),
            "{}",
            row.name
        );
    }
}
