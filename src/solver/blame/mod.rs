//! Why a dead position is dead: the fewest boxes found to be at fault, and the reason.
//!
//! Taking boxes away never makes a position harder, so long as any goals may be used. A set of
//! boxes is blamed only when it is proven dead that way, with all the others gone.

mod narrow;
mod reason;
#[cfg(test)]
pub(crate) mod tests;
mod trial;

use std::fmt;

use super::bounds::{Distances, Targets};
use super::deadlocks::{DeadAlone, DeadGroups};
use super::meter::Meter;
use super::space::Maze;
use crate::rules::{Position, Square};
pub use reason::Reason;
use trial::Trial;

/// Boxes that could not all reach goals even if every other box were gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blame {
    /// In reading order.
    pub boxes: Vec<Square>,
    pub reason: Reason,
}

impl fmt::Display for Blame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self.reason {
            Reason::Stranded => "No goal can be reached from here.",
            Reason::Frozen => "These boxes block each other.",
            Reason::NoGoalLeft => "No goal is left for one of these boxes.",
            Reason::ClosedOff => "This area is closed off.",
            Reason::Tangled => "These boxes cannot all reach goals.",
        })
    }
}

impl Blame {
    /// The boxes at fault in `position`, which must be dead. At a limit it gives the smallest set
    /// so far, which at worst holds every box.
    pub fn find(position: &Position, meter: &mut Meter) -> Self {
        let board = position.board();
        let (inside, outside): (Vec<Square>, Vec<Square>) =
            position.boxes().iter().partition(|&&square| board.is_inside(square));
        if let Some(&walled_in) = outside.iter().find(|&&square| !board.is_goal(square)) {
            return Self { boxes: vec![walled_in], reason: Reason::Stranded };
        }
        let maze = &Maze::new(board);
        let Ok(distances) = &Distances::new(maze, maze.floor(), Targets::goals(maze), meter) else {
            return Self { boxes: inside, reason: Reason::Tangled };
        };
        let no_groups = &DeadGroups::default();
        let alone = DeadAlone::new(maze, distances, no_groups, meter);
        let mut trial = Trial { maze, distances, alone, player: maze.cell(position.player()) };
        let mut guilty = maze.set_of(inside.iter().map(|&square| maze.cell(square)));
        // Whatever stops the narrowing, `guilty` is dead.
        _ = trial.narrow(&mut guilty, meter);
        let boxes = guilty.iter().map(|cell| maze.square(cell)).collect();
        Self { boxes, reason: trial.reason(&guilty) }
    }
}
