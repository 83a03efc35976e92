//! Writes SOK text. Whatever a title or a note holds, it reads back as that title or note.

use std::fmt::{self, Display, Formatter};

use super::drawing::Drawing;
use super::games::StoredGame;
use super::keys::{self, Key};
use super::level::{Collection, Level, STAND_IN_NOTE};
use super::limit::Limit;
use super::lines::{self, LITERAL};
use super::moves::{self, Resemblance};
use super::text::{phrase, printable, unquote, without_colons};
use super::{grid, sections};
use crate::rules::Position;

/// Keeps the number of a level whose board cannot be written: it reads back as invalid too.
const STAND_IN: &str = "###\n#@#\n###";

const MOVES_A_LINE: usize = 70;

/// What stands before the first level. It prints with the blank line that follows it.
pub(crate) struct Header<'a> {
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    pub notes: &'a str,
}

impl Display for Header<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write_title(out, "Collection", self.title)?;
        write_key(out, "Author", self.author)?;
        write_text(out, self.notes)?;
        let is_empty = self.title.is_none() && self.author.is_none() && self.notes.is_empty();
        if is_empty { Ok(()) } else { writeln!(out) }
    }
}

impl Display for Collection {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (title, author) = (self.title.as_deref(), self.author.as_deref());
        Header { title, author, notes: &self.notes }.fmt(out)?;
        self.levels.iter().try_for_each(|level| level.fmt(out))
    }
}

/// It ends in a blank line, so that levels can follow one another.
impl Display for Level {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let rows = rows(&self.drawing);
        let title = phrase(&self.title).unwrap_or_else(|| "Untitled".into());
        // Other programs take the last note of the level before for a title, unless one stands here.
        if is_name(&title) {
            writeln!(out, "; {title}")?;
        }
        writeln!(out, "{}", rows.as_deref().unwrap_or(STAND_IN))?;
        // A title that touches the board wins over every line that could be taken for one.
        write_title(out, "Title", Some(&title))?;
        write_key(out, "Author", self.author.as_deref())?;
        write_key(out, "Game", self.other_game.as_deref())?;
        write_text(out, &self.notes)?;
        if let Err(lost) = &rows {
            write_text(out, lost)?;
        }
        // SOK has no way to say "no moves".
        let is_empty = |game: &StoredGame| game.length.is_ok() && moves::letters(&game.text) == 0;
        self.all_games()
            .filter(|game| !is_empty(game))
            .try_for_each(|game| write!(out, "\n{game}"))?;
        writeln!(out)
    }
}

/// Whether `title` reads back as nothing but itself from a remark above its board.
fn is_name(title: &str) -> bool {
    !title.starts_with(';')
        && title.contains(char::is_alphanumeric)
        && unquote(title) == title
        && keys::split_game(title).is_none()
        && keys::split_key(title).is_none_or(|(key, _)| key == Key::Other)
}

/// The rows to write. If none would read back as this one level: a note that says what it was.
pub(super) fn rows(drawing: &Drawing) -> Result<String, String> {
    match (drawing.position(), drawing) {
        (Ok(position), Drawing::Signs(_)) => Ok(position.to_string()),
        (Ok(position), _) if !position.board().is_open() => Ok(position.to_string()),
        (Ok(position), Drawing::Grid(text)) => Ok(walled(&position).unwrap_or(text.to_string())),
        (Ok(position), _) => Ok(walled(&position).unwrap_or(position.to_string())),
        (Err(_), Drawing::Signs(text)) if !text.contains('\t') && reads_back(text) => {
            Ok(text.to_string())
        }
        (Err((_, cause)), Drawing::Signs(text) | Drawing::Grid(text)) => {
            Err(format!("{STAND_IN_NOTE} {cause}\n{text}"))
        }
        (Err((_, cause)), _) => Err(format!("{STAND_IN_NOTE} {cause}")),
    }
}

fn reads_back(text: &str) -> bool {
    let sections = sections::find(&lines::split(text));
    matches!(&sections[..], [only] if only.drawing == Drawing::Signs(text.into()))
}

