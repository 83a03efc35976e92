//! How new a position is, among those that are as far from the end.

use rustc_hash::FxHashMap;

use crate::rules::Direction;
use crate::solver::meter::{Lease, Stop};
use crate::solver::space::{Cell, CellSet, Shift};

/// A bound, and the cell and direction in which a box has just arrived.
type Row = (u32, Cell, Direction);

/// Remembers, for each bound, which pairs have been seen of a box's arrival and another box's cell.
///
/// A position that shows a new pair has rank 0. One that does not is compared with the others
/// that did not, for rank 1, and so on. So ranks go on telling positions apart long after every
/// pair has been seen once.
pub struct Novelty {
    ranks: usize,
    /// Where in `partners` each row's cells of rank 0 begin. The others follow it.
    rows: FxHashMap<Row, usize>,
    partners: Vec<u64>,
    lease: Lease,
}

impl Novelty {
    /// No position gets a higher rank than `ranks`.
    pub fn new(ranks: usize, lease: Lease) -> Self {
        Self { ranks, rows: FxHashMap::default(), partners: Vec::new(), lease }
    }

    /// Ranks and records `boxes`, which `shift` has brought about and whose bound is `bound`.
    #[inline]
    pub fn rank(&mut self, bound: u32, shift: Shift, boxes: &CellSet) -> Result<u32, Stop> {
        let (boxes, key) = (boxes.words(), (bound, shift.to, shift.direction));
        let length = self.ranks * boxes.len();
        let first = match self.rows.get(&key) {
            Some(&first) => first,
            None => self.add_row(key, length)?,
        };
        let mut rank = 0;
        for partners in self.partners[first..][..length].chunks_exact_mut(boxes.len()) {
            let mut new = 0;
            for (seen, &word) in partners.iter_mut().zip(boxes) {
                new |= word & !*seen;
                *seen |= word;
            }
            if new != 0 {
                break;
            }
            rank += 1;
        }
        Ok(rank)
    }

    #[cold]
    fn add_row(&mut self, key: Row, length: usize) -> Result<usize, Stop> {
        let first = self.partners.len();
        // An entry of the index, with room for it to grow.
        self.lease.grow(3 * size_of::<(Row, usize)>())?;
        self.lease.lengthen(&mut self.partners, first + length)?;
        self.rows.insert(key, first);
        Ok(first)
    }
}

#[test]
fn a_pair_is_new_once_at_each_rank_and_each_bound() {
    crate::solver::find::tests::with_meter(|meter| {
        let mut novelty = Novelty::new(2, meter.lease());
        let shift =
            Shift { from: Cell(1), to: Cell(2), player: Cell(1), direction: Direction::Right };
        let mut rank = |bound, others: [u32; 2]| {
            let mut boxes = CellSet::new(100);
            boxes.extend(others.map(Cell).into_iter().chain([shift.to]));
            novelty.rank(bound, shift, &boxes).unwrap()
        };
        assert_eq!([rank(9, [5, 70]), rank(9, [6, 71])], [0, 0]);
        assert_eq!([rank(9, [5, 71]), rank(9, [6, 70])], [1, 1]);
        assert_eq!([rank(9, [70, 71]), rank(9, [5, 6])], [2, 2]);
        assert_eq!([rank(9, [5, 72]), rank(8, [5, 6])], [0, 0]);
    });
}
