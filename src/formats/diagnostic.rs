//! What is wrong with one level, and where.

use std::sync::Arc;

use super::limit::Limit;
use super::run_length::RunLengthError;
use crate::rules::SetupError;

/// This follows the words "Sokoban's".
pub(super) const OUR_SIGNS: &str =
    "# for a wall, @ the player, $ a box, . a goal, * a box on a goal and + the player on one";

/// An error or a warning about one level. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
pub struct Diagnostic {
    pub(super) file: Arc<str>,
    pub(super) line: usize,
    pub(super) cause: Cause,
}

impl Diagnostic {
    /// The name of the file, as given to [`Collection::read`](crate::Collection::read).
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line in that file, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong, without the place.
    pub(crate) fn cause(&self) -> String {
        self.cause.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("{0:?} is not one of Sokoban's signs, which are {OUR_SIGNS}")]
    UnknownSign(char),
    #[error("the signs are not Sokoban's, which are {OUR_SIGNS}")]
    OtherSigns,
    #[error("{0:?} is not a sign of a grid, which has S, B, T, # and .")]
    UnknownGridSign(char),
    #[error("row {row} of the grid has {found} squares, but the first has {expected}")]
    RaggedGrid { row: usize, found: usize, expected: usize },
    #[error("a grid needs one {sign}, but this has {found}")]
    GridCount { sign: char, found: usize },
    #[error("the grid's [ is never closed")]
    UnclosedGrid,
    #[error(transparent)]
    RunLength(#[from] RunLengthError),
    #[error("the board is past {0}")]
    BoardPast(Limit),
    #[error("a stored solution is past {0}")]
    GamePast(Limit),
    #[error("this level is for another game, {0}")]
    OtherGame(Box<str>),
    #[error("its squares are spaced out on a staggered grid, so it is for another game, Hexoban")]
    Staggered,
    #[error("its squares are spaced out: take away every second column")]
    SpacedOut,
    #[error("the JSON is broken: {0}")]
    Json(Box<str>),
    #[error("the JSON has no \"board\" with the rows of a level")]
    NoBoardKey,
    #[error("the XML is broken: {0}")]
    Xml(Box<str>),
    #[error("the walls do not close the level, so its edge counts as wall")]
    Unclosed,
}
