//! Undo and redo. Each step holds only what differs, so that a long sitting stays small.

use itertools::{EitherOrBoth, Itertools};

use super::page::{Page, Words};
use super::sketch::Sign;
use crate::rules::Square;

/// What to put on a page to get its neighbour in the history.
#[derive(Clone, Debug)]
struct Patch {
    signs: Vec<(Square, Sign)>,
    words: Option<Words>,
}

impl Patch {
    fn between(from: &Page, to: &Page) -> Self {
        let pairs = from.sketch.signs().merge_join_by(to.sketch.signs(), |a, b| a.0.cmp(&b.0));
        let change = |pair| match pair {
            EitherOrBoth::Both(old, new) => (old != new).then_some(new),
            EitherOrBoth::Left((square, _)) => Some((square, Sign::Floor)),
            EitherOrBoth::Right(new) => Some(new),
        };
        let words = (from.words != to.words).then(|| to.words.clone());
        Self { signs: pairs.filter_map(change).collect(), words }
    }

    /// Changes `page`, and returns the patch that changes it back.
    fn apply(self, page: &mut Page) -> Self {
        let swap = |(square, sign)| (square, page.sketch.put(square, sign));
        Self {
            signs: self.signs.into_iter().map(swap).collect(),
            words: self.words.map(|words| std::mem::replace(&mut page.words, words)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct History {
    page: Page,
    back: Vec<Patch>,
    forth: Vec<Patch>,
}

impl History {
    pub fn new(page: Page) -> Self {
        Self { page, back: Vec::new(), forth: Vec::new() }
    }

    pub fn page(&self) -> &Page {
        &self.page
    }

    /// Makes `page` the newest. Returns `false`, and keeps no step, if it is the same.
    pub fn record(&mut self, page: Page) -> bool {
        let differs = page != self.page;
        if differs {
            self.back.push(Patch::between(&page, &self.page));
            self.forth.clear();
            self.page = page;
        }
        differs
    }

    /// Lets the newest step lead to `page`. Returns `false` if that leaves nothing of the step.
    pub fn amend(&mut self, page: Page) -> bool {
        self.undo();
        self.forth.clear();
        self.record(page)
    }

    pub fn undo(&mut self) -> bool {
        self.back.pop().map(|patch| self.forth.push(patch.apply(&mut self.page))).is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.forth.pop().map(|patch| self.back.push(patch.apply(&mut self.page))).is_some()
    }
}
