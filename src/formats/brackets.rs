//! Reads one-box grids that stand in brackets. Pasted ones have any kind of quotes and words around
//! them, so they are scanned here and not handed to a JSON parser.

use std::sync::Arc;

use super::diagnostic::Cause;
use super::drawing::Drawing;
use super::grid::{is_separator, is_sign};
use super::level::Level;
use super::limit::Limit;

fn is_quote(sign: char) -> bool {
    matches!(sign, '"' | '\'' | '‘' | '’' | '“' | '”' | '„' | '`')
}

/// Every grid in `text` that is an array of arrays or of strings.
pub(super) fn read(file: &Arc<str>, text: &str) -> Result<Vec<Level>, Limit> {
    let (mut levels, mut line, mut rest) = (Vec::new(), 1, text);
    while let Some(start) = rest.find('[') {
        let length = if opens_grid(&rest[start..]) {
            let (drawing, length) = scan(&rest[start..]);
            levels.push(Level::drawn(file, line + rest[..start].matches('\n').count(), drawing));
            Limit::Levels.check(levels.len() as u64)?;
            length
        } else {
            1
        };
        line += rest[..start + length].matches('\n').count();
        rest = &rest[start + length..];
    }
    Ok(levels)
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
fn scan(text: &str) -> (Drawing, usize) {
    let is_nested = text[1..].trim_start().starts_with('[');
    let (mut rows, mut depth) = (String::new(), 0_usize);
    for (place, sign) in text.char_indices() {
        let ends_row = if is_nested { sign == ']' } else { sign == ',' };
        if ends_row {
            rows.push('\n');
        }
        match sign {
            '[' => depth += 1,
            ']' if depth == 1 => return (Drawing::Grid(rows.trim_end().into()), place + 1),
            ']' => depth -= 1,
            _ if is_quote(sign) || is_separator(sign) || sign == '\\' => {}
            _ => rows.push(sign),
        }
    }
    (Drawing::Broken(Cause::UnclosedGrid.into()), text.len())
}
