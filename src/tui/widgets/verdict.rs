//! Pushes and the coach's verdicts on them, as signs and inks.

use ratatui::text::Span;

use super::page::Page;
use crate::coach::{Judged, Verdict};
use crate::picture::Ink;
use crate::rules::Direction;

pub fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Left => '←',
        Direction::Up => '↑',
        Direction::Right => '→',
        Direction::Down => '↓',
    }
}

pub fn verdict_ink(verdict: Option<Verdict>) -> Ink {
    match verdict {
        Some(Verdict::Best) => Ink::Accent,
        Some(Verdict::Wastes(_)) => Ink::Costly,
        Some(Verdict::Fatal) => Ink::Danger,
        None => Ink::Muted,
    }
}

/// The direction of a push and the verdict on it; a dot while there is none.
pub fn verdict(judged: Judged, gap: &str, page: &Page) -> [Span<'static>; 2] {
    let word = judged.verdict.map_or_else(|| "·".into(), |verdict| verdict.to_string());
    let direction = format!("{}{gap}", arrow(page.view.turn(judged.push.direction)));
    [page.text(direction, Ink::Text), page.text(word, verdict_ink(judged.verdict))]
}
