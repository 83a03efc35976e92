//! One level of a collection, valid or not.

use std::sync::Arc;

use super::diagnostic::{Cause, Diagnostic};
use super::drawing::{Drawing, Size};
use super::lines;
use super::moves::{MovesError, StoredGame};
use crate::rules::Position;

/// A level with all that its file says of it. It prints as SOK text.
///
/// An invalid level keeps its place in its collection: [`Level::position`] says what is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// Its title, or its number if the file gives none.
    pub title: String,
    /// Its own author, or else that of its collection.
    pub author: Option<String>,
    /// The other text that belongs to it.
    pub notes: String,
    /// Its stored solutions and saved games.
    pub games: Vec<StoredGame>,
    /// Its games that are played by pulling.
    pub(crate) reverse_games: Vec<StoredGame>,
    pub(super) drawing: Drawing,
    /// What a `Game:` line names, unless that is Sokoban.
    pub(super) other_game: Option<Box<str>>,
    is_titled_by_number: bool,
    file: Arc<str>,
    line: usize,
}

impl Level {
    /// A level that starts in `position`.
    pub fn new(title: impl Into<String>, position: &Position) -> Self {
        Self { title: title.into(), ..Self::drawn(&Arc::default(), 1, Drawing::of(position)) }
    }

    pub(super) fn drawn(file: &Arc<str>, line: usize, drawing: Drawing) -> Self {
        Self {
            title: String::new(),
            author: None,
            notes: String::new(),
            games: Vec::new(),
            reverse_games: Vec::new(),
            drawing,
            other_game: None,
            is_titled_by_number: false,
            file: Arc::clone(file),
            line,
        }
    }

    /// The position that the level starts in, built anew on each call.
    pub fn position(&self) -> Result<Position, Diagnostic> {
        if let Some(game) = &self.other_game {
            return Err(self.diagnostic(0, Cause::OtherGame(game.clone())));
        }
        for game in &self.games {
            if let Err(MovesError::Past(limit)) = game.length {
                return Err(self.diagnostic(0, Cause::GamePast(limit)));
            }
        }
        self.drawing.position().map_err(|(offset, cause)| self.diagnostic(offset, cause))
    }

    /// What is odd about a level that can be played all the same.
    pub fn warning(&self) -> Option<Diagnostic> {
        self.warning_at(&self.position().ok()?)
    }

    /// [`Self::warning`], for a caller that has built the `start` already.
    pub(crate) fn warning_at(&self, start: &Position) -> Option<Diagnostic> {
        let promises_walls = matches!(self.drawing, Drawing::Signs(_));
        (promises_walls && start.board().is_open()).then(|| self.diagnostic(0, Cause::Unclosed))
    }

    /// `None` if the board cannot be read at all.
    pub(crate) fn size(&self) -> Option<Size> {
        self.drawing.size()
    }

    /// The value of the first `key: value` line in the notes.
    pub(crate) fn field(&self, key: &str) -> Option<&str> {
        lines::field(&self.notes, key)
    }

    /// The name of the file that holds the level.
    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    /// The last game that was stored unfinished.
    pub(crate) fn saved_game(&self) -> Option<&StoredGame> {
        self.games.iter().rfind(|game| !game.is_solution())
    }

    /// Adds each of `games` to those of its direction.
    pub(super) fn add_games(&mut self, mut games: Vec<StoredGame>) {
        self.reverse_games.extend(games.extract_if(.., |game| game.is_reverse()));
        self.games.reserve_exact(games.len());
        self.games.append(&mut games);
    }

    /// Whether its file gives it no title.
    pub(crate) fn is_untitled(&self) -> bool {
        self.is_titled_by_number
    }

    /// Tells the level its place, which is its title if it has no other.
    pub(crate) fn set_number(&mut self, number: usize) {
        if self.is_titled_by_number || self.title.is_empty() {
            (self.title, self.is_titled_by_number) = (number.to_string(), true);
        }
    }

    /// The bytes that its board and games expand to. What is past a limit is never expanded.
    pub(crate) fn expanded_length(&self) -> u64 {
        let games = self.games.iter().filter_map(|game| game.length.as_ref().ok());
        let reverse = self.reverse_games.iter().filter_map(|game| game.reverse_length().ok());
        self.drawing.expanded_length() + games.sum::<u64>() + reverse.sum::<u64>()
    }

    fn diagnostic(&self, offset: usize, cause: Cause) -> Diagnostic {
        Diagnostic { file: Arc::clone(&self.file), line: self.line + offset, cause }
    }
}
