//! The lines that the player has left, and the bookmarks.

use std::sync::Arc;

use itertools::Itertools;

use super::tree::{Node, Tree};
use crate::rules::{Move, Pushes};

/// Lines and bookmarks, oldest first. Cloning is cheap.
#[derive(Clone, Debug, Default)]
pub struct Lines {
    /// The tree also holds what was deleted since the lines were read.
    pub(super) tree: Arc<Tree>,
    pub(super) kept: Vec<Line>,
    /// The bookmarks deleted since it was read, which a merge must not bring back.
    deleted: Vec<Node>,
}

/// Moves from the start of the level. With a name, it is a bookmark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(super) end: Node,
    pub name: Option<Arc<str>>,
    /// What a level file said under its moves.
    pub notes: Option<Arc<str>>,
    pub helped: bool,
    pub moves: usize,
    pub pushes: Pushes,
}

impl Lines {
    /// The most characters in a name that is typed. One from a file is kept whole.
    pub const NAME_LIMIT: usize = 60;

    pub fn all(&self) -> &[Line] {
        &self.kept
    }

    /// The moves of the line at `index`.
    pub fn moves(&self, index: usize) -> Vec<Move> {
        self.tree.moves_to(self.kept[index].end)
    }

    /// For each line, whether it begins with `moves`.
    pub fn beginning_with(&self, moves: &[Move]) -> Vec<bool> {
        let passes = self.tree.find(moves).map(|node| self.tree.through(node));
        let begins = |line: &Line| passes.as_ref().is_some_and(|passes| passes[line.end.index()]);
        self.kept.iter().map(begins).collect()
    }

    /// The place of the line that ends where `moves` make their last push.
    pub fn place_of(&self, moves: &[Move]) -> Option<usize> {
        let end = self.tree.find(through_last_push(moves))?;
        self.kept.iter().rposition(|line| line.end == end && line.name.is_none())
    }

    /// Whether a line that had no help begins with `moves`.
    pub fn has_own(&self, moves: &[Move]) -> bool {
        self.beginning_with(moves).iter().zip(&self.kept).any(|(&it, line)| it && !line.helped)
    }

    /// Keeps `moves` as far as their last push, if they hold one. A line that another continues
    /// is not kept beside it, unless it has notes or only the longer had help.
    pub fn keep(&mut self, moves: &[Move], helped: bool) {
        let moves = through_last_push(moves);
        let covers = |(&begins, line): (&bool, &Line)| begins && (helped || !line.helped);
        if moves.is_empty() || self.beginning_with(moves).iter().zip(&self.kept).any(covers) {
            return;
        }
        let end = Arc::make_mut(&mut self.tree).grow(Node::START, moves);
        let way: Vec<Node> = self.tree.way_back(end).map(|(node, _)| node).collect();
        self.kept.retain(|line| {
            let place = moves.len().checked_sub(line.moves).and_then(|back| way.get(back));
            let has_words = line.name.is_some() || line.notes.is_some();
            has_words || (helped && !line.helped) || place != Some(&line.end)
        });
        self.add(end, None, helped);
    }

    /// Bookmarks the end of `moves`, unless it is bookmarked. Returns the bookmark's name.
    pub fn bookmark(&mut self, moves: &[Move], name: Option<&str>, helped: bool) -> Arc<str> {
        let end = Arc::make_mut(&mut self.tree).grow(Node::START, moves);
        let is_same = |line: &&mut Line| line.end == end && line.name.is_some();
        if let Some(Line { name: Some(name), helped: was_helped, .. }) =
            self.kept.iter_mut().find(is_same)
        {
            *was_helped &= helped;
            return Arc::clone(name);
        }
        self.kept
            .retain(|line| line.end != end || line.notes.is_some() || (helped && !line.helped));
        let name = name.and_then(tidy).unwrap_or_else(|| self.free_name());
        self.add(end, Some(&name), helped);
        name
    }

    /// Names the line at `index`, which makes it a bookmark. A blank name changes nothing.
    pub fn rename(&mut self, index: usize, name: &str) {
        if let Some(name) = tidy(&String::from_iter(name.chars().take(Self::NAME_LIMIT))) {
            self.kept[index].name = Some(name);
        }
    }

    pub fn delete(&mut self, index: usize) {
        let line = self.kept.remove(index);
        self.deleted.extend(line.name.map(|_| line.end));
    }

    /// Adds what another game has kept, and this one has never held.
    pub(super) fn absorb(&mut self, other: &Self) {
        let same = self.tree.matching(&other.tree);
        for (index, line) in other.kept.iter().enumerate() {
            let is_bookmark = |it: &Line, end| it.end == end && it.name.is_some();
            let was_bookmarked = |end| {
                self.deleted.contains(&end) || self.kept.iter().any(|it| is_bookmark(it, end))
            };
            match (&line.name, same[line.end.index()]) {
                (None, None) => self.keep(&other.moves(index), line.helped),
                (Some(name), end) if !end.is_some_and(was_bookmarked) => {
                    self.bookmark(&other.moves(index), Some(name), line.helped);
                }
                _ => continue,
            }
            self.annotate(&other.moves(index), line.notes.as_deref().unwrap_or_default());
        }
    }

    pub(super) fn add(&mut self, end: Node, name: Option<&str>, helped: bool) -> &mut Line {
        let (moves, pushes) = self.tree.counts(end);
        let name = name.and_then(tidy);
        let pushes = Pushes(pushes);
        self.kept.push_mut(Line { end, name, notes: None, helped, moves: moves as usize, pushes })
    }

    /// Gives these notes to the line or bookmark that ends with `moves`, unless it has some.
    pub(super) fn annotate(&mut self, moves: &[Move], notes: &str) {
        let end = self.tree.find(moves).filter(|_| !notes.is_empty());
        if let Some(line) = end.and_then(|end| self.kept.iter_mut().rfind(|it| it.end == end)) {
            line.notes.get_or_insert_with(|| notes.into());
        }
    }

    fn free_name(&self) -> Arc<str> {
        let number = |line: &Line| line.name.as_ref()?.strip_prefix("Bookmark ")?.parse().ok();
        let last: u32 = self.kept.iter().filter_map(number).max().unwrap_or(0);
        format!("Bookmark {}", u64::from(last) + 1).into()
    }
}

impl PartialEq for Lines {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.tree, &other.tree) || self.kept.len() != other.kept.len() {
            return self.kept == other.kept;
        }
        let same = self.tree.matching(&other.tree);
        self.kept.iter().zip(&other.kept).all(|(ours, theirs)| {
            same[theirs.end.index()].is_some_and(|end| *ours == Line { end, ..theirs.clone() })
        })
    }
}

impl Eq for Lines {}

/// `moves` without the walk at their end.
pub fn through_last_push(moves: &[Move]) -> &[Move] {
    &moves[..moves.iter().rposition(|step| step.is_push()).map_or(0, |last| last + 1)]
}

/// Names reach the terminal and level files, so each is one line of plain text.
fn tidy(name: &str) -> Option<Arc<str>> {
    let name = name.replace(char::is_control, " ").split_whitespace().join(" ");
    (!name.is_empty()).then(|| name.into())
}
