//! Changing some levels of a file, and no byte of the others. Its encoding may be only a guess, so
//! what stays is copied as bytes, and never as the text that it was taken for.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use rustc_hash::FxHashSet;

use super::encoding;
use super::games::StoredGame;
use super::level::{Collection, Level};
use super::sok::{self, Layout, LevelLines};
use super::text::phrase;
use super::write::{self, Header};
use crate::rules::Orientation;

/// What a file is to hold. Its levels name only their own authors.
pub(crate) struct Revision<'a> {
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    pub levels: Vec<Revised<'a>>,
}

/// A level of a revision, with its index in the file if it comes from there.
#[derive(Clone, Copy)]
pub(crate) enum Revised<'a> {
    Unchanged(usize),
    Changed(usize, &'a Level),
    Added(&'a Level),
}

/// Why a file cannot be revised where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReviseError {
    #[error("cannot be written in its own format")]
    Format,
    #[error("cannot be written in its own encoding")]
    Encoding,
    #[error("is laid out so that this would change its other levels")]
    Layout,
}

impl Revision<'_> {
    /// The new bytes of the file that holds `original`, and what they read as.
    pub(crate) fn apply(&self, original: &[u8]) -> Result<(Vec<u8>, Collection), ReviseError> {
        let (encoding, mark) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
        let (mark, body) = original.split_at(mark);
        let old = Collection::read_own("", original).unwrap_or_default();
        let body = if encoding == UTF_8 {
            self.spliced(body, &old)?
        } else {
            // UTF-16 goes to UTF-8 and back unharmed.
            let text = encoding.decode_without_bom_handling_and_without_replacement(body);
            let text = self.spliced(text.ok_or(ReviseError::Encoding)?.as_bytes(), &old)?;
            let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            String::from_utf8_lossy(&text).encode_utf16().flat_map(order).collect()
        };
        let bytes = [mark, &body].concat();
        let new = Collection::read_own("", &bytes).ok().filter(|new| self.is_met_by(new, &old));
        Ok((bytes, new.ok_or(ReviseError::Layout)?))
    }

    fn spliced(&self, original: &[u8], old: &Collection) -> Result<Vec<u8>, ReviseError> {
        let text = encoding::decode(original);
        let layout = sok::layout(&text).filter(|layout| layout.levels.len() == old.levels.len());
        let layout = layout.ok_or(ReviseError::Format)?;
        if original.contains(&0) {
            return Err(ReviseError::Encoding);
        }
        let mut out = Splice::new(original);
        self.write_header(&mut out, &layout, old)?;
        let mut next = 0;
        for (number, &level) in (1..).zip(&self.levels) {
            let index = match level {
                Revised::Unchanged(index) | Revised::Changed(index, _) => Some(index),
                Revised::Added(_) => None,
            };
            if index != Some(next) {
                out.end_paragraph();
            }
            next = index.map_or(usize::MAX, |index| index + 1);
            match level {
                Revised::Unchanged(index) => out.copy(layout.levels[index].all.clone()),
                Revised::Changed(index, new) => {
                    out.change(&layout.levels[index], &old.levels[index], new, number)?;
                }
                Revised::Added(new) => out.write_level(new, number)?,
            }
        }
        Ok(out.bytes)
    }

    fn write_header(
        &self,
        out: &mut Splice,
        layout: &Layout,
        old: &Collection,
    ) -> Result<(), ReviseError> {
        let is_retitled = self.title != old.title.as_deref();
        let has_new_author = self.author != old.author.as_deref();
        let title = self.title.filter(|_| is_retitled);
        let author = self.author.filter(|_| has_new_author);
        out.write(&Header { title, author, notes: "" }.to_string())?;
        let first_level = layout.levels.first().map_or(usize::MAX, |first| first.all.start);
        for line in 0..first_level.min(out.lines.len()) {
            let is_outdated = is_retitled && layout.titles.contains(&line)
                || has_new_author && layout.authors.contains(&line);
            if !is_outdated {
                out.copy(line..line + 1);
            }
        }
        Ok(())
    }

    /// Whether `new` has the levels that were asked for, and says of those that stay what `old` did.
    fn is_met_by(&self, new: &Collection, old: &Collection) -> bool {
        let is_met = |(wanted, new): (&Revised, &Level)| match *wanted {
            Revised::Unchanged(index) => {
                let old = &old.levels[index];
                new.has_words_of(old)
                    && new.all_games().eq(old.all_games())
                    && new.drawing == old.drawing
            }
            Revised::Changed(_, wanted) | Revised::Added(wanted) => {
                let pieces = |level: &Level| level.unchecked().map(|(setup, _)| setup);
                let count = |level: &Level| level.all_games().count();
                (wanted.is_untitled() || phrase(&wanted.title).as_ref() == Some(&new.title))
                    && count(new) == count(wanted)
                    && (wanted.drawing.position().is_err() || pieces(new) == pieces(wanted))
            }
        };
        (new.title.as_deref(), new.author.as_deref()) == (self.title, self.author)
            && new.levels.len() == self.levels.len()
            && self.levels.iter().zip(&new.levels).all(is_met)
    }
}

