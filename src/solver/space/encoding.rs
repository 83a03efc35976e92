//! A state in as few 32-bit words as its level allows.

use super::{Cell, CellSet, Maze, State};

/// Writes the player's cell and then the boxes: one bit for each cell that can hold a box, or a
/// list of their numbers where that is shorter.
#[derive(Clone)]
pub struct Encoding {
    number_of: Vec<u32>,
    cell_of: Vec<Cell>,
    player_bits: usize,
    layout: Layout,
    words: usize,
}

#[derive(Clone, Copy)]
enum Layout {
    Bitmap,
    List { boxes: usize, bits_each: usize },
}

impl Encoding {
    /// For states with exactly `boxes` boxes, all on `live` cells.
    pub fn new(maze: &Maze, live: &CellSet, boxes: usize) -> Self {
        let cell_of: Vec<Cell> = live.iter().collect();
        let mut number_of = vec![0; maze.size()];
        (0..).zip(&cell_of).for_each(|(number, cell)| number_of[cell.index()] = number);
        let bits_for = |count: usize| count.next_power_of_two().ilog2() as usize;
        let (player_bits, bits_each) = (bits_for(maze.size()), bits_for(cell_of.len()));
        let words_for = |box_bits: usize| (player_bits + box_bits).div_ceil(32);
        let (words, layout) = match (words_for(boxes * bits_each), words_for(cell_of.len())) {
            (list, bitmap) if list < bitmap => (list, Layout::List { boxes, bits_each }),
            (_, bitmap) => (bitmap, Layout::Bitmap),
        };
        Self { number_of, cell_of, player_bits, layout, words }
    }

    /// For states with any number of boxes, all on `live` cells.
    pub fn for_any_count(maze: &Maze, live: &CellSet) -> Self {
        // No list of that many boxes is shorter than the bitmap.
        Self::new(maze, live, live.len() + 1)
    }

    /// A buffer of the right length for [`Self::encode`].
    pub fn blank_key(&self) -> Vec<u32> {
        vec![0; self.words]
    }

    pub fn words(&self) -> usize {
        self.words
    }

    #[inline]
    pub fn encode(&self, state: &State, key: &mut [u32]) {
        let numbers = state.boxes.iter().map(|cell| self.number_of[cell.index()]);
        key.fill(0);
        key[0] = state.player.0;
        match self.layout {
            Layout::Bitmap => {
                for bit in numbers.map(|number| self.player_bits + number as usize) {
                    key[bit / 32] |= 1 << (bit % 32);
                }
            }
            Layout::List { bits_each, .. } => {
                for (index, number) in numbers.enumerate() {
                    let bit = self.player_bits + index * bits_each;
                    let field = u64::from(number) << (bit % 32);
                    key[bit / 32] |= field as u32;
                    if let Some(next) = key.get_mut(bit / 32 + 1) {
                        *next |= (field >> 32) as u32;
                    }
                }
            }
        }
    }

    #[inline]
    pub fn decode(&self, key: &[u32]) -> State {
        let field = |bit: usize, width: usize| {
            let next = key.get(bit / 32 + 1).copied().unwrap_or(0);
            ((u64::from(key[bit / 32]) | u64::from(next) << 32) >> (bit % 32)) as u32
                & !(!0 << width)
        };
        let player = Cell(field(0, self.player_bits));
        let mut boxes = CellSet::new(self.number_of.len());
        match self.layout {
            Layout::Bitmap => {
                for (index, &word) in key.iter().enumerate() {
                    let mut bits = if index == 0 { word ^ player.0 } else { word };
                    while bits != 0 {
                        let bit = index * 32 + bits.trailing_zeros() as usize;
                        boxes.insert(self.cell_of[bit - self.player_bits]);
                        bits &= bits - 1;
                    }
                }
            }
            Layout::List { boxes: count, bits_each } => {
                let number = |index| field(self.player_bits + index * bits_each, bits_each);
                boxes.extend((0..count).map(|index| self.cell_of[number(index) as usize]));
            }
        }
        State { boxes, player }
    }
}
