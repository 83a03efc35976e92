//! The reverse game, bookmarks, and the lines that both games have left.

use super::Play;
use crate::game::{Game, Lines, Reverse};
use crate::rules::Move;
use crate::store::SolutionOrigin;

/// One of the two games of a level. Each has lines of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Forward,
    Reverse,
}

impl Play {
    /// Changes the reverse game, and returns what `change` does.
    pub fn pull(&mut self, change: impl FnOnce(&mut Reverse) -> bool) -> bool {
        self.attempt.annotate(|game| game.reverse_mut().is_some_and(change))
    }

    /// Plays the solution that the two games make together, if they have met.
    pub fn take_meeting(&mut self) -> bool {
        let Some(solution) = self.meeting.take() else { return false };
        let game = self.game();
        let helped = game.is_helped() || game.reverse().is_some_and(Reverse::is_helped);
        // Its line is kept, and the offer is not made again.
        self.pull(Reverse::restart);
        self.go_to(solution.moves(), solution.moves().len(), helped);
        self.origin = SolutionOrigin::Played;
        true
    }

    pub fn lines(&self, side: Side) -> &Lines {
        self.reverse_on(side).map_or(self.game().lines(), Reverse::lines)
    }

    /// Bookmarks where the player stands, and returns the bookmark's name. The start needs none.
    pub fn bookmark(&mut self, side: Side) -> Option<String> {
        let game = self.game();
        let (moves, helped) = match self.reverse_on(side) {
            Some(reverse) if reverse.moves().is_empty() => return None,
            Some(reverse) => (reverse.played().to_vec(), reverse.is_helped()),
            None if game.moves().is_empty() => return None,
            None => (game.moves().to_vec(), game.is_helped()),
        };
        Some(self.edit_lines(side, |lines| lines.bookmark(&moves, None, helped)).to_string())
    }

    /// Adds the line in play to the lines, so that a list of them is whole.
    pub fn keep_line(&mut self, side: Side) {
        self.attempt.annotate(|game| match side {
            Side::Forward => game.keep_line(),
            Side::Reverse => game.reverse_mut().into_iter().for_each(Reverse::keep_line),
        });
    }

    /// The place among the lines of the one in play.
    pub fn line_in_play(&self, side: Side) -> Option<usize> {
        let moves: Vec<Move> =
            self.reverse_on(side).map_or_else(|| self.game().line(), |it| it.line().to_vec());
        self.lines(side).place_of(&moves)
    }

    /// Plays on from the end of the line at `index`.
    pub fn go_to_line(&mut self, side: Side, index: usize) {
        let (moves, helped) = (self.lines(side).moves(index), self.lines(side).all()[index].helped);
        match side {
            Side::Forward => self.go_to(&moves, moves.len(), helped),
            Side::Reverse => _ = self.pull(|reverse| reverse.go_to(&moves, moves.len(), helped)),
        }
    }

    pub fn edit_lines<T>(&mut self, side: Side, edit: impl FnOnce(&mut Lines) -> T) -> T {
        self.attempt.annotate(|game| match side {
            Side::Reverse if let Some(reverse) = game.reverse_mut() => edit(reverse.lines_mut()),
            _ => edit(game.lines_mut()),
        })
    }

    /// Stands after the first `played` of `moves`, and keeps the line that is left.
    pub(super) fn go_to(&mut self, moves: &[Move], played: usize, helped: bool) {
        self.aid = None;
        self.leap(|game: &mut Game| {
            game.go_to(moves, played, helped);
            true
        });
    }

    fn reverse_on(&self, side: Side) -> Option<&Reverse> {
        self.game().reverse().filter(|_| side == Side::Reverse)
    }
}
