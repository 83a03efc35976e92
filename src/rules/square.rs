//! Places on a board and the four ways between them.

/// A place on a board, counted from 0 at the top left. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Rows above this square.
    pub row: u16,
    /// Columns to the left of this square.
    pub column: u16,
}

impl Square {
    /// The square in `row` and `column`.
    pub const fn new(row: u16, column: u16) -> Self {
        Self { row, column }
    }

    /// The steps to `other` if nothing were in the way.
    pub(crate) const fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) as usize + self.column.abs_diff(other.column) as usize
    }

    /// The next square in `direction`. Past the top or left edge it wraps to a square that no
    /// board holds, and every board calls such squares wall.
    pub(crate) const fn towards(self, direction: Direction) -> Self {
        let Self { row, column } = self;
        match direction {
            Direction::Left => Self::new(row, column.wrapping_sub(1)),
            Direction::Up => Self::new(row.wrapping_sub(1), column),
            Direction::Right => Self::new(row, column.wrapping_add(1)),
            Direction::Down => Self::new(row.wrapping_add(1), column),
        }
    }
}

/// One of the four ways to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// `l` in a solution.
    Left,
    /// `u` in a solution.
    Up,
    /// `r` in a solution.
    Right,
    /// `d` in a solution.
    Down,
}

impl Direction {
    /// Left, up, right and down.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    /// The way back.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The direction that a letter of `lurd` stands for, in either case.
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            'l' => Some(Self::Left),
            'u' => Some(Self::Up),
            'r' => Some(Self::Right),
            'd' => Some(Self::Down),
            _ => None,
        }
    }

    /// The small letter of `lurd` for this direction.
    pub const fn letter(self) -> char {
        ['l', 'u', 'r', 'd'][self as usize]
    }

    /// The word for this direction in a sentence.
    pub(crate) const fn name(self) -> &'static str {
        ["left", "up", "right", "down"][self as usize]
    }
}
