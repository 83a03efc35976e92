//! The text of the help, set in as many columns as fit. What is needed most comes first.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::keys::{KEYS_WIDTH, Section};
use super::legend;
use crate::picture::Ink;
use crate::tui::context::Context;
use crate::tui::keys::Scope;
use crate::tui::look::Look;
use crate::tui::screen::Note;

const COLUMN_WIDTH: usize = 40;
const LABEL_WIDTH: usize = 9;

pub type Block = Vec<Line<'static>>;

/// The help covers the caption's line too.
pub fn area(cx: &Context) -> Rect {
    let (middle, caption) = (cx.regions().middle, cx.regions().caption);
    let width = caption.width.min(2 * COLUMN_WIDTH as u16);
    let x = caption.x + (caption.width - width) / 2;
    Rect::new(x, middle.y, width, middle.height + caption.height)
}

/// The first page has only the keys that matter most. No block is split that fits on a page.
pub fn pages(
    sections: &[Section],
    own: &[Note],
    beneath: Scope,
    look: &Look,
    size: Size,
) -> Vec<Block> {
    let (width, height) = (size.width, usize::from(size.height.max(1)));
    let is_play = beneath == Scope::Play;
    let mut keys = sections.iter().map(|section| keys(section, look));
    let mut first = Vec::from_iter(keys.next());
    first.push(notes(if is_play { &legend::RULES } else { own }, look, width));

    // Real pixels never come down to signs.
    let signs =
        look.cell.is_none().then(|| headed("Signs on a small board", legend::signs(look), look));
    let mut rest = columns(keys.chain(signs).collect(), width);
    rest.push(notes(&legend::SCORES, look, width));
    rest.extend(is_play.then(|| notes(&legend::GESTURES, look, width)));
    [first, rest].into_iter().flat_map(|blocks| paginate(blocks, height)).collect()
}

fn paginate(blocks: Vec<Block>, height: usize) -> Vec<Block> {
    let mut pages: Vec<Block> = Vec::new();
    for block in blocks.iter().flat_map(|block| block.chunks(height)) {
        match pages.last_mut().filter(|page| page.len() + 1 + block.len() <= height) {
            Some(page) => page.extend([Line::default()].iter().chain(block).cloned()),
            None => pages.push(block.to_vec()),
        }
    }
    pages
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
