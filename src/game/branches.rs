//! Going from line to line, and bringing together the lines of two games.

use super::attempt::{Entry, Game, moves_of};
use super::lines::{Lines, through_last_push};
use super::reverse::Reverse;
use crate::rules::Move;

impl Game {
    /// The lines that were left, and the bookmarks.
    pub fn lines(&self) -> &Lines {
        &self.lines
    }

    /// The lines, to change. Whatever is added must be legal from the start.
    pub fn lines_mut(&mut self) -> &mut Lines {
        &mut self.lines
    }

    /// The reverse game, if one was begun.
    pub fn reverse(&self) -> Option<&Reverse> {
        self.reverse.as_ref()
    }

    /// The reverse game, begun if need be. `None` if no box could be pulled off its goal.
    pub fn reverse_mut(&mut self) -> Option<&mut Reverse> {
        self.reverse = self.reverse.take().or_else(|| Reverse::new(&self.start));
        self.reverse.as_mut()
    }

    /// The moves of this try, with those that wait for redo.
    pub fn line(&self) -> Vec<Move> {
        let from_start = &self.history[self.played - self.moves.len()..];
        moves_of(from_start.split(|&entry| entry == Entry::Restart).next().unwrap_or_default())
    }

    /// Stands after the first `played` of `moves`, which must be legal from the start, with the
    /// rest to redo. Along this try that is undo or redo, and keeps its help mark. Any other line
    /// takes the place of the history, which is kept among the lines.
    pub fn go_to(&mut self, moves: &[Move], played: usize, helped: bool) {
        if self.line().starts_with(moves) {
            while self.moves.len() < played && self.forward().is_some() {}
        } else {
            self.keep_line();
            let mistakes = self.mistakes_on_switch_to(moves);
            self.switch_to(moves);
            self.mistakes = mistakes;
            self.helped_tries = usize::from(helped);
        }
        while self.moves.len() > played && self.back().is_some() {}
    }

    /// Makes `moves`, which must be legal from the start, the whole history, and keeps nothing of
    /// the old one. It goes by way of the fork, so a line nearby is quickly reached however long.
    pub fn switch_to(&mut self, moves: &[Move]) {
        let shared = self.moves.iter().zip(moves).take_while(|(old, new)| old == new).count();
        while self.moves.len() > shared {
            self.back();
        }
        moves[shared..].iter().for_each(|step| _ = self.advance(step.direction()));
        self.history = self.moves.iter().copied().map(Entry::Move).collect();
        self.played = self.history.len();
        self.helped_tries = 0;
        self.mistakes.clear();
    }

    /// Whether the player has made `moves` from the start without help, in this try or on a kept
    /// line. The walk at their end does not matter.
    pub fn has_played_alone(&self, moves: &[Move]) -> bool {
        let moves = through_last_push(moves);
        let (last, helped) = self.last_try();
        moves.is_empty()
            || (!helped && last.starts_with(moves))
            || (!self.is_helped() && self.line().starts_with(moves))
            || self.lines.has_own(moves)
    }

    /// Whether any move was made, be it undone or not.
    pub fn has_history(&self) -> bool {
        !self.history.is_empty()
    }

    /// Whether there is nothing to save.
    pub fn is_blank(&self) -> bool {
        self.history.is_empty()
            && self.lines.all().is_empty()
            && self.reverse.as_ref().is_none_or(Reverse::is_blank)
    }

    /// Takes over the lines and the reverse game of `earlier`, which save format 2 kept in a file of
    /// their own. Where the two histories differ, the tries of both are kept.
    pub fn merge_old_lines(&mut self, earlier: &Self) {
        self.lines.clone_from(&earlier.lines);
        self.reverse = earlier.reverse.as_ref().and_then(|it| it.drawn_as(&self.start));
        if let Some((moves, helped)) = self.lacks_last_try_of(earlier) {
            self.lines.keep(&moves, helped);
        }
        let known = earlier.ended_tries();
        let same = known.zip(self.ended_tries()).take_while(|(old, new)| old == new).count();
        let new: Vec<_> = self.ended_tries().map(moves_of).enumerate().skip(same).collect();
        for (index, moves) in new {
            self.lines.keep(&moves, index < self.helped_tries);
        }
    }

    /// Adds the lines that `other`, a game of the same level, has and this one has never had.
    pub fn absorb(&mut self, other: &Self) {
        let mut theirs = other.lines.clone();
        if let Some((moves, helped)) = self.lacks_last_try_of(other) {
            theirs.keep(&moves, helped);
        }
        self.lines.absorb(&theirs);
        match (&mut self.reverse, &other.reverse) {
            (Some(ours), Some(theirs)) => ours.absorb(theirs),
            (ours, theirs) => {
                *ours = ours.take().or_else(|| theirs.as_ref()?.drawn_as(&self.start));
            }
        }
    }

    /// The last try of `other`, unless ours goes the same way.
    fn lacks_last_try_of(&self, other: &Self) -> Option<(Vec<Move>, bool)> {
        let ours = self.last_try().0;
        Some(other.last_try()).filter(|(theirs, _)| !ours.starts_with(through_last_push(theirs)))
    }

    fn ended_tries(&self) -> impl Iterator<Item = &[Entry]> {
        let tries = self.history.split_inclusive(|&entry| entry == Entry::Restart);
        tries.filter(|entries| entries.ends_with(&[Entry::Restart]))
    }
}
