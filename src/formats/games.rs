//! The solutions, saved games and reverse games that level files store. A title only makes a
//! claim: what the moves do decides what a game is.

use std::iter::repeat_n;

use super::keys::{self, Claim};
use super::moves::{self, CURRENT, MovesError};
use super::run_length;
use super::text::printable;
use crate::rules::{
    Direction, Move, Orientation, Position, ReplayError, Solution, Square, letters,
};

/// A solution or a saved game, as a file stores it. It may be wrong: replay it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    /// The line above the moves, or nothing.
    pub title: String,
    /// The lines under the moves, such as `Author:` and `Date:`.
    pub notes: String,
    /// The moves, unexpanded. Text that is no moves stays as it was written.
    pub(super) text: String,
    /// The length of the text once expanded.
    pub(super) length: Result<u64, MovesError>,
}

/// Why moves that claim to be a solution are none.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum WrongSolution {
    #[error(transparent)]
    Unreadable(#[from] MovesError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

/// Why text is no reverse game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReverseError {
    #[error(transparent)]
    Moves(#[from] MovesError),
    #[error("a jump must be closed, and come before the first pull")]
    Jump,
}

impl StoredGame {
    /// A game made of `moves`.
    pub fn new(title: impl Into<String>, moves: &[Move]) -> Self {
        Self::snapshot(&title.into(), moves, moves.len())
    }

    /// A game that stands after the first `played` of `moves`.
    pub(crate) fn snapshot(title: &str, moves: &[Move], played: usize) -> Self {
        Self::from_text(title, &marked(moves, played))
    }

    /// A reverse game, in which [`Move::Push`] stands for a pull. The steps before the first pull
    /// are written as the jump.
    pub(crate) fn reverse(title: &str, line: &[Move], played: usize) -> Self {
        let (jump, moves) = line.split_at(line.iter().take_while(|it| !it.is_push()).count());
        let moves = marked(moves, played.saturating_sub(jump.len()));
        Self::from_text(title, &format!("[{}]{moves}", letters(jump)))
    }

    pub(super) fn from_text(title: &str, written: &str) -> Self {
        let compact = moves::compact(written);
        let length = moves::measure(&compact);
        let is_moves = moves::has_only_move_signs(&compact);
        let text = if is_moves { compact } else { printable(written).trim().to_owned() };
        Self { title: title.to_owned(), notes: String::new(), text, length }
    }

    /// The moves as they are written, without what stood between them.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Every move, those after the current one of a saved game too.
    pub fn steps(&self) -> Result<Vec<Direction>, MovesError> {
        self.length.clone().map(|_| moves::directions(&self.text))
    }

    /// How many moves stand before the `*` that marks where a saved game was left.
    pub fn current(&self) -> Option<usize> {
        if self.length.is_err() || !self.text.contains(CURRENT) {
            return None;
        }
        run_length::expand(&self.text).iter().position(|&sign| char::from(sign) == CURRENT)
    }

    /// The moves up to where the game was left.
    pub(crate) fn played_steps(&self) -> Result<Vec<Direction>, MovesError> {
        let mut steps = self.steps()?;
        steps.truncate(self.current().unwrap_or(steps.len()));
        Ok(steps)
    }

    /// About how many moves it spells, without expanding them; 0 if it is no moves.
    pub(crate) fn length(&self) -> u64 {
        self.length.clone().or_else(|_| self.reverse_length()).unwrap_or(0)
    }

    /// The value of the first `key: value` line in the notes.
    pub(crate) fn field(&self, key: &str) -> Option<&str> {
        keys::field(&self.notes, key)
    }

    /// Whether this claims to solve the level: its title says so, or it has neither a title nor a
    /// `*`. Moves that win are a solution under any title, and only a replay shows that.
    pub fn is_solution(&self) -> bool {
        self.claim() == Some(Claim::Solution)
    }

    fn claim(&self) -> Option<Claim> {
        match Claim::of(&self.title) {
            None if self.text.contains(CURRENT) => Some(Claim::Saved),
            None if self.title.is_empty() => Some(Claim::Solution),
            claim => claim,
        }
    }

    /// The solution that the moves are, or why they are not the one that they pass for. A saved game
    /// and a reverse game give `None`.
    pub(crate) fn solution(&self, start: &Position) -> Option<Result<Solution, WrongSolution>> {
        if self.is_reverse() {
            return None;
        }
        let replay = || Ok(Solution::winning(start, self.steps()?)?);
        let replayed = replay();
        let is_legal = matches!(
            replayed,
            Err(WrongSolution::Replay(ReplayError::Unfinished { .. } | ReplayError::NoPush))
        );
        let is_saved = match self.claim() {
            Some(Claim::Solution) => false,
            Some(Claim::Saved) => replayed.is_err(),
            None => is_legal,
        };
        (!is_saved).then_some(replayed)
    }

    /// Whether there is a game here to take up: one that is not won where it was left.
    pub(crate) fn is_saved_game(&self, start: &Position) -> bool {
        let is_left_early = self.text.trim_end_matches(CURRENT).contains(CURRENT);
        !self.is_solution() && self.solution(start).is_none_or(|it| it.is_ok() && is_left_early)
    }

    /// The same game on the board that is laid in `orientation`.
    pub(crate) fn turned(&self, orientation: Orientation) -> Self {
        let turn = |sign: char| match Direction::from_letter(sign).map(|it| orientation.turn(it)) {
            Some(direction) if sign.is_uppercase() => Move::Push(direction).letter(),
            Some(direction) => direction.letter(),
            None => sign,
        };
        let mut turned = self.clone();
        if moves::has_only_move_signs(&self.text) {
            turned.text = self.text.chars().map(turn).collect();
        }
        turned
    }

    /// Whether it opens with a jump, as a game that is played in reverse does.
    pub(crate) fn is_reverse(&self) -> bool {
        self.text.starts_with('[') && moves::has_only_move_signs(&self.text)
    }

    /// Spells a jump to `[column, row]` as the steps that lead there from `player`.
    pub(super) fn jump_from(&mut self, player: Square) {
        let Some((column, row, rest)) = moves::split_coordinates(&self.text) else { return };
        let steps = |from: u16, to: u8, back, forth| {
            let to = u16::from(to);
            repeat_n(if to < from { back } else { forth }, from.abs_diff(to).into())
        };
        let jump = steps(player.column, column, 'l', 'r').chain(steps(player.row, row, 'u', 'd'));
        self.text = format!("[{}]{rest}", String::from_iter(jump));
    }

    /// The steps of a reverse game, those of its jumps too, and how many of them are played.
    pub(crate) fn reverse_line(&self) -> Result<(Vec<Move>, usize), ReverseError> {
        self.reverse_length()?;
        let mut line = Vec::new();
        let mut played = None;
        let mut is_jumping = false;
        let mut has_pulled = false;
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
        moves::measure(&self.text.replace(['[', ']'], "l"))
    }
}

/// LURD, with the mark of the current move unless that is the last.
fn marked(moves: &[Move], played: usize) -> String {
    let mut text = letters(moves);
    if played < moves.len() {
        text.insert(played, CURRENT);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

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

    #[test]
    fn a_star_marks_the_current_move_of_a_saved_game() {
        let game = StoredGame::from_text("", "3r*2u");
        assert_eq!((game.current(), game.steps().unwrap().len()), (Some(3), 5));
        assert!(!game.is_solution());
    }

    #[test]
    fn what_the_moves_do_decides_what_a_game_is() {
        let (right, wrong, neither) = (Some(true), Some(false), None);
        for (board, title, moves, solution, is_saved) in [
            ("@$-.", "SaveGame", "RR", right, false),
            ("@$-.", "Snapshot", "R*R", right, true),
            ("@$-.", "Before lunch", "RR", right, false),
            ("@$-.", "Before lunch", "R", neither, true),
            ("@$-.", "Before lunch", "RRR", wrong, false),
            ("@$-.", "Snapshot - near the solution", "R", neither, true),
            ("@$-.", "Best Solution", "R*", wrong, false),
            ("@$-.", "", "R", wrong, false),
            ("@-*-", "Solution", "r", wrong, false),
            ("@-*-", "Snapshot", "r", neither, true),
            ("@*--\n----", "Solution", "RdrruL", right, false),
        ] {
            let (start, game) = (drawn(board), StoredGame::from_text(title, moves));
            let found = (game.solution(&start).map(|it| it.is_ok()), game.is_saved_game(&start));
            assert_eq!(found, (solution, is_saved), "{title} {moves}");
        }
    }
}
