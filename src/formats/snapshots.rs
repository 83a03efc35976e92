//! Games that are not yet won: one with a place in it, and one that is played in reverse.

use super::moves::{CURRENT, MovesError, StoredGame};
use super::run_length;
use crate::rules::{Direction, Move};

/// Why text is no reverse game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReverseError {
    #[error(transparent)]
    Moves(#[from] MovesError),
    #[error("a jump must be closed, and come before the first pull")]
    Jump,
}

impl StoredGame {
    /// A game that stands after the first `played` of `moves`.
    pub(crate) fn snapshot(title: &str, moves: &[Move], played: usize) -> Self {
        Self::from_text(title, &marked(moves, played))
    }

    /// A reverse game, in which [`Move::Push`] stands for a pull. The steps before the first pull
    /// are written as the jump.
    pub(crate) fn reverse(title: &str, line: &[Move], played: usize) -> Self {
        let (jump, moves) = line.split_at(line.iter().take_while(|it| !it.is_push()).count());
        let moves = marked(moves, played.saturating_sub(jump.len()));
        Self::from_text(title, &format!("[{}]{moves}", marked(jump, jump.len())))
    }

    /// Whether it opens with a jump, as a game that is played in reverse does.
    pub(crate) fn is_reverse(&self) -> bool {
        self.text.starts_with('[')
    }

    /// The steps of a reverse game, those of its jumps too, and how many of them are played.
    pub(crate) fn reverse_line(&self) -> Result<(Vec<Move>, usize), ReverseError> {
        self.reverse_length()?;
        let (mut line, mut played) = (Vec::new(), None);
        let (mut is_jumping, mut has_pulled) = (false, false);
        for sign in run_length::expand(&self.text).into_iter().map(char::from) {
            match (sign, Direction::from_letter(sign)) {
                ('[', _) if !is_jumping && !has_pulled => is_jumping = true,
                (']', _) if is_jumping => is_jumping = false,
                (CURRENT, _) => played = played.or(Some(line.len())),
                (_, Some(direction)) if sign.is_uppercase() && !is_jumping => {
                    line.push(Move::Push(direction));
                    has_pulled = true;
                }
                (_, Some(direction)) => line.push(Move::Walk(direction)),
                _ => return Err(ReverseError::Jump),
            }
        }
        let played = played.unwrap_or(line.len());
        if is_jumping { Err(ReverseError::Jump) } else { Ok((line, played)) }
    }

    /// The length of a reverse game once expanded. A bracket is measured as any other sign.
    pub(super) fn reverse_length(&self) -> Result<u64, MovesError> {
        Self::from_text("", &self.text.replace(['[', ']'], "l")).length
    }
}

/// LURD, with the mark of the current move unless that is the last.
fn marked(moves: &[Move], played: usize) -> String {
    let mut text: String = moves.iter().map(|step| step.letter()).collect();
    if played < moves.len() {
        text.insert(played, CURRENT);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str) -> Result<String, ReverseError> {
        let (line, played) = StoredGame::from_text("", text).reverse_line()?;
        Ok(StoredGame::reverse("", &line, played).text)
    }

    #[test]
    fn jumps_come_first_and_capitals_are_pulls() {
        assert_eq!(rewritten("[]Urrd").unwrap(), "[]Urrd");
        assert_eq!(rewritten("[2rU]l[d]2L*u").unwrap(), "[rruld]LL*u");
        for text in ["[]U[r]", "[r", "[[r]]", "[]r]"] {
            assert_eq!(rewritten(text), Err(ReverseError::Jump), "{text}");
        }
        assert_eq!(rewritten("[]x"), Err(MovesError::UnknownSign('x').into()));
        assert!(matches!(rewritten("[]99999999U"), Err(ReverseError::Moves(MovesError::Past(_)))));
    }
}
