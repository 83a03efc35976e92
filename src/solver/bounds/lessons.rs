//! The nogoods that learning searches have found on one board, for the others to read: those that
//! run beside them, and those of later positions.
//!
//! A nogood speaks of its own boxes alone, so it does not matter from which start it was learnt.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::solver::meter::{Lease, Portion};
use crate::solver::space::{CellSet, State, Way};

/// The oldest chapters are forgotten to stay within this.
const ROOM: Portion = Portion { parts: 32, most: 8 << 20 };

/// The kind of subproblem for which nogoods were learnt.
#[derive(Clone, PartialEq, Eq)]
pub struct Scope {
    pub way: Way,
    pub prices: Vec<u32>,
    pub exits: CellSet,
    pub uncounted: CellSet,
}

impl Scope {
    /// Whether `other` counts all the waste that this does, so that its nogoods hold there too.
    pub fn carries_over_to(&self, other: &Self) -> bool {
        self.way == other.way
            && self.prices == other.prices
            && other.exits.is_subset(&self.exits)
            && other.uncounted.is_subset(&self.uncounted)
    }
}

/// Nogoods of one scope, each with its waste.
pub struct Chapter {
    pub scope: Scope,
    pub nogoods: Vec<(State, u32)>,
    pub lease: Lease,
}

#[derive(Default)]
pub struct Lessons(Mutex<Book>);

#[derive(Default)]
struct Book {
    chapters: VecDeque<Arc<Chapter>>,
    forgotten: usize,
    bytes: usize,
}

/// How many chapters a reader has had.
#[derive(Default)]
pub struct Bookmark(usize);

impl Lessons {
    fn lock(&self) -> MutexGuard<'_, Book> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The prices of the latest chapter.
    pub fn prices(&self) -> Option<Vec<u32>> {
        self.lock().chapters.back().map(|chapter| chapter.scope.prices.clone())
    }

    /// Adds a reader's `own` chapter, and gives it all others since its `bookmark`.
    pub fn exchange(&self, own: Option<Chapter>, bookmark: &mut Bookmark) -> Vec<Arc<Chapter>> {
        let mut book = self.lock();
        let read = bookmark.0.saturating_sub(book.forgotten);
        let unread = book.chapters.range(read..).cloned().collect();
        if let Some(own) = own {
            let room = ROOM.of(own.lease.limit());
            book.bytes += own.lease.bytes();
            book.chapters.push_back(Arc::new(own));
            while book.bytes > room
                && let Some(oldest) = book.chapters.pop_front()
            {
                book.bytes -= oldest.lease.bytes();
                book.forgotten += 1;
            }
        }
        bookmark.0 = book.forgotten + book.chapters.len();
        unread
    }
}
