//! Where the boxes and the player stand, and the one step that changes it, forward or in reverse.

use std::fmt::{self, Write};

use super::{Board, Direction, Move, Square, Tile};

/// Boxes and the player on a [`Board`]. It prints as XSB rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    player: Square,
    /// Sorted, so that equal positions compare equal.
    boxes: Vec<Square>,
    board: Board,
}

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Blocked {
    /// The player would enter a wall.
    #[error("a wall is in the way")]
    Wall,
    /// The box would enter a wall.
    #[error("the box is against a wall")]
    BoxAgainstWall,
    /// The box would enter another box.
    #[error("the box is against another box")]
    BoxAgainstBox,
}

impl Position {
    pub(super) fn new(board: Board, boxes: Vec<Square>, player: Square) -> Self {
        Self { player, boxes, board }
    }

    /// Other boxes and another player on the same board, for a thought experiment. There may be
    /// fewer boxes than goals.
    pub(crate) fn rearranged(&self, mut boxes: Vec<Square>, player: Square) -> Self {
        boxes.sort_unstable();
        Self::new(self.board.clone(), boxes, player)
    }

    /// The walls and goals.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the player stands.
    pub fn player(&self) -> Square {
        self.player
    }

    /// The boxes in reading order.
    pub fn boxes(&self) -> &[Square] {
        &self.boxes
    }

    /// Whether a box stands on `square`.
    pub fn has_box(&self, square: Square) -> bool {
        self.boxes.binary_search(&square).is_ok()
    }

    /// Whether every box is on a goal.
    pub fn is_solved(&self) -> bool {
        self.boxes == self.board.goals()
    }

    /// Moves the player one square, pushing a box if one stands there. A blocked step changes
    /// nothing.
    pub fn step(&mut self, direction: Direction) -> Result<Move, Blocked> {
        let next = self.player.towards(direction);
        if self.board.is_wall(next) {
            return Err(Blocked::Wall);
        }
        if !self.has_box(next) {
            self.player = next;
            return Ok(Move::Walk(direction));
        }
        let beyond = next.towards(direction);
        if self.board.is_wall(beyond) {
            return Err(Blocked::BoxAgainstWall);
        }
        if self.has_box(beyond) {
            return Err(Blocked::BoxAgainstBox);
        }
        self.carry(next, beyond);
        self.player = next;
        Ok(Move::Push(direction))
    }

    /// Takes back `last`, which must be the move that led here.
    pub(crate) fn step_back(&mut self, last: Move) {
        if let Move::Push(direction) = last {
            self.carry(self.player.towards(direction), self.player);
        }
        self.player = self.player.towards(last.direction().opposite());
    }

    /// This level with every box on a goal, if a solution could leave the player on `player`.
    pub(crate) fn solved_with(&self, player: Square) -> Option<Self> {
        let board = self.board();
        (board.is_inside(player) && !board.is_goal(player))
            .then(|| Self::new(board.clone(), board.goals().to_vec(), player))
    }

    /// Whether a step in `direction` could bring a box along.
    pub(crate) fn can_pull(&self, direction: Direction) -> bool {
        self.is_free(self.player().towards(direction))
            && self.has_box(self.player().towards(direction.opposite()))
    }

    /// Makes a move of a reverse game, in which [`Move::Push`] stands for a pull. Returns whether
    /// it is legal; if not, nothing changes.
    pub(crate) fn step_in_reverse(&mut self, step: Move) -> bool {
        let is_legal = match step {
            Move::Walk(direction) => self.is_free(self.player().towards(direction)),
            Move::Push(direction) => self.can_pull(direction),
        };
        if is_legal {
            self.step_back(step.reversed());
        }
        is_legal
    }

    /// Whether `square` holds neither wall nor box.
    pub(crate) fn is_free(&self, square: Square) -> bool {
        !self.board.is_wall(square) && !self.has_box(square)
    }

    /// Shifts only the boxes between the two squares: less than a row's worth.
    fn carry(&mut self, from: Square, to: Square) {
        let old = self.boxes.partition_point(|&square| square < from);
        let new = self.boxes.partition_point(|&square| square < to);
        self.boxes[old] = to;
        if old < new {
            self.boxes[old..new].rotate_left(1);
        } else {
            self.boxes[new..=old].rotate_right(1);
        }
    }

    /// The XSB sign of `square`.
    pub(crate) fn sign(&self, square: Square) -> char {
        match (self.board.tile(square), self.has_box(square), self.player == square) {
            (Tile::Wall, ..) => '#',
            (Tile::Floor, true, _) => '$',
            (Tile::Floor, _, true) => '@',
            (Tile::Floor, ..) => ' ',
            (Tile::Goal, true, _) => '*',
            (Tile::Goal, _, true) => '+',
            (Tile::Goal, ..) => '.',
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.board.height() {
            if row > 0 {
                formatter.write_char('\n')?;
            }
            let signs: String =
                (0..self.board.width()).map(|column| self.sign(Square::new(row, column))).collect();
            // A blank line would end the board.
            formatter.write_str(match signs.trim_end() {
                "" => "-",
                signs => signs,
            })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

    #[test]
    fn a_blocked_step_says_why_and_changes_nothing() {
        let start = drawn("-$-..\n#@$$.");
        let mut position = start.clone();
        assert_eq!(position.step(Direction::Left), Err(Blocked::Wall));
        assert_eq!(position.step(Direction::Down), Err(Blocked::Wall));
        assert_eq!(position.step(Direction::Up), Err(Blocked::BoxAgainstWall));
        assert_eq!(position.step(Direction::Right), Err(Blocked::BoxAgainstBox));
        assert_eq!(position, start);
    }

    #[test]
    fn the_same_pieces_on_another_board_hash_otherwise() {
        use std::hash::BuildHasher;
        let hash = |picture| rustc_hash::FxBuildHasher.hash_one(drawn(picture));
        assert_ne!(hash("@$.-#"), hash("@$.#-"));
    }

    #[test]
    fn a_push_past_other_boxes_keeps_their_order_and_can_be_taken_back() {
        let start = drawn("-@-\n-$*\n*.-");
        let mut position = start.clone();
        assert_eq!(position.step(Direction::Down), Ok(Move::Push(Direction::Down)));
        assert_eq!(position, drawn("---\n-@*\n**-"));
        assert!(position.is_solved());
        position.step_back(Move::Push(Direction::Down));
        assert_eq!(position, start);
    }

    #[test]
    fn a_pull_needs_a_box_behind_and_room_ahead() {
        let mut position = drawn("@$.").solved_with(Square::new(0, 1)).unwrap();
        assert!(!position.step_in_reverse(Move::Walk(Direction::Right)));
        assert!(!position.step_in_reverse(Move::Push(Direction::Right)));
        assert!(position.step_in_reverse(Move::Push(Direction::Left)));
        assert_eq!(position, drawn("@$."));
        assert!(!position.step_in_reverse(Move::Push(Direction::Left)));
        assert_eq!(position.solved_with(Square::new(0, 2)), None);
    }
}
