//! Reads data sets in JSON: an object for each level, on a line of its own or in one array.

use std::sync::Arc;

use serde_json::Value;

use super::diagnostic::Cause;
use super::drawing::Drawing;
use super::games::StoredGame;
use super::grid;
use super::level::Level;
use super::limit::Limit;
use super::text::{phrase, printable};

const BOARD_KEYS: [&str; 7] = ["board", "level", "xsb", "map", "puzzle", "grid", "rows"];
const TITLE_KEYS: [&str; 3] = ["title", "name", "id"];

/// A parsed value takes many times the room of its text, so one with more parts is not parsed.
const MOST_PARTS: usize = 1_000_000;

/// The levels of `text`. There are none unless one of its objects holds a board.
pub(super) fn read(file: &Arc<str>, text: &str) -> Result<Vec<Level>, Limit> {
    // Chat programs put a fence around JSON, and people put comments in it.
    let is_aside =
        |line: &str| line.is_empty() || ["```", "//", "# "].iter().any(|it| line.starts_with(it));
    let lines = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !is_aside(line));
    let mut signs = lines().flat_map(|(_, line)| line.chars()).filter(|sign| !sign.is_whitespace());
    if !matches!([signs.next(), signs.next()], [Some('{'), _] | [Some('['), Some('{')]) {
        return Ok(Vec::new());
    }
    let mut levels = Vec::new();
    let mut add = |line, record: Result<Value, Cause>| {
        let level = record.and_then(|record| level(file, line, &record));
        levels.push(level.unwrap_or_else(|cause| Level::broken(file, line, cause)));
        Limit::Levels.check(levels.len() as u64)
    };
    match parse(&String::from_iter(lines().map(|(_, line)| line))) {
        Ok(Value::Array(records)) => records.into_iter().try_for_each(|it| add(1, Ok(it)))?,
        Ok(record) => add(1, Ok(record))?,
        Err(_) => lines().try_for_each(|(number, line)| add(number, parse(line)))?,
    }
    if levels.iter().all(|level| matches!(level.drawing, Drawing::Broken(_))) {
        levels.clear();
    }
    Ok(levels)
}

fn parse(text: &str) -> Result<Value, Cause> {
    if text.matches([',', '[', '{']).nth(MOST_PARTS).is_some() {
        return Err(Cause::Json("it has over a million parts".into()));
    }
    serde_json::from_str(text).map_err(|error| {
        let place = format!(" at line {} column", error.line());
        Cause::Json(printable(&error.to_string().replace(&place, " at column")).into())
    })
}

fn level(file: &Arc<str>, line: usize, record: &Value) -> Result<Level, Cause> {
    let drawing = BOARD_KEYS.iter().find_map(|&key| drawing(&record[key]));
    let text = |key: &str| record[key].as_str().and_then(phrase);
    let mut level = Level::drawn(file, line, drawing.ok_or(Cause::NoBoardKey)?);
    level.title = TITLE_KEYS.into_iter().find_map(text).unwrap_or_default();
    level.author = text("author");
    // A table of data may write the par as 12.0 or "12".
    let par = record["par"].as_f64().or_else(|| text("par")?.parse().ok());
    level.notes = par.map(|par| format!("Par: {par}")).unwrap_or_default();
    let solution = phrase(&joined(&record["solution"], " "));
    level.add_games(Vec::from_iter(solution.map(|it| StoredGame::from_text("Solution", &it))));
    Ok(level)
}

/// The board in `value`: a string of lines, a list of rows, or a list of lists of signs.
fn drawing(value: &Value) -> Option<Drawing> {
    let text = joined(value, "\n");
    let clean = |row: &str| Vec::from_iter(row.split('\t').map(printable)).join("\t");
    let rows = Vec::from_iter(text.lines().map(clean));
    let signs = rows.join("\n");
    if rows.iter().all(|row| grid::is_row(row))
        && let Some(grid) = grid::from_rows(rows.iter().map(String::as_str))
    {
        return Some(Drawing::Grid(grid));
    }
    // A key such as `level` may hold a name instead.
    signs.contains(['#', '@', '$']).then(|| Drawing::Signs(signs.into()))
}

/// A string as it is, or the strings of a list with `gap` between them.
fn joined(value: &Value, gap: &str) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(parts) => Vec::from_iter(parts.iter().map(|it| joined(it, ""))).join(gap),
        _ => String::new(),
    }
}
