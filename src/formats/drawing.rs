//! A board as a file draws it, and how its signs become a position.

use std::borrow::Cow;

use itertools::Itertools;

use super::diagnostic::Cause;
use super::grid;
use super::limit::Limit;
use super::run_length::{self, RunLengthError};
use super::text::consists_of;
use crate::rules::{Position, Setup, Square};

const TAB_STOP: usize = 8;

/// No board within the limit on a side expands to more, even with a wide margin of floor.
pub(super) const MOST_SIGNS: u64 = 4 * Limit::Side.most() * Limit::Side.most();

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Drawing {
    /// Lines of XSB or SOK signs, perhaps run-length encoded.
    Signs(Box<str>),
    /// The rows of a one-box grid.
    Grid(Box<str>),
    /// The pieces of a position that came from no file.
    Made(Box<Setup>),
    /// What was meant as a level, but cannot be taken apart.
    Broken(Box<Cause>),
}

/// A cause, and how many lines below the first of the board it lies.
pub(super) type Fault = (usize, Cause);

pub(super) fn is_floor(sign: u8) -> bool {
    matches!(sign, b' ' | b'-' | b'_' | b'\t')
}

/// Whether `sign` may stand in a line of a board.
pub(super) fn is_sign(sign: u8) -> bool {
    matches!(sign, b'#' | b'@' | b'+' | b'$' | b'*' | b'.' | b'p' | b'P' | b'b' | b'B')
        || matches!(sign, b'0'..=b'9' | b'(' | b')' | b'|')
        || is_floor(sign)
}

pub(super) fn has_only_signs(line: &str) -> bool {
    consists_of(line, is_sign)
}

impl Drawing {
    pub(super) fn of(position: &Position) -> Self {
        let mut setup = position.board().setup();
        setup.boxes.extend(position.boxes());
        setup.players.push(position.player());
        Self::Made(setup.into())
    }

    /// A board of these pieces, which need not be valid.
    pub(super) fn unfinished(setup: &Setup) -> Self {
        let rows = setup.rows();
        // A blank line would end the board.
        let rows = rows.iter().map(|row| match row.trim_ascii_end() {
            [] => b"-",
            signs => signs,
        });
        Self::Signs(String::from_utf8_lossy(&Vec::from_iter(rows).join(&b'\n')).into())
    }

    pub(super) fn position(&self) -> Result<Position, Fault> {
        let setup = self.setup()?;
        // With no `#`, a crowd of players is a wall that is drawn with their sign.
        const CROWD: usize = 5;
        if setup.walls.is_empty() && setup.players.len() >= CROWD {
            return Err((0, Cause::OtherSigns));
        }
        let spacing = spacing(&setup).filter(|_| matches!(self, Self::Signs(_)));
        let position = setup.position().map_err(|error| (0, error.into()))?;
        match spacing {
            Some(cause) if position.board().is_open() => Err((0, cause)),
            _ => Ok(position),
        }
    }

    /// The bytes that [`Self::position`] will expand.
    pub(super) fn expanded_length(&self) -> u64 {
        match self {
            Self::Signs(text) if run_length::is_encoded(text) => measure(text).unwrap_or(0),
            Self::Signs(text) | Self::Grid(text) => text.len() as u64,
            Self::Made(_) | Self::Broken(_) => 0,
        }
    }

    pub(super) fn setup(&self) -> Result<Setup, Fault> {
        match self {
            Self::Signs(text) => place(&expand(text)?).map_err(|cause| (0, cause)),
            Self::Grid(text) => grid::setup(text).map_err(|cause| (0, cause)),
            Self::Made(setup) => Ok(Setup::clone(setup)),
            Self::Broken(cause) => Err((0, Cause::clone(cause))),
        }
    }
}

/// A drawing with a space after every square would read as another puzzle, whose walls are full
/// of holes. Hexoban is drawn so, with every second row shifted.
fn spacing(setup: &Setup) -> Option<Cause> {
    const FEWEST_WALLS: usize = 8;
    if setup.walls.len() < FEWEST_WALLS || setup.height < 3 {
        return None;
    }
    let pieces =
        || [&setup.walls, &setup.goals, &setup.boxes, &setup.players].into_iter().flatten();
    if pieces().map(|square| (square.row + square.column) % 2).all_equal() {
        Some(Cause::Staggered)
    } else if pieces().map(|square| square.column % 2).all_equal() {
        Some(Cause::SpacedOut)
    } else {
        None
    }
}

fn measure(text: &str) -> Result<u64, Fault> {
    let mut length = 0_u64;
    for (index, line) in text.lines().enumerate() {
        let more = run_length::measure(line).map_err(|error| match error {
            RunLengthError::TooDeep => (index, Cause::BoardPast(Limit::Depth)),
            _ => (index, error.into()),
        })?;
        length = length.saturating_add(more).saturating_add(1);
        if length > MOST_SIGNS {
            return Err((index, Cause::BoardPast(Limit::Side)));
        }
    }
    Ok(length)
}

fn expand(text: &str) -> Result<Cow<'_, [u8]>, Fault> {
    if text.len() as u64 > MOST_SIGNS {
        return Err((0, Cause::BoardPast(Limit::Side)));
    }
    if let Some(place) = text.bytes().position(|sign| !is_sign(sign) && sign != b'\n') {
        let (before, rest) = text.split_at(place);
        let sign = rest.chars().next().unwrap_or_default();
        return Err((before.matches('\n').count(), Cause::UnknownSign(sign)));
    }
    if !run_length::is_encoded(text) {
        return Ok(text.as_bytes().into());
    }
    measure(text)?;
    Ok(run_length::expand(text).into())
}

/// Calls `visit` with the row and column of every sign other than floor.
fn each_piece(signs: &[u8], mut visit: impl FnMut(usize, usize, u8)) {
    let mut row = 0;
    let mut column = 0;
    let mut previous = b'\n';
    for &sign in signs {
        match sign {
            // A bar at the end of a line has ended the row already.
            b'\n' if previous == b'|' => {}
            b'\n' | b'|' => (row, column) = (row + 1, 0),
            b'\t' => column += TAB_STOP - column % TAB_STOP,
            _ if is_floor(sign) => column += 1,
            _ => {
                visit(row, column, sign);
                column += 1;
            }
        }
        previous = sign;
    }
}

/// The board is the smallest rectangle that holds every piece, so a margin changes nothing.
fn place(signs: &[u8]) -> Result<Setup, Cause> {
    let mut top = usize::MAX;
    let mut left = usize::MAX;
    let mut bottom = 0;
    let mut right = 0;
    each_piece(signs, |row, column, _| {
        top = top.min(row);
        bottom = row + 1;
        left = left.min(column);
        right = right.max(column + 1);
    });
    let mut setup = grid::empty_setup(right.saturating_sub(left), bottom.saturating_sub(top))?;
    setup.walls.reserve(signs.iter().filter(|&&sign| sign == b'#').count());
    each_piece(signs, |row, column, sign| {
        let square = Square::new((row - top) as u16, (column - left) as u16);
        let sign = match sign {
            b'p' => b'@',
            b'P' => b'+',
            b'b' => b'$',
            b'B' => b'*',
            _ => sign,
        };
        setup.put(square, sign);
    });
    Ok(setup)
}
