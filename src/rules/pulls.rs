//! The rules played backwards: the boxes start on the goals, and are pulled.

use super::{Direction, Move, Position, Square};

impl Move {
    /// The move that takes this one back: a push for a pull, and a pull for a push.
    pub(crate) const fn reversed(self) -> Self {
        match self {
            Self::Walk(direction) => Self::Walk(direction.opposite()),
            Self::Push(direction) => Self::Push(direction.opposite()),
        }
    }
}

impl Position {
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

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
