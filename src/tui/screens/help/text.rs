//! The text of the help, made from the tables of keys and set in as many columns as fit.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::picture::Ink;
use crate::tui::context::Context;
use crate::tui::keys::{Keymap, Row, Topic};

const KEYS_WIDTH: usize = 17;
const COLUMN_WIDTH: usize = 40;
const COLUMNS: [&[Topic]; 2] =
    [&[Topic::Play, Topic::Coach], &[Topic::Levels, Topic::Screen, Topic::Lines]];

const NOTES: [(&str, &str); 2] = [
    (
        "Mouse",
        "Click the floor to walk there. Click a box, then where it should go. Right click undoes, and the wheel goes through the history.",
    ),
    ("Paste", "A level opens. Moves are played."),
];

/// The help covers the caption's line too.
pub fn area(cx: &Context) -> Rect {
    let (middle, caption) = (cx.regions().middle, cx.regions().caption);
    let width = caption.width.min(2 * COLUMN_WIDTH as u16);
    let x = caption.x + (caption.width - width) / 2;
    Rect::new(x, middle.y, width, middle.height + caption.height)
}

pub fn lines(cx: &Context, Rect { width, height, .. }: Rect) -> Vec<Line<'static>> {
    let text = |text: String, ink| Span::styled(text, cx.look.text(ink));
    let section = |&topic: &Topic| {
        let rows = cx.keymap.rows().filter(|(group, _)| group.topic == topic);
        let rows: Vec<&Row> = rows.map(|(_, row)| row).collect();
        let entries = rows.chunk_by(|_, next| next.help.is_empty()).map(|rows| {
            let keys = keys(&cx.keymap, rows);
            let gap = " ".repeat(KEYS_WIDTH.saturating_sub(keys.width()).max(2));
            Line::from(vec![text(keys + &gap, Ink::Accent), text(rows[0].help.into(), Ink::Text)])
        });
        let heading = Line::from(text(topic.heading().into(), Ink::Gold));
        [heading].into_iter().chain(entries).chain([Line::default()]).collect::<Vec<_>>()
    };
    let [mut lines, mut right] =
        COLUMNS.map(|topics| topics.iter().flat_map(section).collect::<Vec<_>>());
    if usize::from(width) + 4 >= 2 * COLUMN_WIDTH {
        lines.resize(lines.len().max(right.len()), Line::default());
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
fn keys(keymap: &Keymap, rows: &[&Row]) -> String {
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
