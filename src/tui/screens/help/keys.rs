//! Which keys the help lists over a screen, under which headings, and how it spells them.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::rules::Direction::Left;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Group, Keymap, Row, Scope, Topic};
use crate::tui::screen::Screen;

pub const KEYS_WIDTH: usize = 17;

/// All that a newcomer needs.
#[rustfmt::skip]
const FIRST: [Action; 12] = {
    use Action::*;
    [
        Move(Left), Undo, Restart, Rewind,
        GentleHint, Hint, Explain, AutoSolve,
        Review, Browse, Commands, Quit,
    ]
};

pub struct Section {
    pub heading: &'static str,
    /// Keys as they are spelt, and what they do.
    pub entries: Vec<(String, &'static str)>,
}

/// Actions that share a line of the help.
struct Entry {
    group: &'static Group,
    actions: Vec<Action>,
    help: &'static str,
}

/// The first section has the keys that matter most on `screen`. The others follow by topic.
pub fn sections(screen: &dyn Screen, cx: &Context) -> Vec<Section> {
    let (scope, mut entries) = (screen.scope(), entries(&cx.keymap));
    let spelt = |entry: Entry| (keys(&cx.keymap, &entry.actions), entry.help);
    let first = if scope == Scope::Play {
        entries.retain(|it| it.group.only_on.is_empty() || it.group.only_on.contains(&scope));
        if cx.session.play.is_draft {
            entries.retain(|it| it.group.topic != Topic::Levels);
        }
        let rank = |entry: &Entry| FIRST.iter().position(|&action| action == entry.actions[0]);
        let first = entries.extract_if(.., |it| rank(it).is_some()).sorted_by_key(rank);
        Section { heading: "First keys", entries: first.map(spelt).collect() }
    } else {
        let own = entries.extract_if(.., |it| it.group.only_on.contains(&scope)).collect_vec();
        entries.retain(|it| it.group.only_on.is_empty() && it.group.is_everywhere(it.actions[0]));
        entries.retain(|it| !cx.keymap.is_shadowed(it.actions[0], scope));
        let is_listed = |action| own.iter().chain(&entries).any(|it| it.actions.contains(action));
        let mut borrowed = screen.borrowed_keys(cx);
        borrowed.retain(|(actions, _)| !actions.iter().all(is_listed));
        let borrowed = borrowed.iter().map(|&(actions, help)| (keys(&cx.keymap, actions), help));
        let entries = borrowed.chain(own.into_iter().map(spelt)).collect();
        Section { heading: "On this screen", entries }
    };
    let by_topic = entries.into_iter().into_group_map_by(|entry| entry.group.topic);
    let rest = by_topic.into_iter().sorted_by_key(|&(topic, _)| topic).map(|(topic, entries)| {
        Section { heading: topic.heading(), entries: entries.into_iter().map(spelt).collect() }
    });
    let mut sections = [first].into_iter().chain(rest).collect_vec();
    for section in &mut sections {
        // The settings may have left an action without a key.
        section.entries.retain(|(keys, _)| !keys.is_empty());
    }
    sections
}

fn entries(keymap: &Keymap) -> Vec<Entry> {
    let rows: Vec<(&'static Group, &'static Row)> = keymap.rows().collect();
    let entry = |rows: &[(&'static Group, &'static Row)]| Entry {
        group: rows[0].0,
        actions: rows.iter().map(|(_, row)| row.action).collect(),
        help: rows[0].1.help,
    };
    rows.chunk_by(|_, (_, next)| next.help.is_empty()).map(entry).collect()
}

/// The first keys of all `actions`, then their second keys, and so on while they fit.
fn keys(keymap: &Keymap, actions: &[Action]) -> String {
    let nth = |n: usize| -> Vec<String> {
        actions.iter().filter_map(|&action| Some(keymap.keys(action).nth(n)?.to_string())).collect()
    };
    let spelt = |set: Vec<String>| four_ways(&set).unwrap_or_else(|| set.join(" "));
    let mut keys = spelt(nth(0));
    for set in (1..).map(nth).take_while(|set| set.len() == actions.len()).map(spelt) {
        if keys.width() + 1 + set.width() + 2 <= KEYS_WIDTH {
            keys = format!("{keys} {set}");
        }
    }
    keys
}

/// Four direction keys as one word, spelt as people know it.
fn four_ways(keys: &[String]) -> Option<String> {
    let prefix = if keys.iter().all(|key| key.starts_with("Shift-")) { "Shift-" } else { "" };
    let word: String = keys.iter().map(|key| &key[prefix.len()..]).collect();
    let familiar = match word.as_str() {
        "aswd" => "wasd",
        "ASWD" => "WASD",
        word => word,
    };
    (keys.len() == 4 && word.chars().count() == 4).then(|| format!("{prefix}{familiar}"))
}
