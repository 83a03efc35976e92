//! Walls and boxes as clumps, which tell without a flood fill what a box would cut off.
//!
//! Obstacles that touch, even at a corner, form a clump that the player cannot cross. A box that
//! touches one clump twice closes a fence, and so splits a region. A box that joins two clumps of
//! wall splits nothing, but takes away a way round.

use crate::rules::Direction;
use crate::solver::space::{Cell, CellSet, Maze};

/// The steps to the eight squares round one, clockwise from the left: every second one is a side.
const RING: [(isize, isize); 8] =
    [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)];

/// An island of wall or a box. Islands have the lowest numbers.
type Piece = u32;
const NO_PIECE: Piece = 0;

/// Some of the four sides of a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SideSet(u8);

impl SideSet {
    #[inline]
    pub fn contains(self, side: Direction) -> bool {
        self.0 >> side as u8 & 1 != 0
    }

    #[inline]
    pub fn add(&mut self, others: Self) {
        self.0 |= others.0;
    }
}

/// What a box on some cell does to the player's freedom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    /// The sides of the box that the player can walk to.
    pub sides: SideSet,
    /// The regions that the box adds.
    pub regions: u8,
    /// The ways round an island of wall that the box closes.
    pub loops: u8,
}

/// A box that is off the board.
#[must_use]
pub struct Lifted(Cell, Piece);

pub struct Obstacles {
    /// For each cell, where in `piece_at` the squares round it are.
    rings: Vec<[u32; 8]>,
    /// An entry for each cell, then one for each island.
    piece_at: Vec<Piece>,
    /// For each cell, which squares of its ring hold a piece.
    blocked: Vec<u8>,
    islands: u32,
    boxes: Vec<Cell>,
    contacts: Vec<(Piece, Piece)>,
    /// The lowest piece in each piece's clump.
    clump: Vec<Piece>,
    /// The box that `clump` leaves out.
    left_out: Piece,
}

impl Obstacles {
    pub const BYTES_PER_CELL: usize = 96;

    pub fn new(maze: &Maze) -> Self {
        let (rings, islands) = find_rings(maze);
        let piece_at = std::iter::repeat_n(NO_PIECE, maze.size()).chain(1..=islands).collect();
        let walls = |ring: &[u32; 8]| {
            (0..8).map(|at| u8::from(ring[at] as usize >= maze.size()) << at).sum::<u8>()
        };
        let mut blocked: Vec<u8> = rings.iter().map(walls).collect();
        blocked.resize(maze.size() + islands as usize, 0);
        let (boxes, contacts, clump) = Default::default();
        Self { rings, piece_at, blocked, islands, boxes, contacts, clump, left_out: NO_PIECE }
    }

    /// Replaces the boxes, and returns how many ways round an island they close.
    pub fn arrange(&mut self, boxes: &CellSet) -> usize {
        while let Some(cell) = self.boxes.pop() {
            self.swap(cell, NO_PIECE);
        }
        self.contacts.clear();
        for (piece, cell) in (self.islands + 1..).zip(boxes.iter()) {
            self.boxes.push(cell);
            self.swap(cell, piece);
            let mut last = NO_PIECE;
            for at in self.rings[cell.index()] {
                let other = self.piece_at[at as usize];
                if other != NO_PIECE && other != last {
                    self.contacts.push((piece, other));
                    last = other;
                }
            }
        }
        self.form_clumps(NO_PIECE);
        (1..=self.islands).filter(|&island| self.clump[island as usize] != island).count()
    }

    /// Takes the box on `cell` off the board, until it is put back.
    pub fn lift(&mut self, cell: Cell) -> Lifted {
        let piece = self.swap(cell, NO_PIECE);
        // A box that touches others in one place at most holds no clump together.
        let left_out = if self.pattern(cell).count > 1 { piece } else { NO_PIECE };
        if left_out != self.left_out {
            self.form_clumps(left_out);
        }
        Lifted(cell, piece)
    }

    pub fn put_back(&mut self, Lifted(cell, piece): Lifted) {
        self.swap(cell, piece);
    }

    /// A guess at the effort of [`Self::arrange`] or [`Self::lift`].
    pub fn effort(&self) -> usize {
        self.clump.len() * 3 + self.contacts.len() * 4
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        (cell != Cell::WALL) & (self.piece_at[cell.index()] == NO_PIECE)
    }

