//! What decides among equally good shifts, so that no two searches go the same way.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::solver::space::Cell;

/// An arbitrary rank for each cell. By default all are the same.
#[derive(Clone, Copy, Default)]
pub struct TieBreaks(u64);

impl TieBreaks {
    /// The first of a sequence that no other `variant` meets.
    pub fn of(variant: usize) -> Self {
        Self((variant as u64) << 32)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn rank(self, cell: Cell) -> u16 {
        let mix = |word: u64| FxBuildHasher.hash_one(word);
        if self.0 == 0 { 0 } else { mix(mix(mix(self.0) ^ u64::from(cell.0))) as u16 }
    }
}
