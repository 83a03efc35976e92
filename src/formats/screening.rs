//! Refuses whole files before they are taken apart, in one pass that needs no memory.
//!
//! A board or a solution that is past a limit usually costs only its level. These checks are for
//! input so far past one that merely finding its levels would take seconds and gigabytes.

use super::limit::Limit;
use super::lines::unquoted;
use super::{drawing, grid, moves, run_length};

/// The lines of one board or solution that can be held at little cost.
const MOST_LINES: usize = 1_000_000;

/// Checks XSB, SOK and plain grids.
pub(super) fn check_text(text: &str) -> Result<(), Limit> {
    let mut rows = 0;
    let mut move_lines = 0;
    let mut letters = 0;
    let mut growth = 0;
    let mut levels = 0;
    let mut has_player = false;
    for line in text.lines().map(|line| unquoted(line).trim_ascii()) {
        let is_row = !line.is_empty() && (drawing::has_only_signs(line) || grid::is_row(line));
        let is_moves = moves::looks_like_moves(line);
        rows = if is_row { rows + 1 } else { 0 };
        move_lines = if is_moves { move_lines + 1 } else { 0 };
        letters = if is_moves { letters + moves::letters(line) } else { 0 };
        // Each run of rows that holds a player is a level. The others are counted when found.
        let is_first_player = is_row && !has_player && line.contains(['@', '+', 'S']);
        has_player = is_row && (has_player || is_first_player);
        levels += u64::from(is_first_player);
        Limit::Levels.check(levels)?;
        if rows > MOST_LINES {
            return Err(Limit::Side);
        }
        if move_lines > MOST_LINES {
            Limit::Moves.check(letters)?;
        }
        if (is_moves || (is_row && line.contains('#'))) && run_length::is_encoded(line) {
            let most = if is_moves { Limit::Moves.most() } else { drawing::MOST_SIGNS };
            // A line that is past a limit of its own is never expanded.
            growth += run_length::measure(line).ok().filter(|&length| length <= most).unwrap_or(0);
            Limit::Expanded.check(growth)?;
        }
    }
    check_lines(text)
}

/// Checks text that holds no boards.
pub(super) fn check_lines(text: &str) -> Result<(), Limit> {
    Limit::Lines.check(text.lines().filter(|line| !line.trim_ascii().is_empty()).count() as u64)
}

/// Checks SLC.
pub(super) fn check_xml(text: &str) -> Result<(), Limit> {
    let is_too_tall =
        |level: &str| level.len() > MOST_LINES && level.matches("<L").nth(MOST_LINES).is_some();
    if text.split("<Level").any(is_too_tall) {
        return Err(Limit::Side);
    }
    let levels = text.matches("<Level").count() - text.matches("<LevelCollection").count();
    Limit::Levels.check(levels as u64)?;
    // Entities that a file declares are a run-length of their own. The parser lets one reference
    // stand for up to 256 of them, each no longer than all the declarations.
    let Some(start) = text.find("<!ENTITY") else { return Ok(()) };
    let declarations = text.rfind(']').map_or(0, |end| end.saturating_sub(start)) as u64;
    Limit::Expanded.check(text.matches('&').count() as u64 * 256 * declarations)
}
