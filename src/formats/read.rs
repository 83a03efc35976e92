//! From the bytes of a file to a collection. The format is told from the content.

use std::sync::Arc;

use super::collection::Collection;
use super::gzip::{Gunzip, is_gzip};
use super::limit::Limit;
use super::moves::{self, MovesError, StoredGame};
use super::other_signs::{OUR_SIGNS, has_foreign_board};
use super::text::{self, printable};
use super::{brackets, encoding, screening, slc, sok};

/// Why a file gives no levels at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Nothing in the file is a board.
    #[error("{file}: {}", no_levels(*has_other_signs))]
    #[non_exhaustive]
    NoLevels {
        /// The name of the file.
        file: String,
        /// Whether something in it is drawn like a board, in signs that are not Sokoban's.
        has_other_signs: bool,
    },
    /// The file is packed with gzip, and damaged.
    #[error("{file}: it cannot be unpacked: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// The name of the file.
        file: String,
        /// What is wrong with it.
        cause: String,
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

fn no_levels(has_other_signs: bool) -> String {
    let none = "there are no levels in it";
    if has_other_signs {
        format!("{none}: its signs are not Sokoban's, which are {OUR_SIGNS}")
    } else {
        none.into()
    }
}

impl ReadError {
    pub(crate) fn past(file: &str, limit: Limit) -> Self {
        Self::Past { file: printable(file), limit }
    }
}

impl Collection {
    /// Reads XSB, SOK, SLC or one-box grids, in any common encoding, packed with gzip or not. The
    /// content alone tells the format: `file` only names it in messages.
    ///
    /// No text in the result holds a control character, but for the line feeds in notes.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        let past = |limit| ReadError::past(file, limit);
        Limit::File.check(bytes.len() as u64).map_err(past)?;
        let unpacked =
            is_gzip(bytes).then(|| gunzipped(&mut Gunzip::default(), file, bytes.into()));
        let unpacked = unpacked.transpose()?;
        let (name, text) =
            (printable(file), encoding::decode(unpacked.as_deref().unwrap_or(bytes)));
        let mut collection = parse(&name.as_str().into(), &text).map_err(past)?;
        if collection.levels.is_empty() {
            return Err(ReadError::NoLevels {
                file: name,
                has_other_signs: has_foreign_board(&text),
            });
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
        if screening::check_lines(&text).is_err() {
            return false;
        }
        let mut games = sok::read_games(&text);
        if let [level] = &mut self.levels[..] {
            let is_empty = games.is_empty();
            level.add_games(games);
            return !is_empty;
        }
        games.retain(|game| !game.is_reverse());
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
}

/// What the gzip `file` holds.
pub(crate) fn gunzipped(
    gunzip: &mut Gunzip,
    file: &str,
    packed: Vec<u8>,
) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    (gunzip.unpack(packed, Limit::File.most() + 1, &mut bytes))
        .map_err(|error| ReadError::Damaged { file: printable(file), cause: error.to_string() })?;
    Limit::File.check(bytes.len() as u64).map_err(|limit| ReadError::past(file, limit))?;
    Ok(bytes)
}

/// The moves that a person pastes or pipes in: all of the text, or else the first game in it, as
/// under a title or after `Solution:`.
pub(crate) fn moves_in(bytes: &[u8]) -> Result<StoredGame, MovesError> {
    let text = encoding::decode(bytes);
    screening::check_lines(&text)?;
    let whole = StoredGame::from_text("", &text);
    match whole.length.clone() {
        Ok(_) => Ok(whole),
        Err(error) => sok::read_games(&text).into_iter().next().ok_or(error),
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
    match sok::read(file, text)? {
        Some(collection) => Ok(collection),
        None if has_xml_levels() => slc::read(file, text),
        None => Ok(Collection { levels: brackets::read(file, text)?, ..Default::default() }),
    }
}
