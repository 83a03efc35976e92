//! What a solution may do, and so what every solution may have to do.

use crate::rules::Direction;
use crate::solver::space::{Cell, CellSet, Maze, Shift};

/// A statement about a line of pushes. One bit of history is enough to follow any of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// A box is pushed onto one of these cells.
    Visit(CellSet),
    /// A box is pushed off one of these goals.
    Lift(CellSet),
    /// A box is pushed from one cell to the next.
    Push { from: Cell, to: Cell },
    /// The last push lands on one of these goals.
    Last(CellSet),
    /// One empty goal gets its final box before another does.
    Before { first: Cell, second: Cell },
}

impl Fact {
    /// Whether it is true of a line that ends with `push`, given whether it was before.
    pub fn is_true_after(&self, was_true: bool, push: Shift) -> bool {
        match *self {
            Self::Last(ref goals) => goals.contains(push.to),
            Self::Before { first, second } => push.to == second || was_true && push.to != first,
            _ => was_true || self.is_met_by(push),
        }
    }

    pub fn is_true_of(&self, pushes: &[Shift]) -> bool {
        pushes.iter().fold(false, |was_true, &push| self.is_true_after(was_true, push))
    }

    /// Whether `push` makes it true for good. No single push does that for an order.
    pub fn is_met_by(&self, push: Shift) -> bool {
        match *self {
            Self::Visit(ref cells) => cells.contains(push.to),
            Self::Lift(ref goals) => goals.contains(push.from),
            Self::Push { from, to } => push.from == from && push.to == to,
            Self::Last(_) | Self::Before { .. } => false,
        }
    }

    pub fn is_order(&self) -> bool {
        matches!(self, Self::Last(_) | Self::Before { .. })
    }

    /// The cells that it speaks of, in the order that its kind gives them.
    pub fn cells(&self) -> Vec<Cell> {
        match *self {
            Self::Visit(ref cells) | Self::Lift(ref cells) | Self::Last(ref cells) => {
                cells.iter().collect()
            }
            Self::Push { from, to } => vec![from, to],
            Self::Before { first, second } => vec![first, second],
        }
    }

    /// Whether the walls alone prove it. A goal that is filled for good is never free again, so a
    /// goal that it shuts in gets its final box earlier.
    pub fn follows_from_walls(&self, maze: &Maze) -> bool {
        match *self {
            Self::Last(ref goals) => fit_to_be_last(maze).is_subset(goals),
            Self::Before { first, second } => is_shut_in(maze, first, &maze.set_of([second])),
            _ => false,
        }
    }
}

/// The goals that can be pushed onto while all the others are filled.
pub fn fit_to_be_last(maze: &Maze) -> CellSet {
    maze.set_of(maze.goals().iter().filter(|&goal| !is_shut_in(maze, goal, maze.goals())))
}

/// A push onto `goal` needs two free cells in a row beside it: for the box, and for the player.
fn is_shut_in(maze: &Maze, goal: Cell, filled: &CellSet) -> bool {
    let is_free = |cell| cell != Cell::WALL && !filled.contains(cell);
    Direction::ALL.into_iter().all(|side| {
        let beside = maze.next(goal, side);
        !is_free(beside) || !is_free(maze.next(beside, side))
    })
}
