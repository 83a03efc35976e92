//! A board as the rows that saved files hold.

use super::document::{Fault, damaged};
use crate::rules::{Position, Setup, Square};
use crate::store::level_id::sign;

/// Every square is written, so that a board with no outer wall keeps its size.
pub fn write_board(position: &Position) -> Vec<String> {
    let board = position.board();
    let write = |row| (0..board.width()).map(move |it| sign(position, Square::new(row, it)));
    (0..board.height()).map(|row| write(row).collect()).collect()
}

/// Stricter than the reader of level files, whose guesses may change between releases.
pub fn read_board(rows: &[String]) -> Result<Position, Fault> {
    let width = rows.first().map_or(0, String::len);
    if rows.iter().any(|row| row.len() != width) {
        return Err(damaged("the rows of its board differ in length"));
    }
    let mut setup = Setup::new(width.try_into()?, rows.len().try_into()?);
    for (row, signs) in (0..setup.height).zip(rows) {
        for (column, sign) in (0..setup.width).zip(signs.bytes()) {
            let square = Square::new(row, column);
            match sign {
                b'#' => setup.walls.push(square),
                b'$' | b'*' => setup.boxes.push(square),
                b'@' | b'+' => setup.players.push(square),
                b'-' | b'.' => {}
                _ => return Err(damaged("its board holds an unknown sign")),
            }
            if matches!(sign, b'.' | b'*' | b'+') {
                setup.goals.push(square);
            }
        }
    }
    Ok(setup.position()?)
}
