//! Squares by number, and sets of them as bitboards sized to the level.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use smallvec::SmallVec;

/// A square of a [`Maze`](super::Maze), numbered in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u32);

impl Cell {
    /// Stands for every wall. Its neighbours are itself, so looking past a wall is safe.
    pub const WALL: Self = Self(0);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of cells, one bit each. Up to 384 cells it needs no allocation.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct CellSet(SmallVec<[u64; 6]>);

impl CellSet {
    /// An empty set with room for `cells`.
    pub fn new(cells: usize) -> Self {
        Self(SmallVec::from_elem(0, cells.div_ceil(64)))
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.0 % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.0 % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.0 % 64));
    }

    #[inline]
    pub fn carry(&mut self, from: Cell, to: Cell) {
        self.remove(from);
        self.insert(to);
    }

    #[inline]
    pub fn with(&self, cell: Cell) -> Self {
        let mut more = self.clone();
        more.insert(cell);
        more
    }

    #[inline]
    pub fn without(&self, cell: Cell) -> Self {
        let mut fewer = self.clone();
        fewer.remove(cell);
        fewer
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<Cell> {
        self.iter().next()
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.0.iter().zip(other.words()).any(|(ours, theirs)| ours & theirs != 0)
    }

    /// How many cells are in both sets.
    #[inline]
    pub fn count_shared(&self, other: &Self) -> usize {
        let shared = self.0.iter().zip(other.words()).map(|(ours, theirs)| ours & theirs);
        shared.map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(other.words()).all(|(ours, theirs)| ours & !theirs == 0)
    }

    /// The cells in rising order.
    #[inline]
    pub fn iter(&self) -> Cells<'_> {
        Cells { words: self.0.iter(), word: 0, end: 0 }
    }

    #[inline]
    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        for (ours, &theirs) in self.0.iter_mut().zip(other.words()) {
            *ours = operation(*ours, theirs);
        }
    }
}

/// The derived clone would copy word by word, checking the capacity each time.
impl Clone for CellSet {
    #[inline]
    fn clone(&self) -> Self {
        match self.0.len() {
            length @ 0..=6 => {
                let words = std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0));
                Self(SmallVec::from_buf_and_len(words, length))
            }
            _ => Self(SmallVec::from_slice(&self.0)),
        }
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

macro_rules! set_operator {
    ($Operator:ident $method:ident, $Assign:ident $assign:ident, $operation:expr) => {
        impl $Assign<&CellSet> for CellSet {
            #[inline]
            fn $assign(&mut self, other: &CellSet) {
                self.combine(other, $operation);
            }
        }

        impl $Operator for &CellSet {
            type Output = CellSet;

            #[inline]
            fn $method(self, other: Self) -> CellSet {
                let mut result = self.clone();
                result.$assign(other);
                result
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |ours, theirs| ours | theirs);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |ours, theirs| ours & theirs);
set_operator!(Sub sub, SubAssign sub_assign, |ours, theirs| ours & !theirs);

pub struct Cells<'a> {
    words: std::slice::Iter<'a, u64>,
    word: u64,
    /// The first cell after those of `word`.
    end: u32,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.word == 0 {
            self.word = *self.words.next()?;
            self.end += 64;
        }
        let cell = Cell(self.end - 64 + self.word.trailing_zeros());
        self.word &= self.word - 1;
        Some(cell)
    }
}
