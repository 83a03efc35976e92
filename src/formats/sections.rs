//! Which lines of a text file are boards.

use std::ops::Range;

use itertools::Itertools;

use super::diagnostic::Cause;
use super::drawing::{self, Drawing};
use super::grid;
use super::lines::Line;

/// A board, and the lines that draw it.
pub(super) struct Section {
    pub lines: Range<usize>,
    pub drawing: Drawing,
}

/// Every board in `lines`, in order.
pub(super) fn find(lines: &[Line]) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut next = 0;
    while next < lines.len() {
        let grid_end = end_of_run(lines, next, |line| !line.is_comment && grid::is_row(line.text));
        let rows = lines[next..grid_end].iter().map(|line| line.text);
        // A title such as "BT" and the top wall of a board are no grid.
        if lines.get(grid_end).is_none_or(|line| !line.is_row)
            && let Some(rows) = grid::from_rows(rows)
        {
            sections.push(Section { lines: next..grid_end, drawing: Drawing::Grid(rows) });
            next = grid_end;
            continue;
        }
        // No later part of that run is a grid either, so it is passed in one go.
        let passed = grid_end.max(next + 1);
        while next < passed {
            let end = end_of_board(lines, next);
            let rows = without_titles(lines, next..end);
            if is_level(&lines[rows.clone()]) {
                let text: Vec<&str> = lines[rows.clone()].iter().map(|line| line.text).collect();
                let mut drawing = Drawing::Signs(text.join("\n").into());
                if is_cut_short(lines, &rows) && drawing.position().is_err() {
                    drawing = Drawing::Broken(Cause::OtherSigns.into());
                }
                sections.push(Section { lines: rows, drawing });
            }
            next = end.max(next + 1);
        }
    }
    sections
}

fn end_of_run(lines: &[Line], start: usize, belongs: impl Fn(&Line) -> bool) -> usize {
    start + lines[start..].iter().take_while(|line| belongs(line)).count()
}

/// A mistyped row between two sound ones stays in its board. The level is then named as invalid,
/// where it would otherwise fall into two or vanish, and renumber the rest.
fn end_of_board(lines: &[Line], start: usize) -> usize {
    let mut end = end_of_run(lines, start, |line| line.is_row);
    if end == start {
        return start + usize::from(is_mistyped_board(&lines[start]));
    }
    loop {
        let after_typos = end_of_run(lines, end, is_mistyped_row);
        match end_of_run(lines, after_typos, |line| line.is_row) {
            further if further > after_typos => end = further,
            _ => return end,
        }
    }
}

fn has_few_typos(line: &Line) -> bool {
    const MOST_TYPOS: usize = 3;
    let mut typos =
        line.text.chars().filter(|&sign| !u8::try_from(sign).is_ok_and(drawing::is_sign));
    !line.is_row && !line.is_comment && typos.nth(MOST_TYPOS).is_none()
}

fn is_mistyped_row(line: &Line) -> bool {
    let text = line.text.trim_start_matches([' ', '-', '_', '\t']);
    text.starts_with('#')
        && (text.ends_with('#') || text.contains(['@', '$']))
        && has_few_typos(line)
}

/// Whether a row with foreign signs touches `rows`, so that they are only a part of their board.
fn is_cut_short(lines: &[Line], rows: &Range<usize>) -> bool {
    let continues = |beyond: Option<&Line>, row: &Line| {
        beyond.is_some_and(|line| {
            line.text.len() == row.text.len()
                && line.text.contains('#')
                && !line.is_remark()
                && has_few_typos(line)
        })
    };
    continues(lines[..rows.start].last(), &lines[rows.start])
        || continues(lines.get(rows.end), &lines[rows.end - 1])
}

/// Whether `line` was meant as a whole run-length board.
fn is_mistyped_board(line: &Line) -> bool {
    let text = line.text.trim_start();
    text.starts_with(|sign: char| sign.is_ascii_digit() || "#-_(".contains(sign))
        && text.contains('|')
        && text.contains('#')
        && text.contains(['@', '+'])
        && has_few_typos(line)
}

/// Titles such as "B", "1." and "#2b" are made of board signs. Above and below the walls, a row
/// with letters or counts is text, unless the walled rows have them too.
fn without_titles(lines: &[Line], rows: Range<usize>) -> Range<usize> {
    let is_walled = |&row: &usize| lines[row].text.contains('#') && !is_numbered(lines[row].text);
    let mut walled = rows.clone().filter(is_walled);
    let (Some(top), Some(bottom)) = (walled.clone().next(), walled.next_back()) else {
        return rows;
    };
    let classes = [u8::is_ascii_alphabetic, u8::is_ascii_digit];
    let has = |row: usize, class: fn(&u8) -> bool| lines[row].text.as_bytes().iter().any(class);
    let foreign = classes.map(|class| (top..=bottom).all(|row| !has(row, class)).then_some(class));
    let is_title = |&row: &usize| foreign.into_iter().flatten().any(|class| has(row, class));
    let start = (rows.start..top).rfind(is_title).map_or(rows.start, |title| title + 1);
    start..(bottom + 1..rows.end).find(is_title).unwrap_or(rows.end)
}

/// Whether the only walls in `text` are a number sign or the mark of a heading: "#2b", "## 1.".
fn is_numbered(text: &str) -> bool {
    let rest = text.trim_start_matches('#').trim_start();
    rest.starts_with(char::is_numeric) && !rest.contains('#')
}

/// Whether `rows` are a level, and not lettering, a rule or a word such as "B+".
fn is_level(rows: &[Line]) -> bool {
    let has =
        |signs: &str| signs.chars().any(|sign| rows.iter().any(|row| row.text.contains(sign)));
    let is_one_row = rows.len() == 1 && !has("|");
    let has_piece = || if is_one_row { has("@+$") } else { has("@+$*pPbB") };
    (has("#") && has_piece()) || (has("@+") && has("$*")) || (has("pP@") && has("bB$") && has("."))
}

/// Whether `text` has a line of one sign, and under it a row that this sign walls in. Such
/// signs differ from program to program, so the board is never read: this only names the cause.
pub(super) fn has_foreign_board(text: &str) -> bool {
    const SHORTEST_WALL: usize = 3;
    let is_foreign = |sign| !"#@+$*.-_".contains(sign);
    let rows = text.split(['\n', ']']).filter(|row| squares(row).next().is_some());
    rows.tuple_windows().any(|(top, row)| {
        let wall = squares(top).next();
        squares(top).nth(SHORTEST_WALL - 1).is_some()
            && squares(top).all_equal()
            && [squares(row).next(), squares(row).next_back()] == [wall; 2]
            && squares(row).any(is_foreign)
    })
}

/// The signs of `row`, without what source code and JSON put between them.
fn squares(row: &str) -> impl DoubleEndedIterator<Item = char> {
    row.chars().filter(|&sign| !sign.is_whitespace() && !"\"',[{}".contains(sign))
}
