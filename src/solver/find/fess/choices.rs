//! The macro moves of one position, with their scores and weights.

use super::score::Choice;
use crate::solver::meter::{Lease, Stop};

/// On a vast open floor, only the best so many macro moves of each box are kept.
const MOST_PER_BOX: usize = 1000;

/// A list of choices, box by box.
pub struct Choices {
    pub list: Vec<Choice>,
    lease: Lease,
}

impl Choices {
    pub fn new(lease: Lease) -> Self {
        Self { list: Vec::new(), lease }
    }

    /// Adds all the macro moves of one box.
    #[inline]
    pub fn add(&mut self, macro_moves: impl ExactSizeIterator<Item = Choice>) -> Result<(), Stop> {
        let (first, count) = (self.list.len(), macro_moves.len());
        self.lease.reserve(&mut self.list, count)?;
        self.list.extend(macro_moves);
        if count > MOST_PER_BOX {
            self.list[first..].select_nth_unstable(MOST_PER_BOX);
            self.list.truncate(first + MOST_PER_BOX);
        }
        Ok(())
    }

    /// Gives each choice its weight. A box's best macro move weighs 1, its next two 2, its next
    /// four 3, and so on.
    pub fn weigh(&mut self) -> impl Iterator<Item = (u32, Choice)> {
        let same_box = |one: &Choice, other: &Choice| one.macro_move.from == other.macro_move.from;
        self.list.chunk_by_mut(same_box).flat_map(|macro_moves| {
            macro_moves.sort_unstable();
            (1_u32..).zip(&*macro_moves).map(|(rank, &choice)| (1 + rank.ilog2(), choice))
        })
    }
}
