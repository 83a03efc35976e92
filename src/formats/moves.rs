//! Moves as text (LURD), and the solutions and saved games that level files store.

use super::limit::Limit;
use super::run_length::{self, RunLengthError};
use super::text::consists_of;
use crate::rules::{Direction, Move};

/// Marks how far a saved game has been played.
pub(super) const CURRENT: char = '*';

/// Why text is no list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// This character is no move, count or bracket.
    #[error("{0:?} is not a move: moves are l, u, r and d")]
    UnknownSign(char),
    /// A count or a bracket is out of place.
    #[error("the run-length of the moves is broken: a count or a bracket is out of place")]
    RunLength,
    /// The moves are too many, or nest too deep.
    #[error("the moves are past {0}")]
    Past(#[from] Limit),
}

/// Reads LURD text. Case and white space mean nothing, and run-length is expanded.
///
/// ```
/// use sokoban::Direction::{Right, Up};
///
/// assert_eq!(sokoban::parse_moves("u 2R")?, [Up, Right, Right]);
/// # Ok::<(), sokoban::MovesError>(())
/// ```
pub fn parse_moves(text: &str) -> Result<Vec<Direction>, MovesError> {
    StoredGame::from_text("", text).steps()
}

/// A solution or a saved game, as a file stores it. It may be wrong: replay it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    /// The line above the moves, or nothing.
    pub title: String,
    /// Unexpanded, and free of white space.
    pub(super) text: String,
    /// The length of the text once expanded.
    pub(super) length: Result<u64, MovesError>,
}

impl StoredGame {
    /// A game made of `moves`.
    pub fn new(title: impl Into<String>, moves: &[Move]) -> Self {
        Self::measured(title.into(), moves.iter().map(|step| step.letter()).collect())
    }

    pub(super) fn from_text(title: &str, text: &str) -> Self {
        let is_bare = consists_of(text, |sign| sign.is_ascii_graphic());
        let text = if is_bare { text.to_owned() } else { text.split_whitespace().collect() };
        Self::measured(title.to_owned(), text)
    }

    fn measured(title: String, text: String) -> Self {
        Self { length: measure(&text), title, text }
    }

    /// Every move, those after the current one of a saved game too.
    pub fn steps(&self) -> Result<Vec<Direction>, MovesError> {
        Ok(self.expand()?.into_iter().map(char::from).filter_map(Direction::from_letter).collect())
    }

    /// How many moves stand before the `*` that marks where a saved game was left.
    pub fn current(&self) -> Option<usize> {
        self.expand().ok()?.iter().position(|&sign| char::from(sign) == CURRENT)
    }

    /// The moves up to where the game was left.
    pub(crate) fn played_steps(&self) -> Result<Vec<Direction>, MovesError> {
        let mut steps = self.steps()?;
        steps.truncate(self.current().unwrap_or(steps.len()));
        Ok(steps)
    }

    /// Whether this claims to solve the level, which a saved game does not.
    pub fn is_solution(&self) -> bool {
        let title = self.title.to_lowercase();
        // What follows is the snapshot's name, which may say anything.
        let named = title.split_once(':').filter(|(kind, _)| kind.starts_with("snapshot"));
        let title = named.map_or(&*title, |(kind, _)| kind);
        let is_saved =
            self.text.contains(CURRENT) || title.contains("save") || title.contains("snapshot");
        title.contains("solution") || !is_saved
    }

    fn expand(&self) -> Result<Vec<u8>, MovesError> {
        self.length.clone().map(|_| run_length::expand(&self.text))
    }
}

fn measure(text: &str) -> Result<u64, MovesError> {
    if !consists_of(text, is_forward_sign) {
        let is_unknown = |&sign: &char| !u8::try_from(sign).is_ok_and(is_forward_sign);
        return Err(MovesError::UnknownSign(text.chars().find(is_unknown).unwrap_or_default()));
    }
    let length = run_length::measure(text).map_err(|error| match error {
        RunLengthError::TooDeep => MovesError::Past(Limit::Depth),
        _ => MovesError::RunLength,
    })?;
    Limit::Moves.check(length - u64::from(text.contains(CURRENT)))?;
    Ok(length)
}

pub(super) fn is_letter(sign: u8) -> bool {
    matches!(sign.to_ascii_lowercase(), b'l' | b'u' | b'r' | b'd')
}

/// How many moves `text` spells out, its counts aside.
pub(super) fn letters(text: &str) -> u64 {
    text.bytes().filter(|&sign| is_letter(sign)).count() as u64
}

fn is_forward_sign(sign: u8) -> bool {
    is_letter(sign) || matches!(sign, b'0'..=b'9' | b'(' | b')') || char::from(sign) == CURRENT
}

/// Whether `line` could be a part of stored moves, with the jumps of reverse games and the
/// changes of player that other games have.
pub(super) fn has_only_move_signs(line: &str) -> bool {
    let is_other = |sign| matches!(sign, b'[' | b']' | b'{' | b'}' | b' ' | b'\t');
    consists_of(line, |sign| is_forward_sign(sign) || is_other(sign))
}

/// Whether `line` could begin stored moves.
pub(super) fn looks_like_moves(line: &str) -> bool {
    has_only_move_signs(line) && !consists_of(line, |sign| !is_letter(sign))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(text: &str) -> Result<String, MovesError> {
        Ok(parse_moves(text)?.into_iter().map(Direction::letter).collect())
    }

    #[test]
    fn lines_are_joined_before_counts_are_read() {
        assert_eq!(spelled("u1\r\n0R 2(d\nL)").unwrap(), "urrrrrrrrrrdldl");
        assert_eq!(spelled("").unwrap(), "");
    }

    #[test]
    fn faults_are_named() {
        assert_eq!(spelled("rrx"), Err(MovesError::UnknownSign('x')));
        assert_eq!(spelled("r3"), Err(MovesError::RunLength));
        assert_eq!(spelled("10000001r"), Err(MovesError::Past(Limit::Moves)));
        assert_eq!(spelled(&"(".repeat(33)), Err(MovesError::Past(Limit::Depth)));
        assert_eq!(StoredGame::from_text("", "10000000r*").length, Ok(10_000_001));
    }

    #[test]
    fn a_star_marks_the_current_move_of_a_saved_game() {
        let game = StoredGame::from_text("", "3r*2u");
        assert_eq!((game.current(), game.steps().unwrap().len()), (Some(3), 5));
        assert!(!game.is_solution());
        assert!(!StoredGame::from_text("Snapshot 2/0", "rr").is_solution());
        assert!(StoredGame::from_text("Best Solution", "rr*").is_solution());
        assert!(StoredGame::from_text("", "rr").is_solution());
    }
}
