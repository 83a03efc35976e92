//! Solutions. Replay is the only way to make one, so none is ever unchecked.

use std::fmt;

use super::{Blocked, Direction, Metrics, Move, Position, Push, Pushes, letters};

/// Moves that were replayed and put every box on a goal. It prints as LURD.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<Move>,
    pushes: Pushes,
}

/// Why moves are no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// A move cannot be played.
    #[error("move {number} ({}) fails: {cause}", direction.name())]
    Illegal {
        /// Which move, counted from 1.
        number: usize,
        /// Where it goes.
        direction: Direction,
        /// What stops it.
        cause: Blocked,
    },
    /// Every move is legal, but the level is not solved after the last.
    #[error(
        "the level is not solved after move {moves}, the last: boxes off their goals: {boxes_left}"
    )]
    Unfinished {
        /// How many moves were played.
        moves: usize,
        /// How many boxes are not on a goal.
        boxes_left: usize,
    },
    /// The level starts solved, and the moves push no box.
    #[error("no box is pushed, and a level that starts solved is won only after a push")]
    NoPush,
}

impl Position {
    /// Takes `steps` in turn. At an illegal one it stops, with the earlier ones played.
    pub fn play(
        &mut self,
        steps: impl IntoIterator<Item = Direction>,
    ) -> Result<Vec<Move>, ReplayError> {
        let step = |(number, direction)| {
            self.step(direction).map_err(|cause| ReplayError::Illegal { number, direction, cause })
        };
        (1..).zip(steps).map(step).collect()
    }
}

impl Solution {
    /// Checks that `steps` solve `start`.
    pub fn replay(
        start: &Position,
        steps: impl IntoIterator<Item = Direction>,
    ) -> Result<Self, ReplayError> {
        let mut position = start.clone();
        let moves = position.play(steps)?;
        if !position.is_solved() {
            let boxes = position.boxes().iter();
            let boxes_left = boxes.filter(|&&square| !start.board().is_goal(square)).count();
            return Err(ReplayError::Unfinished { moves: moves.len(), boxes_left });
        }
        Ok(Self { pushes: Pushes::among(&moves), moves })
    }

    /// Checks that `steps` win the game that begins at `start`, which takes at least one push.
    pub(crate) fn winning(
        start: &Position,
        steps: impl IntoIterator<Item = Direction>,
    ) -> Result<Self, ReplayError> {
        let solution = Self::replay(start, steps)?;
        if solution.pushes == Pushes(0) { Err(ReplayError::NoPush) } else { Ok(solution) }
    }

    /// Joins `pushes` by shortest walks; `None` unless they solve `start`.
    pub(crate) fn from_pushes(
        start: &Position,
        pushes: impl IntoIterator<Item = Push>,
    ) -> Option<Self> {
        let mut position = start.clone();
        let mut moves = Vec::new();
        for push in pushes {
            moves.extend(position.play(position.steps_for(push)?).ok()?);
        }
        position.is_solved().then(|| Self { pushes: Pushes::among(&moves), moves })
    }

    /// Every move, walks and pushes.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How many of the moves are pushes.
    pub fn pushes(&self) -> Pushes {
        self.pushes
    }

    /// Its moves and pushes, and the four counts that break ties.
    pub fn metrics(&self) -> Metrics {
        Metrics::of(&self.moves)
    }

    /// Where each move goes.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Direction> {
        self.moves.iter().map(|step| step.direction())
    }

    /// What makes one solution shorter than another: its pushes, and then its moves.
    pub(crate) fn length(&self) -> (Pushes, usize) {
        (self.pushes, self.moves.len())
    }

    /// The pushes alone. `start` must be the position that this solves.
    pub(crate) fn push_list(&self, start: &Position) -> Vec<Push> {
        let mut player = start.player();
        let push = |step: &Move| {
            player = player.towards(step.direction());
            step.is_push().then_some(Push { from: player, direction: step.direction() })
        };
        self.moves.iter().filter_map(push).collect()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&letters(&self.moves))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

    fn replay(letters: &str) -> Result<Solution, ReplayError> {
        Solution::replay(&drawn("@-$-."), letters.chars().filter_map(Direction::from_letter))
    }

    #[test]
    fn replay_tells_pushes_from_walks() {
        let solution = replay("Rrr").unwrap();
        assert_eq!((solution.to_string().as_str(), solution.pushes()), ("rRR", Pushes(2)));
        let start = drawn("@-$-.");
        assert_eq!(Solution::from_pushes(&start, solution.push_list(&start)), Some(solution));
    }

    #[test]
    fn replay_says_where_it_fails() {
        let illegal = replay("rrrr").unwrap_err().to_string();
        assert_eq!(illegal, "move 4 (right) fails: the box is against a wall");
        assert_eq!(replay("rr"), Err(ReplayError::Unfinished { moves: 2, boxes_left: 1 }));
    }
}
