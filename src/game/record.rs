//! A game's history as text, for saving. Reading it back replays every move.

use serde::{Deserialize, Serialize};

use super::attempt::{Entry, Game, tries};
use crate::rules::{Blocked, Direction, Position};

const RESTART: char = '/';
const JOIN: char = '-';

/// The history of a [`Game`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// LURD, with `-` between the moves of one undo step and `/` for a restart.
    history: String,
    /// How many moves and restarts are played; the rest wait for redo.
    played: usize,
    /// How many tries, counted from the first, had help.
    helped_tries: usize,
}

/// Why a [`Record`] is no history of its level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("{0:?} has no meaning at its place in the history")]
    Sign(char),
    #[error("a move of the history cannot be played: {0}")]
    Illegal(#[from] Blocked),
    #[error("it counts more moves or tries than its history holds")]
    Count,
    #[error("one of its lines cannot be played")]
    Line,
}

impl Record {
    /// Whether no move was made.
    pub fn is_empty(&self) -> bool {
        self.history.is_empty()
    }
}

impl Game {
    /// What [`Self::restore`] needs to make this history again.
    pub fn record(&self) -> Record {
        let mut history = String::with_capacity(self.history.len());
        for entry in &self.history {
            match entry {
                Entry::Move(step) => history.push(step.letter()),
                Entry::Joined(step) => history.extend([JOIN, step.letter()]),
                Entry::Restart => history.push(RESTART),
            }
        }
        Record { history, played: self.played, helped_tries: self.helped_tries }
    }

    /// The game that `record` was made from, without its lines.
    pub fn restore(start: Position, record: &Record) -> Result<Self, RecordError> {
        let mut game = Self::new(start);
        let mut signs = record.history.chars();
        while let Some(sign) = signs.next() {
            let direction = |letter: Option<char>| {
                letter.and_then(Direction::from_letter).ok_or(RecordError::Sign(sign))
            };
            let entry = match sign {
                RESTART => {
                    game.reset();
                    Entry::Restart
                }
                JOIN if !game.moves.is_empty() => {
                    Entry::Joined(game.advance(direction(signs.next())?)?)
                }
                letter => Entry::Move(game.advance(direction(Some(letter))?)?),
            };
            game.append(entry);
        }
        if record.played > game.played || record.helped_tries > tries(&game.history) {
            return Err(RecordError::Count);
        }
        game.helped_tries = record.helped_tries;
        while game.played > record.played {
            game.back();
        }
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

    fn restore(history: &str, played: usize, helped_tries: usize) -> Result<Game, RecordError> {
        let record = Record { history: history.to_owned(), played, helped_tries };
        Game::restore(drawn("@-$-.-"), &record)
    }

    #[test]
    fn a_record_holds_groups_restarts_and_the_place_in_them() {
        let mut game = restore("r-R/rl", 2, 1).unwrap();
        assert_eq!((game.moves().len(), game.is_helped()), (2, true));
        assert!(game.undo() && game.moves().is_empty());
        assert!(game.redo_all() && !game.is_helped());
        assert_eq!(game.record().history, "r-R/rl");
    }

    #[test]
    fn a_false_record_is_refused() {
        assert_eq!(restore("rx", 0, 0), Err(RecordError::Sign('x')));
        assert_eq!(restore("r/-r", 0, 0), Err(RecordError::Sign('-')));
        assert_eq!(restore("r-", 0, 0), Err(RecordError::Sign('-')));
        assert_eq!(restore("l", 0, 0), Err(RecordError::Illegal(Blocked::Wall)));
        assert_eq!(restore("r", 2, 0), Err(RecordError::Count));
        assert_eq!(restore("r", 1, 2), Err(RecordError::Count));
    }
}
