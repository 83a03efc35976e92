//! Undo and redo. Each step holds only what differs, so that a long sitting stays small.

use itertools::{EitherOrBoth, Itertools};

use super::contents::{Contents, Words};
use super::sketch::Sign;
use crate::rules::Square;

/// What to change in the contents to get their neighbour in the history.
#[derive(Clone, Debug)]
struct Patch {
    signs: Vec<(Square, Sign)>,
    words: Option<Words>,
}

impl Patch {
    fn between(from: &Contents, to: &Contents) -> Self {
        let pairs = from.sketch.signs().merge_join_by(to.sketch.signs(), |a, b| a.0.cmp(&b.0));
        let change = |pair| match pair {
            EitherOrBoth::Both(old, new) => (old != new).then_some(new),
            EitherOrBoth::Left((square, _)) => Some((square, Sign::Floor)),
            EitherOrBoth::Right(new) => Some(new),
        };
        let words = (from.words != to.words).then(|| to.words.clone());
        Self { signs: pairs.filter_map(change).collect(), words }
    }

    /// Changes `contents`, and returns the patch that changes it back.
    fn apply(self, contents: &mut Contents) -> Self {
        let swap = |(square, sign)| (square, contents.sketch.put(square, sign));
        Self {
            signs: self.signs.into_iter().map(swap).collect(),
            words: self.words.map(|words| std::mem::replace(&mut contents.words, words)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct History {
    contents: Contents,
    back: Vec<Patch>,
    forth: Vec<Patch>,
}

impl History {
    pub fn new(contents: Contents) -> Self {
        Self { contents, back: Vec::new(), forth: Vec::new() }
    }

    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    /// Makes `contents` the newest. Returns `false`, and keeps no step, if nothing differs.
    pub fn record(&mut self, contents: Contents) -> bool {
        let differs = contents != self.contents;
        if differs {
            self.back.push(Patch::between(&contents, &self.contents));
            self.forth.clear();
            self.contents = contents;
        }
        differs
    }

    /// Lets the newest step lead to `contents`. Returns `false` if that leaves nothing of the step.
    pub fn amend(&mut self, contents: Contents) -> bool {
        self.undo();
        self.forth.clear();
        self.record(contents)
    }

    pub fn undo(&mut self) -> bool {
        self.back.pop().map(|patch| self.forth.push(patch.apply(&mut self.contents))).is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.forth.pop().map(|patch| self.back.push(patch.apply(&mut self.contents))).is_some()
    }
}
