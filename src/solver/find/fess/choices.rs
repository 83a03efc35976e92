//! The macro moves of one position, with their scores and weights.

use std::ops::Deref;

use super::score::Choice;
use crate::solver::meter::{Lease, Stop};
use crate::solver::space::Cell;

/// On a vast open floor, only the best so many macro moves of each box are kept.
const MOST_PER_BOX: usize = 1000;
/// The extra weight of a macro move that owes nothing to the one before it.
const UNRELATED: u32 = 2;

/// A list of choices, box by box.
pub struct Choices {
    list: Vec<Choice>,
    lease: Lease,
}

impl Choices {
    pub fn new(lease: Lease) -> Self {
        Self { list: Vec::new(), lease }
    }

    pub fn clear(&mut self) {
        self.list.clear();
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

    /// Strikes out one choice. The list is then no longer in order.
    pub fn strike(&mut self, index: usize) {
        self.list.swap_remove(index);
    }

    /// Gives each choice its weight.
    ///
    /// A box's best macro move weighs 1, its next two 2, its next four 3, and so on. If the
    /// position came from one with the choices `before` by a macro move to `moved`, then whatever
    /// could have been done without that macro move weighs more. That keeps a path at work on one
    /// obstacle, instead of trying every combination of macro moves that have nothing to do with
    /// each other.
    pub fn weigh<'a>(
        &'a mut self,
        before: &'a mut Self,
        moved: Option<Cell>,
    ) -> impl Iterator<Item = (u32, Choice)> {
        let ends = |choice: &Choice| (choice.macro_move.from, choice.macro_move.to);
        let same_box = |one: &Choice, other: &Choice| one.macro_move.from == other.macro_move.from;
        let mut earlier = before.list.chunk_by_mut(same_box).peekable();
        self.list.chunk_by_mut(same_box).flat_map(move |macro_moves| {
            let from = macro_moves[0].macro_move.from;
            while earlier.next_if(|old| old[0].macro_move.from < from).is_some() {}
            let old = earlier.next_if(|old| old[0].macro_move.from == from).unwrap_or_default();
            old.sort_unstable_by_key(ends);
            macro_moves.sort_unstable();
            let mut ranks = [0_u32; 2];
            macro_moves.iter().map(move |&choice| {
                let unrelated =
                    moved == Some(from) || old.binary_search_by_key(&ends(&choice), ends).is_ok();
                let rank = &mut ranks[usize::from(unrelated)];
                *rank += 1;
                (1 + rank.ilog2() + UNRELATED * u32::from(unrelated), choice)
            })
        })
    }
}

impl Deref for Choices {
    type Target = [Choice];

    fn deref(&self) -> &[Choice] {
        &self.list
    }
}
