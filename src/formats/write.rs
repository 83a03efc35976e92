//! Writes SOK text. Whatever a title or a note holds, it reads back as that title or note.

use std::fmt::{self, Display, Formatter};

use super::collection::Collection;
use super::drawing::Drawing;
use super::level::Level;
use super::limit::Limit;
use super::lines::{self, Key, LITERAL};
use super::moves::{self, StoredGame};
use super::text::{phrase, printable, unquote};
use super::{grid, sections};
use crate::rules::Position;

/// Keeps the number of a level whose board cannot be written: it reads back as invalid too.
const STAND_IN: &str = "###\n#@#\n###";
pub(super) const STAND_IN_NOTE: &str = "This board stands in for an invalid one:";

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
        self.reverse_games.iter().chain(&self.games).try_for_each(|game| write_game(out, game))?;
        writeln!(out)
    }
}

/// Whether `title` reads back as nothing but itself from a remark above its board.
fn is_name(title: &str) -> bool {
    !title.starts_with(';')
        && title.contains(char::is_alphanumeric)
        && unquote(title) == title
        && lines::split_key(title).is_none_or(|(key, _)| key == Key::Other)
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
    text.lines().try_for_each(|line| write_line(out, line, &[Key::Fact, Key::Other]))
}

/// Writes `line` so that it reads as text, or as one of the `harmless` keys.
fn write_line(out: &mut Formatter<'_>, line: &str, harmless: &[Key]) -> fmt::Result {
    let line = printable(line);
    let is_plain = line.starts_with(char::is_alphabetic)
        && !lines::is_row(&line)
        && !grid::is_row(&line)
        && !moves::has_only_move_signs(&line)
        && lines::split_key(&line).is_none_or(|(key, _)| harmless.contains(&key));
    if is_plain || line.is_empty() {
        writeln!(out, "{line}")
    } else {
        writeln!(out, "{LITERAL} {line}")
    }
}

/// Other programs know a saved game as a snapshot, and drop the moves under "Saved game".
pub(super) fn portable_title(game: &StoredGame) -> String {
    const SAVED: &str = "saved game";
    match game.title.split_at_checked(SAVED.len()) {
        Some((start, rest)) if start.eq_ignore_ascii_case(SAVED) => format!("Snapshot{rest}"),
        _ => game.title.clone(),
    }
}

fn write_game(out: &mut Formatter<'_>, game: &StoredGame) -> fmt::Result {
    // SOK has no way to say "no moves".
    if moves::letters(&game.text) == 0 {
        return Ok(());
    }
    writeln!(out)?;
    if let Some(title) = phrase(&portable_title(game)) {
        write_line(out, &title, &[Key::Other])?;
    }
    // Lines break only between two letters, so that each reads as moves by itself.
    let breaks = |pair: &[u8]| pair.iter().all(|&sign| moves::is_letter(sign));
    let mut rest = game.text.as_str();
    while let Some(extra) = rest.as_bytes().windows(2).skip(MOVES_A_LINE - 1).position(breaks) {
        let (line, after) = rest.split_at(MOVES_A_LINE + extra);
        writeln!(out, "{line}")?;
        rest = after;
    }
    writeln!(out, "{rest}")
}
