//! The text of the help, set in as many columns as fit. What is needed most comes first.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::keys::{KEYS_WIDTH, Section};
use super::legend;
use crate::picture::Ink;
use crate::tui::context::Context;
use crate::tui::keys::Scope;
use crate::tui::look::Look;
use crate::tui::screen::Note;
use crate::tui::screens::play;

const COLUMN_WIDTH: usize = 40;
const LABEL_WIDTH: usize = 9;

type Block = Vec<Line<'static>>;

/// The help covers the caption's line too.
pub fn area(cx: &Context) -> Rect {
    let (middle, caption) = (cx.regions().middle, cx.regions().caption);
    let width = caption.width.min(2 * COLUMN_WIDTH as u16);
    let x = caption.x + (caption.width - width) / 2;
    Rect::new(x, middle.y, width, middle.height + caption.height)
}

pub fn lines(sections: &[Section], own: &[Note], beneath: Scope, look: &Look, width: u16) -> Block {
    let mut keys = sections.iter().map(|section| keys(section, look));
    let mut blocks = columns(keys.by_ref().take(2).collect(), width);
    blocks.extend([own, &legend::SCORES].map(|it| notes(it, look, width)));
    let signs = headed("Signs on a small board", legend::signs(look), look);
    blocks.extend(columns(keys.chain([signs]).collect(), width));
    blocks.extend((beneath == play::SCOPE).then(|| notes(&legend::GESTURES, look, width)));
    blocks.retain(|block| !block.is_empty());
    blocks.join(&Line::default())
}

fn keys(section: &Section, look: &Look) -> Block {
    let line = |(keys, help): &(String, &'static str)| {
        let gap = " ".repeat(KEYS_WIDTH.saturating_sub(keys.width()).max(2));
        let keys = Span::styled(format!("{keys}{gap}"), look.text(Ink::Accent));
        Line::from(vec![keys, Span::styled(*help, look.text(Ink::Text))])
    };
    headed(section.heading, section.entries.iter().map(line).collect(), look)
}

fn headed(heading: &'static str, lines: Block, look: &Look) -> Block {
    [Span::styled(heading, look.text(Ink::Gold)).into()].into_iter().chain(lines).collect()
}

/// `blocks`, two abreast if `width` allows.
fn columns(blocks: Vec<Block>, width: u16) -> Vec<Block> {
    if usize::from(width) + 4 < 2 * COLUMN_WIDTH {
        return blocks;
    }
    let abreast = |pair: &[Block]| {
        let (mut lines, right) = (pair[0].clone(), pair.get(1).cloned().unwrap_or_default());
        lines.resize(lines.len().max(right.len()), Line::default());
        for (left, right) in lines.iter_mut().zip(right) {
            left.push_span(" ".repeat(COLUMN_WIDTH.saturating_sub(left.width()).max(1)));
            left.extend(right);
        }
        lines
    };
    blocks.chunks(2).map(abreast).collect()
}

fn notes(notes: &[Note], look: &Look, width: u16) -> Block {
    let mut lines = Vec::new();
    for &(label, note) in notes {
        let wrapped = textwrap::wrap(note, usize::from(width).saturating_sub(LABEL_WIDTH).max(1));
        for (label, line) in [label].into_iter().chain(std::iter::repeat("")).zip(wrapped) {
            lines.push(Line::from(vec![
                Span::styled(format!("{label:LABEL_WIDTH$}"), look.text(Ink::Gold)),
                Span::styled(line.into_owned(), look.text(Ink::Text)),
            ]));
        }
    }
    lines
}
