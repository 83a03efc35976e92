//! A collection as its author arranges it: its title, its author, and its levels in order.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use crate::formats::Level;

/// A copy is cheap, since it shares its levels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    pub title: Option<String>,
    pub author: Option<String>,
    pub items: Vec<Item>,
}

/// A level of an outline. It names only its own author, and not that of its collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub key: LevelKey,
    pub level: Arc<Level>,
}

/// A level keeps its key however it is edited or moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LevelKey(u64);

/// A change to an outline, other than to what one level holds.
#[derive(Clone, Debug)]
pub enum OutlineStep {
    Insert(usize, Item),
    Remove(LevelKey),
    Move(LevelKey, usize),
    Name { title: Option<String>, author: Option<String> },
}

impl LevelKey {
    pub fn unused() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Item {
    pub fn new(level: Level) -> Self {
        Self { key: LevelKey::unused(), level: level.into() }
    }
}

impl Outline {
    pub fn index_of(&self, key: LevelKey) -> Option<usize> {
        self.items.iter().position(|item| item.key == key)
    }

    pub fn level(&self, key: LevelKey) -> Option<&Arc<Level>> {
        Some(&self.items[self.index_of(key)?].level)
    }

    /// The index of every level.
    pub fn indices(&self) -> FxHashMap<LevelKey, usize> {
        self.items.iter().map(|item| item.key).zip(0..).collect()
    }

    /// Takes `step`, and returns the step that takes it back. The last level cannot be removed.
    pub fn take(&mut self, step: OutlineStep) -> Option<OutlineStep> {
        Some(match step {
            OutlineStep::Insert(index, item) => {
                let key = item.key;
                self.items.insert(index.min(self.items.len()), item);
                OutlineStep::Remove(key)
            }
            OutlineStep::Remove(key) => {
                let index = self.index_of(key).filter(|_| self.items.len() > 1)?;
                OutlineStep::Insert(index, self.items.remove(index))
            }
            OutlineStep::Move(key, to) => {
                let from = self.index_of(key).filter(|_| to < self.items.len())?;
                let item = self.items.remove(from);
                self.items.insert(to, item);
                OutlineStep::Move(key, from)
            }
            OutlineStep::Name { title, author } => OutlineStep::Name {
                title: std::mem::replace(&mut self.title, title),
                author: std::mem::replace(&mut self.author, author),
            },
        })
    }

    /// `theirs`, with the changes that lead from `base` to this outline. A level that they have
    /// changed has another key, so that no edit ever replaces a level that it was not made to.
    pub fn rebased(&self, base: &Self, theirs: &Self) -> Self {
        let [in_mine, in_base, in_theirs] = [self, base, theirs].map(Self::indices);
        let is_edited =
            |item: &Item| in_base.get(&item.key).is_none_or(|&it| base.items[it] != *item);
        let merged = |item: &Item| {
            let mine = in_mine.get(&item.key).map(|&index| &self.items[index]);
            let their = in_theirs.get(&item.key).map(|&index| &theirs.items[index]);
            match mine {
                Some(mine) if is_edited(mine) => Some(mine.clone()),
                None if in_base.contains_key(&item.key) => None,
                _ => their.cloned(),
            }
        };
        let is_reordered = !self.items.iter().filter_map(|item| in_base.get(&item.key)).is_sorted();
        let (leading, in_leading, other) =
            if is_reordered { (self, &in_mine, theirs) } else { (theirs, &in_theirs, self) };
        // A level that only the other has goes before the next that both have, or else last.
        let mut before = vec![Vec::new(); leading.items.len()];
        let mut waiting = Vec::new();
        for item in &other.items {
            match in_leading.get(&item.key) {
                Some(&index) => before[index].append(&mut waiting),
                None => waiting.push(item),
            }
        }
        let items = before
            .into_iter()
            .zip(&leading.items)
            .flat_map(|(before, item)| before.into_iter().chain([item]));
        Self {
            title: if self.title == base.title { &theirs.title } else { &self.title }.clone(),
            author: if self.author == base.author { &theirs.author } else { &self.author }.clone(),
            items: items.chain(waiting).filter_map(merged).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a level, and its capital is that level once it is edited.
    fn outline(letters: &str) -> Outline {
        let item = |letter: char| {
            let mut level = Level::of_signs("@$.");
            level.title = letter.into();
            Item { key: LevelKey(letter.to_ascii_lowercase().into()), level: level.into() }
        };
        Outline { items: letters.chars().map(item).collect(), ..Outline::default() }
    }

    #[test]
    fn changes_carry_over_to_a_file_that_has_changed_too() {
        for (mine, theirs, merged) in [
            ("aBc", "xabc", "xaBc"),
            ("aBc", "axc", "axBc"),
            ("aBc", "cba", "cBa"),
            ("abcn", "abcx", "abcxn"),
            ("cab", "axbc", "caxb"),
            ("ac", "abcx", "acx"),
            ("abc", "b", "b"),
        ] {
            assert_eq!(outline(mine).rebased(&outline("abc"), &outline(theirs)), outline(merged));
        }
    }

    #[test]
    fn every_step_can_be_taken_back() {
        let mut edited = outline("abc");
        let [a, b] = [0, 1].map(|index| edited.items[index].key);
        let name = OutlineStep::Name { title: Some("Set".into()), author: None };
        let steps = [
            OutlineStep::Move(a, 2),
            OutlineStep::Remove(b),
            OutlineStep::Insert(1, outline("n").items.remove(0)),
            name,
        ];
        let back = steps.map(|step| edited.take(step).unwrap());
        assert_eq!(edited.items, outline("cna").items);
        back.into_iter().rev().for_each(|step| _ = edited.take(step));
        assert_eq!(edited, outline("abc"));
        assert!(outline("a").take(OutlineStep::Remove(a)).is_none());
    }
}
