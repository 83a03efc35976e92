//! Words and numbers written on squares.

use super::viewport::Viewport;
use crate::picture::Ink;
use crate::rules::Square;
use crate::tui::widgets::page::Page;

/// Centres `labels` on `square`: one a line, or two where the lines are too few.
pub fn write(square: Square, labels: &[(String, Ink)], viewport: &Viewport, page: &mut Page) {
    let (side, count) = (viewport.zoom.side(), labels.len() as i32);
    let across = if count <= side / 2 { 1 } else { 2 };
    let (width, top) = (side / across, (side / 2 - (count + across - 1) / across) / 2);
    for (index, (text, ink)) in (0..).zip(labels) {
        let left = index % across * width + (width - text.chars().count() as i32) / 2;
        for (column, sign) in (left..).zip(text.chars()) {
            let place = viewport.cell_of(square, column, top + index / across);
            if let Some(cell) = place.and_then(|place| page.buffer.cell_mut(place)) {
                cell.set_char(sign).set_style(page.look.on(Ink::Paper, *ink).bold());
            }
        }
    }
}
