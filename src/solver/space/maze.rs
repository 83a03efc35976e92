//! The inside of a board laid out for bitboards, and the flood fill over it.

use super::{Cell, CellSet};
use crate::rules::{Board, Direction, Frame, Square};

/// The squares that the player could reach if there were no boxes. A column of wall starts each
/// row, so that shifting a bitboard sideways never wraps into the next row.
pub struct Maze {
    frame: Frame,
    stride: u32,
    neighbours: Vec<[Cell; 4]>,
    floor: CellSet,
    goals: CellSet,
}

impl Maze {
    pub fn new(board: &Board) -> Self {
        let inside = board.inside();
        let frame = Frame::round(inside.iter().copied());
        let stride = u32::from(frame.width) + 1;
        let size = stride as usize * usize::from(frame.height);
        let (floor, goals) = (CellSet::new(size), CellSet::new(size));
        let mut maze =
            Self { frame, stride, neighbours: vec![[Cell::WALL; 4]; size], floor, goals };
        // In reading order, the neighbours to the left and above are already known.
        for &square in &inside {
            let cell = maze.cell(square);
            maze.floor.insert(cell);
            maze.link(cell, Direction::Left, Cell(cell.0 - 1));
            maze.link(cell, Direction::Up, Cell(cell.0.saturating_sub(stride)));
        }
        let goals = board.goals().iter().filter(|&&goal| board.is_inside(goal));
        maze.goals = maze.set_of(goals.map(|&goal| maze.cell(goal)));
        maze
    }

    #[inline]
    fn link(&mut self, cell: Cell, direction: Direction, next: Cell) {
        if self.floor.contains(next) {
            self.neighbours[cell.index()][direction as usize] = next;
            self.neighbours[next.index()][direction.opposite() as usize] = cell;
        }
    }

    /// The cell of a square that is inside.
    pub fn cell(&self, square: Square) -> Cell {
        let Square { row, column } = self.frame.within(square);
        Cell(u32::from(row) * self.stride + u32::from(column) + 1)
    }

    pub fn square(&self, cell: Cell) -> Square {
        let (row, column) = (cell.0 / self.stride, cell.0 % self.stride - 1);
        self.frame.on_board(Square::new(row as u16, column as u16))
    }

    /// The length of a table with an entry for each cell.
    pub fn size(&self) -> usize {
        self.neighbours.len()
    }

    /// How far apart the numbers of two cells are when one lies below the other.
    pub fn stride(&self) -> usize {
        self.stride as usize
    }

    /// The smallest rectangle round the floor.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    pub fn floor(&self) -> &CellSet {
        &self.floor
    }

    pub fn goals(&self) -> &CellSet {
        &self.goals
    }

    pub fn empty_set(&self) -> CellSet {
        CellSet::new(self.size())
    }

    pub fn set_of(&self, cells: impl IntoIterator<Item = Cell>) -> CellSet {
        let mut set = self.empty_set();
        set.extend(cells);
        set
    }

    /// The neighbour of `cell`, or [`Cell::WALL`].
    #[inline]
    pub fn next(&self, cell: Cell, direction: Direction) -> Cell {
        self.neighbours[cell.index()][direction as usize]
    }

    /// The neighbours of `cell` in the order of [`Direction::ALL`].
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> [Cell; 4] {
        self.neighbours[cell.index()]
    }

    /// The members of `among` that have a neighbour in `area`.
    #[inline]
    pub fn touching(&self, among: &CellSet, area: &CellSet) -> CellSet {
        if self.stride >= 64 {
            let touches = |&cell: &Cell| self.neighbours(cell).iter().any(|&it| area.contains(it));
            return self.set_of(among.iter().filter(touches));
        }
        let (mut result, area, stride) = (among.clone(), area.words(), self.stride);
        let mut before = 0;
        for (index, (word, &here)) in result.words_mut().iter_mut().zip(area).enumerate() {
            let after = area.get(index + 1).copied().unwrap_or(0);
            let within = here << 1 | here >> 1 | here << stride | here >> stride;
            *word &= within | self.spill_up(before) | self.spill_down(after);
            before = here;
        }
        result
    }

    /// The cells that can be walked to from `from` without entering `blocked`.
    #[inline]
    pub fn region(&self, blocked: &CellSet, from: Cell) -> CellSet {
        let mut region = self.empty_set();
        self.flood(blocked, from, &mut region);
        region
    }

    /// Adds the region round `from` to `region`.
    pub fn flood(&self, blocked: &CellSet, from: Cell, region: &mut CellSet) {
        region.insert(from);
        if self.floods_by_words() {
            self.flood_by_words(blocked.words(), from, region.words_mut());
        } else {
            self.flood_by_cells(blocked, from, region);
        }
    }

    /// Fills one word until it is stable, then spills into the words on either side.
    fn flood_by_words(&self, blocked: &[u64], from: Cell, region: &mut [u64]) {
        let (floor, blocked) = (&self.floor.words()[..region.len()], &blocked[..region.len()]);
        let mut unsettled: u64 = 1 << (from.0 / 64);
        while unsettled != 0 {
            let index = unsettled.trailing_zeros() as usize;
            unsettled &= unsettled - 1;
            let filled = self.fill_word(region[index], floor[index] & !blocked[index]);
            region[index] = filled;
            let spills = [
                (index.wrapping_sub(1), self.spill_down(filled)),
                (index + 1, self.spill_up(filled)),
            ];
            for (next, spill) in spills {
                if next < region.len() {
                    let new = spill & floor[next] & !blocked[next] & !region[next];
                    region[next] |= new;
                    unsettled |= u64::from(new != 0) << next;
                }
            }
        }
    }

    #[inline]
    fn fill_word(&self, mut filled: u64, free: u64) -> u64 {
        // Adding a seed to a run of free bits carries through the run, filling it in one step.
        let grow = |seeds: u64| {
            let near = seeds >> 1 | seeds >> self.stride | seeds << self.stride;
            seeds | (near | free.wrapping_add(seeds) ^ free) & free
        };
        loop {
            let once = grow(grow(filled));
            filled = grow(once);
            if filled == once {
                return filled;
            }
        }
    }

    /// The neighbours of the cells of `word` in the next word.
    #[inline]
    fn spill_up(&self, word: u64) -> u64 {
        word >> 63 | word >> (64 - self.stride)
    }

    /// The neighbours of the cells of `word` in the word before.
    #[inline]
    fn spill_down(&self, word: u64) -> u64 {
        word << 63 | word << (64 - self.stride)
    }

    fn flood_by_cells(&self, blocked: &CellSet, from: Cell, region: &mut CellSet) {
        let mut pending = vec![from];
        while let Some(cell) = pending.pop() {
            for next in self.neighbours(cell) {
                if next != Cell::WALL && !blocked.contains(next) && !region.contains(next) {
                    region.insert(next);
                    pending.push(next);
                }
            }
        }
    }

    /// Each region of the floor that `blocked` leaves.
    pub fn regions<'a>(&'a self, blocked: &'a CellSet) -> impl Iterator<Item = CellSet> + 'a {
        let mut left = &self.floor - blocked;
        std::iter::from_fn(move || {
            let region = self.region(blocked, left.first()?);
            left -= &region;
            Some(region)
        })
    }

    /// A guess at the effort of one flood fill.
    pub fn flood_effort(&self) -> usize {
        if self.floods_by_words() { 20 + self.size() / 3 } else { self.size() * 4 }
    }

    fn floods_by_words(&self) -> bool {
        self.stride < 64 && self.size() <= 64 * 64
    }
}
