//! The text of the help, made from the key table and set in as many columns as fit.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::keys::{Keymap, Row, TABLE};
use super::layout::Layout;
use super::look::Ink;
use super::model::Model;

const KEYS_WIDTH: usize = 17;
const COLUMN_WIDTH: usize = 40;

const NOTES: [(&str, &str); 2] = [
    (
        "Mouse",
        "Click the floor to walk there. Click a box, then where it should go. Right click undoes, and the wheel goes through the history.",
    ),
    ("Paste", "A level opens. Moves are played."),
];

/// The help covers the message line too.
pub fn area(layout: &Layout) -> Rect {
    let width = layout.message.width.min(2 * COLUMN_WIDTH as u16);
    let x = layout.message.x + (layout.message.width - width) / 2;
    Rect::new(x, layout.middle.y, width, layout.middle.height + layout.message.height)
}

pub fn lines_out_of_view(model: &Model) -> usize {
    let area = area(&Layout::of(model));
    lines(model, area).len().saturating_sub(area.height.into())
}

pub fn lines(model: &Model, Rect { width, height, .. }: Rect) -> Vec<Line<'static>> {
    let text = |text: String, ink| Span::styled(text, model.preferences.look.text(ink));
    let section = |&(heading, rows): &(&str, &[Row])| {
        let entries = rows.chunk_by(|_, next| next.help.is_empty()).map(|rows| {
            let keys = keys(&model.preferences.keymap, rows);
            let gap = " ".repeat(KEYS_WIDTH.saturating_sub(keys.width()).max(2));
            Line::from(vec![text(keys + &gap, Ink::Accent), text(rows[0].help.into(), Ink::Text)])
        });
        let heading = Line::from(text(heading.into(), Ink::Gold));
        [heading].into_iter().chain(entries).chain([Line::default()]).collect::<Vec<_>>()
    };
    let [mut lines, mut right] =
        [&TABLE[..2], &TABLE[2..]].map(|half| half.iter().flat_map(section).collect::<Vec<_>>());
    if usize::from(width) + 4 >= 2 * COLUMN_WIDTH {
        for (left, right) in lines.iter_mut().zip(right) {
            left.push_span(" ".repeat(COLUMN_WIDTH.saturating_sub(left.width()).max(1)));
            left.extend(right);
        }
    } else {
        lines.append(&mut right);
    }
    let gap = lines.len() - 1;
    for (label, note) in NOTES {
        let wrapped = textwrap::wrap(note, usize::from(width).saturating_sub(7).max(1));
        for (label, line) in [label].into_iter().chain(std::iter::repeat("")).zip(wrapped) {
            lines.push(Line::from(vec![
                text(format!("{label:7}"), Ink::Gold),
                text(line.into(), Ink::Text),
            ]));
        }
    }
    if lines.len() == usize::from(height) + 1 {
        lines.remove(gap);
    }
    lines
}

/// The first keys of all `rows`, then their second keys, and so on while they fit.
fn keys(keymap: &Keymap, rows: &[Row]) -> String {
    let nth = |n: usize| -> Vec<String> {
        rows.iter().filter_map(|row| Some(keymap.keys(row.action).nth(n)?.to_string())).collect()
    };
    let spelt = |set: Vec<String>| four_ways(&set).unwrap_or_else(|| set.join(" "));
    let mut keys = spelt(nth(0));
    for set in (1..).map(nth).take_while(|set| set.len() == rows.len()).map(spelt) {
        if keys.width() + 1 + set.width() + 2 <= KEYS_WIDTH {
            keys = format!("{keys} {set}");
        }
    }
    keys
}

/// Four direction keys as one word, spelt as people know it.
fn four_ways(keys: &[String]) -> Option<String> {
    let prefix = if keys.iter().all(|key| key.starts_with("Shift-")) { "Shift-" } else { "" };
    let word: String = keys.iter().map(|key| &key[prefix.len()..]).collect();
    let familiar = match word.as_str() {
        "aswd" => "wasd",
        "ASWD" => "WASD",
        word => word,
    };
    (keys.len() == 4 && word.chars().count() == 4).then(|| format!("{prefix}{familiar}"))
}
