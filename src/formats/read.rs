//! From the bytes of a file to a collection. The format is told from the content.

use std::borrow::Cow;
use std::sync::Arc;

use super::diagnostic::{Cause, OUR_SIGNS};
use super::drawing::Drawing;
use super::games::StoredGame;
use super::level::{Collection, Level};
use super::limit::Limit;
use super::moves::{MovesError, Resemblance};
use super::packing::{gunzip, is_gzip, is_tar};
use super::sections::has_foreign_board;
use super::text::{self, printable};
use super::{encoding, grid, json, screening, slc, sok};

/// Why a file gives no levels at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Nothing in the file is a board.
    #[error("{file}: {}", no_levels(*has_other_signs, *has_moves))]
    #[non_exhaustive]
    NoLevels {
        /// The name of the file.
        file: String,
        /// Whether something in it is drawn like a board, in signs that are not Sokoban's.
        has_other_signs: bool,
        /// Whether it holds moves, as a `.sol` file does.
        has_moves: bool,
    },
    /// The file is packed with gzip and damaged, or is an archive of several files.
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

fn no_levels(has_other_signs: bool, has_moves: bool) -> String {
    let none = "there are no levels in it";
    if has_other_signs {
        format!("{none}: its signs are not Sokoban's, which are {OUR_SIGNS}")
    } else if has_moves {
        format!("{none}, only moves: open the file of the level that they are for")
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
    /// Reads XSB, SOK, SLC, JSON lines or one-box grids, in any common encoding, packed with gzip or not. The
    /// content alone tells the format: `file` only names it in messages.
    ///
    /// No text in the result holds a control character, but for the line feeds in notes.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        let mut collection = Self::read_own(file, bytes)?;
        let author = collection.author.as_deref().map(text::abridged);
        for level in collection.levels.iter_mut().filter(|level| level.author.is_none()) {
            level.author.clone_from(&author);
        }
        Ok(collection)
    }

    /// Like [`Self::read`], but a level has an author only if it names one itself.
    pub(crate) fn read_own(file: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        let past = |limit| ReadError::past(file, limit);
        let bytes = &unpacked(file, bytes.into())?;
        let name = printable(file);
        if is_tar(bytes) {
            return Err(ReadError::Damaged { file: name, cause: "it is a tar archive".into() });
        }
        let text = encoding::decode(bytes);
        let mut collection = parse(&name.as_str().into(), &text).map_err(past)?;
        if collection.levels.is_empty() {
            return Err(ReadError::NoLevels {
                file: name,
                has_other_signs: has_foreign_board(&text),
                has_moves: moves_in(text.as_bytes())
                    .is_ok_and(|game| game.length.is_ok_and(|it| it > 0)),
            });
        }
        Limit::Expanded.check(collection.expanded_length()).map_err(past)?;
        for (number, level) in (1..).zip(&mut collection.levels) {
            level.set_number(number);
        }
        Ok(collection)
    }

    /// Adds the moves in a `.sol` file: all to the one level, or else one solution to each level.
    /// Returns how many of them are wrong, or `None`, having added none, if their number does not fit.
    pub(crate) fn add_solutions(&mut self, bytes: &[u8]) -> Option<usize> {
        let text = encoding::decode(bytes);
        screening::check_lines(&text).ok()?;
        let mut games = sok::read_games(&text);
        let shares = if self.levels.len() == 1 {
            if games.is_empty() {
                games.push(moves_in(bytes).ok().filter(|game| game.length != Ok(0))?);
            }
            vec![games]
        } else {
            games.retain(|game| !game.is_reverse());
            if games.len() != self.levels.len() {
                let lines = text.lines().filter(|line| Resemblance::of(line) == Resemblance::Exact);
                games = lines.map(|line| StoredGame::from_text("", line)).collect();
            }
            games.into_iter().map(|game| vec![game]).collect()
        };
        if shares.len() != self.levels.len() {
            return None;
        }
        let length = shares.iter().flatten().filter_map(|game| game.length.as_ref().ok()).sum();
        // What is past the limit is refused by the caller, and must not be replayed first.
        let is_small = Limit::Expanded.check(length).is_ok();
        let mut wrong = 0;
        for (level, games) in self.levels.iter_mut().zip(shares) {
            if is_small && let Ok(start) = level.position() {
                wrong +=
                    games.iter().filter(|it| matches!(it.solution(&start), Some(Err(_)))).count();
            }
            level.add_games(games);
        }
        Some(wrong)
    }
}

/// What `file` holds, be it packed with gzip or not.
pub(crate) fn unpacked<'a>(
    file: &str,
    mut bytes: Cow<'a, [u8]>,
) -> Result<Cow<'a, [u8]>, ReadError> {
    if is_gzip(&bytes) && Limit::File.check(bytes.len() as u64).is_ok() {
        let mut plain = Vec::new();
        gunzip(&bytes, Limit::File.most() + 1, &mut plain).map_err(|error| ReadError::Damaged {
            file: printable(file),
            cause: error.to_string(),
        })?;
        bytes = plain.into();
    }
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
    let of = |levels| Collection { levels, ..Collection::default() };
    let records = json::read(file, text)?;
    if !records.is_empty() {
        return Ok(of(records));
    }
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
        None => {
            let level = |(line, rows): (usize, Option<String>)| match rows {
                Some(rows) => Level::drawn(file, line, Drawing::Grid(rows.into())),
                None => Level::broken(file, line, Cause::UnclosedGrid),
            };
            Ok(of(grid::in_brackets(text)?.into_iter().map(level).collect()))
        }
    }
}
