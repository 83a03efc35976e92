//! The levels of one file, and how its format is told from its content.

use std::sync::Arc;

use super::{
    Level, Limit, StoredGame, encoding, grid, lines, moves, printable, screening, slc, sok, text,
};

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

/// Why a file gives no levels at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Nothing in the file is a board.
    #[error("{file}: there are no levels in it")]
    #[non_exhaustive]
    NoLevels {
        /// The name of the file.
        file: String,
    },
    /// The file is too large, or would expand too far.
    #[error("{file}: it is past {limit}")]
    #[non_exhaustive]
    Past {
        /// The name of the file.
        file: String,
        /// The limit that it passes.
        limit: Limit,
    },
}

impl ReadError {
    pub(crate) fn past(file: &str, limit: Limit) -> Self {
        Self::Past { file: printable(file), limit }
    }
}

impl Collection {
    /// Reads XSB, SOK, SLC or one-box grids, in any common encoding. The content alone tells the
    /// format: `file` only names it in messages.
    ///
    /// No text in the result holds a control character, but for the line feeds in notes.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        let past = |limit| ReadError::past(file, limit);
        Limit::File.check(bytes.len() as u64).map_err(past)?;
        let name = printable(file);
        let mut collection =
            parse(&name.as_str().into(), &encoding::decode(bytes)).map_err(past)?;
        if collection.levels.is_empty() {
            return Err(ReadError::NoLevels { file: name });
        }
        Limit::Expanded.check(collection.expanded_length()).map_err(past)?;
        let author = collection.author.as_deref().map(text::abridged);
        for (number, level) in (1..).zip(&mut collection.levels) {
            level.set_number(number);
            level.author = level.author.take().or_else(|| author.clone());
        }
        Ok(collection)
    }

    /// Adds the moves in a `.sol` file: all to the one level, or else one solution to each level.
    /// Returns `false`, having added none, if they do not fit the levels.
    pub(crate) fn add_solutions(&mut self, bytes: &[u8]) -> bool {
        let text = encoding::decode(bytes);
        let mut games = sok::read_games(&text);
        if let [level] = &mut self.levels[..] {
            let is_empty = games.is_empty();
            level.games.append(&mut games);
            return !is_empty;
        }
        if games.len() != self.levels.len() {
            let lines = text.lines().filter(|line| moves::looks_like_moves(line));
            games = lines.map(|line| StoredGame::from_text("", line)).collect();
        }
        let fits = games.len() == self.levels.len();
        if fits {
            self.levels.iter_mut().zip(games).for_each(|(level, game)| level.games.push(game));
        }
        fits
    }

    /// The value of the first `key: value` line in the notes.
    pub(crate) fn field(&self, key: &str) -> Option<&str> {
        lines::field(&self.notes, key)
    }

    /// The bytes that all boards and games expand to.
    pub(crate) fn expanded_length(&self) -> u64 {
        self.levels.iter().map(Level::expanded_length).sum()
    }
}

/// XML and brackets may stand in the notes of a level, so boards as text are looked for first,
/// unless the file opens as XML.
fn parse(file: &Arc<str>, text: &str) -> Result<Collection, Limit> {
    let has_xml_levels = || text.contains("<Level");
    if text.trim_start().starts_with('<') && has_xml_levels() {
        let collection = slc::read(file, text)?;
        if !collection.levels.is_empty() {
            return Ok(collection);
        }
    }
    screening::check_text(text)?;
    match sok::read(file, text) {
        Some(collection) => Ok(collection),
        None if has_xml_levels() => slc::read(file, text),
        None => Ok(Collection { levels: grid::read_bracketed(file, text), ..Default::default() }),
    }
}
