//! An unchecked arrangement of pieces, and the one check that makes it a position.

use super::{Board, Position, Square, Tile};

/// Pieces as someone placed them. [`Setup::position`] checks them once, so that no later code
/// has to.
///
/// ```
/// use sokoban::{Setup, Square};
///
/// let mut setup = Setup::new(3, 1);
/// setup.players.push(Square::new(0, 0));
/// setup.boxes.push(Square::new(0, 1));
/// setup.goals.push(Square::new(0, 2));
/// assert_eq!(setup.position()?.to_string(), "@$.");
/// # Ok::<(), sokoban::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
    /// The walls. All beyond the edges is wall too.
    pub walls: Vec<Square>,
    /// The goals.
    pub goals: Vec<Square>,
    /// The boxes.
    pub boxes: Vec<Square>,
    /// The players: a valid level has one.
    pub players: Vec<Square>,
}

/// Why a [`Setup`] is no valid level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side is longer than 256 squares.
    #[error("the board is past the limit of {} squares a side", Board::MAX_SIDE)]
    TooLarge,
    /// Nobody stands on the board.
    #[error("there is no player")]
    NoPlayer,
    /// This many players stand on the board.
    #[error("there are {0} players, which is another game: Sokoban has one")]
    SeveralPlayers(usize),
    /// There is nothing to push.
    #[error("there are no boxes")]
    NoBoxes,
    /// Boxes and goals differ in number.
    #[error("boxes and goals must be as many, but boxes: {boxes}, goals: {goals}")]
    Unbalanced {
        /// The number of boxes.
        boxes: usize,
        /// The number of goals.
        goals: usize,
    },
    /// A piece is beyond the edges, or on a square that is taken.
    #[error("row {}, column {} is off the board or taken", u32::from(.0.row) + 1, u32::from(.0.column) + 1)]
    Misplaced(Square),
}

impl Setup {
    /// An empty floor of this size.
    pub fn new(width: u16, height: u16) -> Self {
        let none = Vec::new;
        Self { width, height, walls: none(), goals: none(), boxes: none(), players: none() }
    }

    /// Adds the pieces that an XSB `sign` stands for.
    pub(crate) fn put(&mut self, square: Square, sign: u8) {
        match sign {
            b'#' => self.walls.push(square),
            b'$' | b'*' => self.boxes.push(square),
            b'@' | b'+' => self.players.push(square),
            _ => {}
        }
        if matches!(sign, b'.' | b'*' | b'+') {
            self.goals.push(square);
        }
    }

    /// The XSB sign of each square, row by row. No piece may lie beyond the edges.
    pub(crate) fn rows(&self) -> Vec<Vec<u8>> {
        let mut rows = vec![vec![b' '; self.width.into()]; self.height.into()];
        let pieces = [
            (&self.walls, b"##"),
            (&self.goals, b".."),
            (&self.boxes, b"$*"),
            (&self.players, b"@+"),
        ];
        for (squares, [on_floor, on_goal]) in pieces {
            for square in squares {
                let sign = &mut rows[usize::from(square.row)][usize::from(square.column)];
                *sign = if *sign == b'.' { *on_goal } else { *on_floor };
            }
        }
        rows
    }

    /// The position that these pieces make.
    pub fn position(self) -> Result<Position, SetupError> {
        if self.width.max(self.height) > Board::MAX_SIDE {
            return Err(SetupError::TooLarge);
        }
        let player = match self.players[..] {
            [] => return Err(SetupError::NoPlayer),
            [player] => player,
            _ => return Err(SetupError::SeveralPlayers(self.players.len())),
        };
        match (self.boxes.len(), self.goals.len()) {
            (0, _) => return Err(SetupError::NoBoxes),
            (boxes, goals) if boxes != goals => {
                return Err(SetupError::Unbalanced { boxes, goals });
            }
            _ => {}
        }
        let board = Board::new(self.width, self.height, self.tiles()?, player);
        let mut boxes = self.boxes;
        boxes.sort_unstable();
        let stacked = boxes.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| &pair[0]);
        let walled = boxes.iter().chain([&player]).find(|&&square| board.is_wall(square));
        match stacked.or(walled).or(boxes.iter().find(|&&square| square == player)) {
            Some(&square) => Err(SetupError::Misplaced(square)),
            None => Ok(Position::new(board, boxes, player)),
        }
    }

    fn tiles(&self) -> Result<Vec<Tile>, SetupError> {
        let width = usize::from(self.width);
        let mut tiles = vec![Tile::Floor; width * usize::from(self.height)];
        for (squares, tile) in [(&self.walls, Tile::Wall), (&self.goals, Tile::Goal)] {
            for &square in squares {
                let index = usize::from(square.row) * width + usize::from(square.column);
                match tiles.get_mut(index) {
                    Some(free @ Tile::Floor) if square.column < self.width => *free = tile,
                    _ => return Err(SetupError::Misplaced(square)),
                }
            }
        }
        Ok(tiles)
    }
}

impl Board {
    /// Its walls and goals, with no boxes and no player yet.
    pub(crate) fn setup(&self) -> Setup {
        let mut setup = Setup::new(self.width(), self.height());
        setup.walls.extend(self.squares().filter(|&square| self.is_wall(square)));
        setup.goals.extend(self.goals());
        setup
    }
}

/// The position drawn in a test: XSB rows, each trimmed, with `-` for floor at a row's start.
#[cfg(test)]
pub(crate) fn drawn(picture: &str) -> Position {
    let rows: Vec<_> = picture.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
    let width = rows.iter().map(|row| row.len()).max().unwrap();
    let mut setup = Setup::new(width as u16, rows.len() as u16);
    for (row, signs) in (0..).zip(rows) {
        (0..)
            .zip(signs.bytes())
            .for_each(|(column, sign)| setup.put(Square::new(row, column), sign));
    }
    setup.position().unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(change: impl FnOnce(&mut Setup), expected: SetupError) {
        let mut setup = Setup::new(4, 2);
        setup.players.push(Square::new(0, 0));
        setup.boxes.push(Square::new(0, 1));
        setup.goals.push(Square::new(0, 2));
        change(&mut setup);
        assert_eq!(setup.position(), Err(expected));
    }

    #[test]
    fn each_fault_is_named() {
        let (on_box, beyond) = (Square::new(0, 1), Square::new(0, 4));
        check(|setup| setup.width = 257, SetupError::TooLarge);
        check(|setup| setup.players.clear(), SetupError::NoPlayer);
        check(|setup| setup.players.push(beyond), SetupError::SeveralPlayers(2));
        check(|setup| setup.boxes.clear(), SetupError::NoBoxes);
        check(|setup| setup.goals.clear(), SetupError::Unbalanced { boxes: 1, goals: 0 });
        check(|setup| setup.walls.push(on_box), SetupError::Misplaced(on_box));
        check(|setup| setup.players[0] = on_box, SetupError::Misplaced(on_box));
        check(|setup| setup.goals[0] = beyond, SetupError::Misplaced(beyond));
    }
}