    /// The effect of a box on the free `cell`, with the player on its free `side`.
    #[inline]
    pub fn cut(&self, cell: Cell, side: Direction) -> Cut {
        let gaps = self.pattern(cell);
        let mut cut = Cut { sides: gaps.free, regions: 0, loops: 0 };
        if gaps.count < 2 {
            return cut;
        }
        let (mut clumps, mut walls) = ([NO_PIECE; 4], 0u8);
        for index in 0..usize::from(gaps.count) {
            let at = self.rings[cell.index()][usize::from(gaps.stretches[index].square)];
            let clump = self.clump[self.piece_at[at as usize] as usize];
            clumps[index] = clump;
            match clumps[..index].iter().rposition(|&earlier| earlier == clump) {
                Some(earlier) => {
                    let fenced = gaps.stretches[index].passed ^ gaps.stretches[earlier].passed;
                    cut.sides.0 &= if SideSet(fenced).contains(side) { fenced } else { !fenced };
                    cut.regions += 1;
                }
                None => walls += u8::from(clump <= self.islands),
            }
        }
        Cut { loops: walls.saturating_sub(1), ..cut }
    }

    #[inline]
    fn pattern(&self, cell: Cell) -> &'static Pattern {
        &PATTERNS[usize::from(self.blocked[cell.index()])]
    }

    /// Puts a box on the free `cell`, or takes one off, and returns what was there.
    #[inline]
    fn swap(&mut self, cell: Cell, piece: Piece) -> Piece {
        for (index, &at) in self.rings[cell.index()].iter().enumerate() {
            self.blocked[at as usize] ^= 1 << ((index + 4) % 8);
        }
        std::mem::replace(&mut self.piece_at[cell.index()], piece)
    }

    /// Union-find, in which the lower piece is always the parent.
    fn form_clumps(&mut self, left_out: Piece) {
        self.left_out = left_out;
        let clump = &mut self.clump;
        clump.clear();
        clump.extend(0..self.islands + 1 + self.boxes.len() as u32);
        for &(one, other) in &self.contacts {
            if one != left_out && other != left_out {
                let (one, other) = (root(clump, one), root(clump, other));
                clump[one.max(other) as usize] = one.min(other);
            }
        }
        for piece in 0..clump.len() {
            clump[piece] = clump[clump[piece] as usize];
        }
    }
}

#[inline]
fn root(parents: &mut [Piece], mut piece: Piece) -> Piece {
    while parents[piece as usize] != piece {
        parents[piece as usize] = parents[parents[piece as usize] as usize];
        piece = parents[piece as usize];
    }
    piece
}

/// How the blocked squares of a ring part its free sides.
#[derive(Clone, Copy)]
struct Pattern {
    free: SideSet,
    count: u8,
    stretches: [Stretch; 4],
}

/// The obstacles between one free side and the next.
#[derive(Clone, Copy)]
struct Stretch {
    /// One of them, by its place in the ring.
    square: u8,
    /// The sides that come before it.
    passed: u8,
}

/// The pattern for each set of blocked squares.
static PATTERNS: [Pattern; 256] = {
    let stretches = [Stretch { square: 0, passed: 0 }; 4];
    let mut patterns = [Pattern { free: SideSet(0), count: 0, stretches }; 256];
    let mut index = 0;
    while index < 256 * 4 {
        let (blocked, side) = (index / 4, index % 4);
        let (corner, next) = (side * 2 + 1, (side * 2 + 2) % 8);
        let pattern = &mut patterns[blocked];
        if blocked >> (side * 2) & 1 == 0 {
            pattern.free.0 |= 1 << side;
            let square = if blocked >> corner & 1 != 0 { corner } else { next };
            if blocked >> square & 1 != 0 {
                let stretch = Stretch { square: square as u8, passed: (2 << side) - 1 };
                pattern.stretches[pattern.count as usize] = stretch;
                pattern.count += 1;
            }
        }
        index += 1;
    }
    patterns
};

/// The ring of each cell, in which the islands follow the cells, and the number of islands.
fn find_rings(maze: &Maze) -> (Vec<[u32; 8]>, u32) {
    const UNSEEN: u32 = u32::MAX;
    // A margin above and below; the column of wall that starts each row serves on both sides.
    let margin = maze.stride() + 1;
    let mut grid = vec![UNSEEN; maze.size() + 2 * margin];
    maze.floor().iter().for_each(|cell| grid[cell.index() + margin] = cell.0);
    let steps = RING.map(|(down, right)| down * maze.stride() as isize + right);
    let ring = |at: usize| steps.map(|step| at.wrapping_add_signed(step));
    let (mut islands, mut pending) = (0, Vec::new());
    for seed in 0..grid.len() {
        if grid[seed] == UNSEEN {
            pending.push(seed);
            while let Some(at) = pending.pop() {
                if grid.get(at) == Some(&UNSEEN) {
                    grid[at] = maze.size() as u32 + islands;
                    pending.extend(ring(at));
                }
            }
            islands += 1;
        }
    }
    ((0..maze.size()).map(|cell| ring(cell + margin).map(|at| grid[at])).collect(), islands)
}
