//! The levels of one file, valid or not.

use std::sync::Arc;

use super::diagnostic::{Cause, Diagnostic};
use super::drawing::Drawing;
use super::games::StoredGame;
use super::moves::MovesError;
use super::{encoding, keys};
use crate::rules::{Position, Setup};

/// The levels of one file, in order. It prints as SOK text that reads back the same.
///
/// ```
/// use sokoban::{Collection, Limits, Pushes};
///
/// let text = "; Corridor\n######\n#@$ .#\n######\n\n; No box\n####\n#@.#\n####\n";
/// let collection = Collection::read("two.xsb", text.as_bytes())?;
/// let [corridor, no_box] = &collection.levels[..] else { panic!("there are two levels") };
///
/// let report = sokoban::solve(&corridor.position()?, &Limits::default());
/// assert_eq!(corridor.title, "Corridor");
/// assert_eq!(report.outcome.solution().unwrap().pushes(), Pushes(2));
///
/// assert_eq!(no_box.position().unwrap_err().to_string(), "two.xsb:7: there are no boxes");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collection {
    /// The title of the whole.
    pub title: Option<String>,
    /// The author of the whole.
    pub author: Option<String>,
    /// The other text before the first level.
    pub notes: String,
    /// Every level, the invalid ones too.
    pub levels: Vec<Level>,
}

impl Collection {
    /// The value of the first `key: value` line in the notes.
    pub(crate) fn field(&self, key: &str) -> Option<&str> {
        keys::field(&self.notes, key)
    }

    /// The bytes that all boards and games expand to.
    pub(crate) fn expanded_length(&self) -> u64 {
        self.levels.iter().map(Level::expanded_length).sum()
    }
}

/// This note stands above the rows of a board that could not be written as one.
pub(super) const STAND_IN_NOTE: &str = "This board stands in for an invalid one:";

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

    /// What was meant as a level, but cannot be taken apart.
    pub(super) fn broken(file: &Arc<str>, line: usize, cause: Cause) -> Self {
        Self::drawn(file, line, Drawing::Broken(cause.into()))
    }

    /// `text` as rows of signs, whatever they hold.
    pub(crate) fn of_signs(text: &str) -> Self {
        let text = encoding::decode(text.as_bytes());
        Self::drawn(&Arc::default(), 1, Drawing::Signs(text.trim_matches('\n').into()))
    }

    /// Gives the level these pieces, which need not be valid.
    pub(crate) fn redraw(&mut self, setup: &Setup) {
        self.drawing = Drawing::unfinished(setup);
    }

    pub(crate) fn retitle(&mut self, title: &str) {
        self.is_titled_by_number &= self.title == title;
        title.clone_into(&mut self.title);
    }

    /// The pieces, valid or not, and the notes. A board that could be written only as a note, under
    /// one that stands in for it, is taken out of the notes again.
    pub(crate) fn unchecked(&self) -> Option<(Setup, &str)> {
        let noted = self.notes.rsplit_once(STAND_IN_NOTE).filter(|_| self.position().is_err());
        let recovered = noted.and_then(|(notes, rest)| {
            let rows = rest.split_once('\n').map_or("", |(_, rows)| rows);
            Some((Drawing::Signs(rows.into()).setup().ok()?, notes.trim_end()))
        });
        recovered.or_else(|| Some((self.setup()?, &self.notes)))
    }

    /// Its reverse games, and then the others.
    pub(crate) fn all_games(&self) -> impl Iterator<Item = &StoredGame> {
        self.reverse_games.iter().chain(&self.games)
    }

    /// Every text that its file has for it, but for its number.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let rows = match &self.drawing {
            Drawing::Signs(rows) | Drawing::Grid(rows) => rows,
            Drawing::Made(_) | Drawing::Broken(_) => "",
        };
        let title = if self.is_untitled() { "" } else { &self.title };
        let games = self.all_games().flat_map(|game| [&*game.title, &game.text, &game.notes]);
        [rows, title, self.author.as_deref().unwrap_or_default(), &self.notes]
            .into_iter()
            .chain(games)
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

    /// The pieces as they are drawn, valid or not; `None` if the board cannot be read at all.
    pub(crate) fn setup(&self) -> Option<Setup> {
        self.drawing.setup().ok()
    }

    /// Whether `other` has the same pieces on the same squares, valid or not.
    pub(crate) fn has_board_of(&self, other: &Self) -> bool {
        self.drawing == other.drawing || self.setup().is_some_and(|it| other.setup() == Some(it))
    }

    /// The value of the first `key: value` line in the notes.
    pub(crate) fn field(&self, key: &str) -> Option<&str> {
        keys::field(&self.notes, key)
    }

    /// The name of the file that holds the level.
    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    /// The last game that was stored unfinished.
    pub(crate) fn saved_game(&self) -> Option<&StoredGame> {
        let start = self.position().ok()?;
        self.games.iter().rfind(|game| game.is_saved_game(&start))
    }

    /// Adds each of `games` to those of its direction.
    pub(super) fn add_games(&mut self, mut games: Vec<StoredGame>) {
        let mut player = None;
        for mut game in games.extract_if(.., |game| game.is_reverse()) {
            let find_player = || Some(self.drawing.position().ok()?.player());
            if let Some(player) = *player.get_or_insert_with(find_player) {
                game.jump_from(player);
            }
            self.reverse_games.push(game);
        }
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
            self.title = number.to_string();
            self.is_titled_by_number = true;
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
