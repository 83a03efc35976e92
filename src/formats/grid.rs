//! One-box grids, as programming exercises give them: `S` is the player, `B` the box, `T` its
//! target, `#` wall and `.` floor. Pasted ones have any kind of quotes and words around their
//! brackets, so they are scanned here and not handed to a JSON parser.

use super::diagnostic::Cause;
use super::limit::Limit;
use crate::rules::{Setup, Square};

const PIECES: [char; 3] = ['S', 'B', 'T'];

fn is_sign(sign: char) -> bool {
    matches!(sign, 'S' | 'B' | 'T' | '#' | '.')
}

fn is_separator(sign: char) -> bool {
    matches!(sign, ',' | ' ' | '\t' | '\n')
}

/// Whether `line` could be a plain row of a grid.
pub(super) fn is_row(line: &str) -> bool {
    line.chars().all(|sign| is_sign(sign) || is_separator(sign)) && line.contains(is_sign)
}

/// The grid that plain `rows` draw. Several rows may lack a piece, so that the fault is named;
/// one row that does is more likely a title.
pub(super) fn from_rows<'a>(
    rows: impl ExactSizeIterator<Item = &'a str> + Clone,
) -> Option<Box<str>> {
    let pieces = PIECES.iter().filter(|&&piece| rows.clone().any(|row| row.contains(piece)));
    let needed = if rows.len() == 1 { PIECES.len() } else { PIECES.len() - 1 };
    (pieces.count() >= needed).then(|| {
        let rows: Vec<String> = rows.map(|row| row.replace(is_separator, "")).collect();
        rows.join("\n").into()
    })
}

/// A grid keeps its full size, whatever stands on its edges.
pub(super) fn setup(rows: &str) -> Result<Setup, Cause> {
    if let Some(sign) = rows.chars().find(|&sign| !is_sign(sign) && sign != '\n') {
        return Err(Cause::UnknownGridSign(sign));
    }
    let width = rows.lines().next().map_or(0, str::len);
    let mut setup = empty_setup(width, rows.lines().count())?;
    for (row, signs) in (0..).zip(rows.lines()) {
        if signs.len() != width {
            let row = usize::from(row) + 1;
            return Err(Cause::RaggedGrid { row, found: signs.len(), expected: width });
        }
        for (column, sign) in (0..).zip(signs.chars()) {
            let square = Square::new(row, column);
            match sign {
                '#' => setup.walls.push(square),
                'S' => setup.players.push(square),
                'B' => setup.boxes.push(square),
                'T' => setup.goals.push(square),
                _ => {}
            }
        }
    }
    let counts = [setup.players.len(), setup.boxes.len(), setup.goals.len()];
    match PIECES.into_iter().zip(counts).find(|&(_, found)| found != 1) {
        Some((sign, found)) => Err(Cause::GridCount { sign, found }),
        None => Ok(setup),
    }
}

/// A floor of this size, whose rows and columns are then known to fit a [`Square`].
pub(super) fn empty_setup(width: usize, height: usize) -> Result<Setup, Cause> {
    Limit::Side.check(width.max(height) as u64).map_err(Cause::BoardPast)?;
    Ok(Setup::new(width as u16, height as u16))
}

fn is_quote(sign: char) -> bool {
    matches!(sign, '"' | '\'' | '‘' | '’' | '“' | '”' | '„' | '`')
}

/// Every grid in `text` that is an array of arrays or of strings: the number of its line, and its
/// rows unless it is never closed.
pub(super) fn in_brackets(text: &str) -> Result<Vec<(usize, Option<String>)>, Limit> {
    let mut grids = Vec::new();
    let mut line = 1;
    let mut rest = text;
    while let Some(start) = rest.find('[') {
        let length = if opens_grid(&rest[start..]) {
            let (rows, length) = scan(&rest[start..]);
            grids.push((line + rest[..start].matches('\n').count(), rows));
            Limit::Levels.check(grids.len() as u64)?;
            length
        } else {
            1
        };
        line += rest[..start + length].matches('\n').count();
        rest = &rest[start + length..];
    }
    Ok(grids)
}

/// Whether the bracket that `text` starts with leads to a square, as `[["#` and `['S` do.
fn opens_grid(text: &str) -> bool {
    let mut signs = text.chars().filter(|&sign| !sign.is_whitespace() && sign != '\\').skip(1);
    match [signs.next(), signs.next(), signs.next()] {
        [Some('['), Some(quote), Some(_)] if is_quote(quote) => true,
        [Some(opener), Some(sign), _] => (opener == '[' || is_quote(opener)) && is_sign(sign),
        _ => false,
    }
}

/// The grid in the brackets that `text` starts with, and the bytes that it takes.
fn scan(text: &str) -> (Option<String>, usize) {
    let is_nested = text[1..].trim_start().starts_with('[');
    let mut rows = String::new();
    let mut depth = 0_usize;
    for (place, sign) in text.char_indices() {
        let ends_row = if is_nested { sign == ']' } else { sign == ',' };
        if ends_row {
            rows.push('\n');
        }
        match sign {
            '[' => depth += 1,
            ']' if depth == 1 => return (Some(rows.trim_end().into()), place + 1),
            ']' => depth -= 1,
            _ if is_quote(sign) || is_separator(sign) || sign == '\\' => {}
            _ => rows.push(sign),
        }
    }
    (None, text.len())
}
