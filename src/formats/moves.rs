//! Moves as text: LURD letters with run-length, or the words and commas that programs write.

use super::limit::Limit;
use super::run_length::{self, RunLengthError};
use super::text::consists_of;
use crate::rules::Direction;

/// This sign marks how far a saved game has been played.
pub(super) const CURRENT: char = '*';

/// Why text is no list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// This character is no move, count or bracket.
    #[error("{0:?} is not a move: moves are l, u, r and d, or left, up, right and down")]
    UnknownSign(char),
    /// A count or a bracket is out of place.
    #[error("the run-length of the moves is broken: a count or a bracket is out of place")]
    RunLength,
    /// The moves are too many, or nest too deep.
    #[error("the moves are past {0}")]
    Past(#[from] Limit),
}

/// Reads moves, as LURD letters or as words. Case, commas and white space mean nothing, and
/// run-length is expanded.
///
/// ```
/// use sokoban::Direction::{Right, Up};
///
/// assert_eq!(sokoban::parse_moves("u 2R")?, [Up, Right, Right]);
/// assert_eq!(sokoban::parse_moves("up, right, right")?, [Up, Right, Right]);
/// # Ok::<(), sokoban::MovesError>(())
/// ```
pub fn parse_moves(text: &str) -> Result<Vec<Direction>, MovesError> {
    // A list of words may end as a sentence does.
    let text = compact(text.trim_end().trim_end_matches('.'));
    measure(&text)?;
    Ok(directions(&text))
}

/// The moves of compact `text`, which [`measure`] has found sound.
pub(super) fn directions(text: &str) -> Vec<Direction> {
    let signs = run_length::expand(text).into_iter().map(char::from);
    signs.filter_map(Direction::from_letter).collect()
}

/// `text` with a letter for each word, and with nothing between the moves.
pub(super) fn compact(text: &str) -> String {
    if consists_of(text, is_forward_sign) {
        return text.to_owned();
    }
    let mut compact = String::with_capacity(text.len());
    for piece in text.split_inclusive(|sign: char| !sign.is_ascii_alphabetic()) {
        let word = piece.trim_end_matches(|sign: char| !sign.is_ascii_alphabetic());
        match direction_named(word) {
            Some(direction) => compact.push(direction.letter()),
            None => compact.push_str(word),
        }
        // Without its comma, `r2, u` would read as `r 2u`.
        let ends_in_count = compact.ends_with(|sign: char| sign.is_ascii_digit());
        let is_gap = |sign: char| sign.is_whitespace() || sign == ',' && !ends_in_count;
        compact.push_str(piece[word.len()..].trim_matches(is_gap));
    }
    compact
}

fn direction_named(word: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| word.eq_ignore_ascii_case(direction.name()))
}

/// The length of compact `text` once expanded.
pub(super) fn measure(text: &str) -> Result<u64, MovesError> {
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

/// The `[column, row]` with which BoxMan opens a reverse game, and the text after it.
pub(super) fn split_coordinates(text: &str) -> Option<(u8, u8, &str)> {
    let (inside, rest) = text.trim_start().strip_prefix('[')?.split_once(']')?;
    let (column, row) = inside.split_once(',')?;
    Some((column.trim().parse().ok()?, row.trim().parse().ok()?, rest))
}

/// Whether `line` could be a part of stored moves, with the jumps of reverse games and the
/// changes of player that other games have.
pub(super) fn has_only_move_signs(line: &str) -> bool {
    let is_other = |sign| matches!(sign, b'[' | b']' | b'{' | b'}' | b',' | b' ' | b'\t');
    consists_of(line, |sign| is_forward_sign(sign) || is_other(sign))
}

/// Whether `line` could begin stored moves that no title announces.
pub(super) fn looks_like_moves(line: &str) -> bool {
    has_only_move_signs(line) && !consists_of(line, |sign| !is_letter(sign))
}

/// Whether `line` is moves as a program lists them: `right, right, up`. A name has a capital.
pub(super) fn is_list_of_words(line: &str) -> bool {
    let is_direction = |word: &str| Direction::ALL.iter().any(|it| it.name() == word.trim());
    line.contains(',') && line.split_terminator(',').all(is_direction)
}

/// How much a line is like moves in any spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Resemblance {
    None,
    /// More than half of its signs are those of moves.
    Faint,
    /// It is moves with a slip in them.
    Close,
    Exact,
}

impl Resemblance {
    pub(super) fn of(line: &str) -> Self {
        let signs = compact(line);
        let fitting = signs.bytes().filter(|&sign| is_forward_sign(sign)).count();
        let named = line.split(',').filter(|word| direction_named(word.trim()).is_some());
        if letters(&signs) == 0 {
            Self::None
        } else if has_only_move_signs(&signs) {
            Self::Exact
        } else if named.count() >= 2 || fitting * 4 >= signs.len() * 3 && !line.contains(' ') {
            Self::Close
        } else if fitting * 2 > signs.len() {
            Self::Faint
        } else {
            Self::None
        }
    }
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
    fn moves_may_be_words_with_commas_between_them() {
        for text in ["right, right, up", "R,R,U,", "RIGHT Right\nup", "2 right,u", "2(r),\u{a0}Up."]
        {
            assert_eq!(spelled(text).unwrap(), "rru", "{text}");
        }
    }

    #[test]
    fn faults_are_named() {
        assert_eq!(spelled("rrx"), Err(MovesError::UnknownSign('x')));
        assert_eq!(spelled("up, forward"), Err(MovesError::UnknownSign('f')));
        assert_eq!(spelled("right 2, up"), Err(MovesError::UnknownSign(',')));
        assert_eq!(spelled("r3"), Err(MovesError::RunLength));
        assert_eq!(spelled("10000001r"), Err(MovesError::Past(Limit::Moves)));
        assert_eq!(spelled(&"(".repeat(33)), Err(MovesError::Past(Limit::Depth)));
        assert_eq!(measure("10000000r*"), Ok(10_000_001));
    }
}
