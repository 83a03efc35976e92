//! One-box grids, as programming exercises give them: `S` is the player, `B` the box, `T` its
//! target, `#` wall and `.` floor.

use super::diagnostic::Cause;
use super::limit::Limit;
use crate::rules::{Setup, Square};

const PIECES: [char; 3] = ['S', 'B', 'T'];

pub(super) fn is_sign(sign: char) -> bool {
    matches!(sign, 'S' | 'B' | 'T' | '#' | '.')
}

pub(super) fn is_separator(sign: char) -> bool {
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
