//! The actions that count on a screen, and those of them that answer to a few letters.

use std::cmp::Reverse;

use itertools::Itertools;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use crate::tui::context::Context;
use crate::tui::keys::{Action, Scope};
use crate::tui::screen::Screen;

pub struct Command {
    pub action: Action,
    /// Its name in the settings, in words.
    pub name: String,
    pub help: &'static str,
    /// Empty if the settings have left it none.
    pub keys: String,
}

/// What can be done on `screen`, by topic. The arrows, which nobody looks up, come last.
pub fn of(screen: &dyn Screen, cx: &Context) -> Vec<Command> {
    let (scope, keymap) = (screen.scope(), &cx.keymap);
    let borrowed = if scope == Scope::Play { Vec::new() } else { screen.borrowed_keys(cx) };
    let (mut commands, mut help) = (Vec::new(), "");
    for (group, row) in keymap.rows().sorted_by_key(|(group, _)| group.topic) {
        let action = row.action;
        help = if row.help.is_empty() { help } else { row.help };
        let meaning = borrowed.iter().find(|(actions, _)| actions.contains(&action));
        let counts = match group.only_on {
            [] => scope == Scope::Play || group.is_everywhere(action) || meaning.is_some(),
            scopes => scopes.contains(&scope),
        };
        if counts && action != Action::Commands && !keymap.is_shadowed(action, scope) {
            let help = meaning.filter(|_| group.only_on.is_empty()).map_or(help, |it| it.1);
            let keys = keymap.keys(action).take(2).join(" ");
            commands.push(Command { action, name: row.name.replace('-', " "), help, keys });
        }
    }
    commands.sort_by_key(|it| matches!(it.action, Action::Move(_) | Action::Run(_)));
    commands
}

/// The indices of the `commands` that answer to `text`, the likeliest first. A name counts for more
/// than the help.
pub fn find(text: &str, commands: &[Command], matcher: &mut Matcher) -> Vec<usize> {
    if text.trim().is_empty() {
        return (0..commands.len()).collect();
    }
    let words = text.replace('-', " ");
    let pattern = Pattern::new(&words, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
    let mut buffer = Vec::new();
    let mut score = |text: &str| pattern.score(Utf32Str::new(text, &mut buffer), matcher);
    let ranked = commands.iter().enumerate().filter_map(|(index, Command { name, help, .. })| {
        let (by_name, by_all) = (score(name), score(&format!("{name} {help}"))?);
        Some((Reverse((by_name.unwrap_or(by_all), by_name.is_some())), name.len(), index))
    });
    ranked.sorted().map(|(.., index)| index).collect()
}