/// Floor at the edge of a board is lost in SOK unless a wall surrounds it. `None` if there is no
/// room for one within the limit.
fn walled(position: &Position) -> Option<String> {
    let (width, height) = (position.board().width(), position.board().height());
    Limit::Side.check(u64::from(width.max(height)) + 2).ok()?;
    let width = usize::from(width);
    let wall = "#".repeat(width + 2);
    let inner = position.to_string().replace('-', " ");
    let rows: String = inner.lines().map(|row| format!("#{row:width$}#\n")).collect();
    Some(format!("{wall}\n{rows}{wall}"))
}

/// Reading takes one pair of quotes off a title, so one that has its own gets another.
fn write_title(out: &mut Formatter<'_>, key: &str, title: Option<&str>) -> fmt::Result {
    match title.and_then(phrase) {
        Some(title) if unquote(&title) != title => writeln!(out, "{key}: \"{title}\""),
        title => write_key(out, key, title.as_deref()),
    }
}

fn write_key(out: &mut Formatter<'_>, key: &str, value: Option<&str>) -> fmt::Result {
    value.and_then(phrase).map_or(Ok(()), |value| writeln!(out, "{key}: {value}"))
}

fn write_text(out: &mut Formatter<'_>, text: &str) -> fmt::Result {
    text.lines().try_for_each(|line| write_note(out, line, &[Key::Fact, Key::Other]))
}

/// Writes `line` so that it reads as text or as one of the `harmless` keys, and announces no game.
fn write_note(out: &mut Formatter<'_>, line: &str, harmless: &[Key]) -> fmt::Result {
    let line = printable(line);
    let is_plain = is_plain(&line, harmless) && keys::announces(&line).is_none();
    write_line(out, &line, is_plain || line.is_empty())
}

fn write_line(out: &mut Formatter<'_>, line: &str, is_plain: bool) -> fmt::Result {
    if is_plain { writeln!(out, "{line}") } else { writeln!(out, "{LITERAL} {line}") }
}

fn is_plain(line: &str, harmless: &[Key]) -> bool {
    line.starts_with(char::is_alphabetic)
        && !lines::is_row(line)
        && !grid::is_row(line)
        && Resemblance::of(line) < Resemblance::Close
        && keys::split_game(line).is_none()
        && keys::split_key(line).is_none_or(|(key, _)| harmless.contains(&key))
}

/// Other programs know a saved game as a snapshot, and drop the moves under "Saved game". With no
/// title at all, the note above a game would be taken for one.
pub(super) fn portable_title(game: &StoredGame) -> String {
    const SAVED: &str = "saved game";
    let title = phrase(&game.title).unwrap_or_default();
    match title.split_at_checked(SAVED.len()) {
        Some((start, rest)) if start.eq_ignore_ascii_case(SAVED) => format!("Snapshot{rest}"),
        _ if !title.is_empty() => title,
        _ if game.is_solution() && !game.is_reverse() => "Solution".into(),
        _ => "Snapshot".into(),
    }
}

/// It prints as SOK: its title, its moves and its notes.
impl Display for StoredGame {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let title = portable_title(self);
        let mut title_line = without_colons(&title);
        // Text that is no moves reads as a game only under a plain title.
        if self.is_solution() && !moves::looks_like_moves(&self.text) && !is_plain(&title_line, &[])
        {
            title_line = "Solution".into();
        }
        write_line(out, &title_line, is_plain(&title_line, &[]))?;
        write_moves(out, &self.text)?;
        if title_line != title {
            writeln!(out, "Title: {title}")?;
        }
        // A blank line would part the notes from their game.
        self.notes.lines().try_for_each(|line| match line.trim() {
            "" => writeln!(out, "{LITERAL}"),
            _ => write_note(out, line, &[Key::Fact, Key::Other, Key::Author]),
        })
    }
}

fn write_moves(out: &mut Formatter<'_>, text: &str) -> fmt::Result {
    if !moves::looks_like_moves(text) || text.ends_with(|sign: char| sign.is_ascii_digit()) {
        return write_line(out, text, false);
    }
    // Lines break only between two letters, so that each reads as moves by itself.
    let breaks = |pair: &[u8]| pair.iter().all(|&sign| moves::is_letter(sign));
    let mut rest = text;
    while let Some(extra) = rest.as_bytes().windows(2).skip(MOVES_A_LINE - 1).position(breaks) {
        let (line, after) = rest.split_at(MOVES_A_LINE + extra);
        writeln!(out, "{line}")?;
        rest = after;
    }
    writeln!(out, "{rest}")
}