/// A file that is put together from the lines of an old one, and from new text.
struct Splice<'a> {
    lines: Vec<&'a [u8]>,
    line_end: &'static str,
    is_utf8: bool,
    bytes: Vec<u8>,
}

impl<'a> Splice<'a> {
    fn new(original: &'a [u8]) -> Self {
        let lines = Vec::from_iter(encoding::raw_lines(original));
        let ends_first = |end: &&str| lines.first().is_some_and(|it| it.ends_with(end.as_bytes()));
        let line_end = ["\r\n", "\r"].into_iter().find(ends_first).unwrap_or("\n");
        Self { lines, line_end, is_utf8: str::from_utf8(original).is_ok(), bytes: Vec::new() }
    }

    fn old_lines(&self, range: Range<usize>) -> &[&'a [u8]] {
        &self.lines[range.start.min(self.lines.len())..range.end.min(self.lines.len())]
    }

    fn copy(&mut self, range: Range<usize>) {
        let lines = self.old_lines(range).concat();
        self.bytes.extend(lines);
    }

    /// Copies what `::` hides from the reader, which is in no level and would be lost.
    fn copy_hidden(&mut self, range: Range<usize>) {
        for line in range.start..range.end.min(self.lines.len()) {
            if self.lines[line].trim_ascii_start().starts_with(b"::") {
                self.end_line();
                self.copy(line..line + 1);
            }
        }
        self.end_line();
    }

    fn write(&mut self, text: &str) -> Result<(), ReviseError> {
        if !self.is_utf8 && !text.is_ascii() {
            return Err(ReviseError::Encoding);
        }
        if !text.is_empty() {
            self.end_line();
        }
        self.bytes.extend(text.replace('\n', self.line_end).bytes());
        Ok(())
    }

    fn end_line(&mut self) {
        if self.bytes.last().is_some_and(|last| !b"\r\n".contains(last)) {
            self.bytes.extend(self.line_end.bytes());
        }
    }

    fn end_paragraph(&mut self) {
        self.end_line();
        let before = self.bytes.strip_suffix(self.line_end.as_bytes());
        if before.and_then(<[u8]>::last).is_some_and(|last| !b"\r\n".contains(last)) {
            self.bytes.extend(self.line_end.bytes());
        }
    }

    fn write_level(&mut self, level: &Level, number: usize) -> Result<(), ReviseError> {
        let mut level = level.clone();
        level.set_number(number);
        self.end_paragraph();
        self.write(&level.to_string())
    }

    /// Writes anew only those parts of `old` in which `new` differs.
    fn change(
        &mut self,
        at: &LevelLines,
        old: &Level,
        new: &Level,
        number: usize,
    ) -> Result<(), ReviseError> {
        let Some(rows) = write::rows(&new.drawing).ok().filter(|_| new.has_words_of(old)) else {
            self.write_level(new, number)?;
            self.copy_hidden(at.all.clone());
            return self.set_aside(old, new);
        };
        self.copy(at.all.start..at.board.start);
        if new.has_board_of(old) {
            self.copy(at.board.clone());
        } else {
            self.write(&format!("{rows}\n"))?;
        }
        self.copy(at.board.end..at.games);
        let added = new
            .games
            .strip_prefix(&old.games[..])
            .filter(|_| new.reverse_games == old.reverse_games);
        if added.is_some() {
            self.copy(at.games..at.all.end);
        }
        for game in added.map_or_else(|| Vec::from_iter(new.all_games()), Vec::from_iter) {
            self.end_paragraph();
            self.write(&format!("{game}\n"))?;
        }
        if added.is_none() {
            self.copy_hidden(at.games..at.all.end);
            self.set_aside(old, new)?;
        }
        Ok(())
    }

    /// The games that fit the new board no more stay in the file, hidden behind `::`.
    fn set_aside(&mut self, old: &Level, new: &Level) -> Result<(), ReviseError> {
        for game in old.games_missing_from(new) {
            self.end_paragraph();
            game.to_string().lines().try_for_each(|line| self.write(&format!(":: {line}\n")))?;
        }
        self.end_paragraph();
        Ok(())
    }
}

impl Level {
    /// Its games whose moves `other` does not have, in any orientation.
    pub(crate) fn games_missing_from<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = &'a StoredGame> {
        let moves = |game: &StoredGame| game.text.to_ascii_lowercase();
        let known = FxHashSet::from_iter(other.all_games().map(moves));
        self.all_games().filter(move |game| {
            !Orientation::all().any(|it| known.contains(&moves(&game.turned(it))))
        })
    }

    fn has_words_of(&self, other: &Self) -> bool {
        (self.title == other.title || self.is_untitled() && other.is_untitled())
            && (&self.author, &self.notes) == (&other.author, &other.notes)
    }
}
