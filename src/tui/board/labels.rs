//! Words and numbers written on squares.

use super::viewport::{Viewport, Zoom};
use crate::picture::{Figure, Ink, Scene};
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

/// Writes on the marked boxes and goals what a sentence calls them, where there is room.
pub(super) fn name_marks(scene: &Scene, viewport: &Viewport, page: &mut Page) {
    let (marks, zoom, has_colour) = (&scene.marks, viewport.zoom, page.look.has_colour());
    let mut name = |square, word: &str, ink| write(square, &[(word.into(), ink)], viewport, page);
    for &goal in &marks.goals {
        match scene.figure(goal) {
            // The box that a sentence is about matters more than the goal under it.
            _ if marks.chosen == Some(goal) => {}
            Some(Figure::Player(_)) if has_colour => {}
            _ if zoom > Zoom::SIGNS => name(goal, "goal", Ink::Other),
            Some(Figure::GoalMarked | Figure::Player(_)) => {}
            // The box on it keeps its second sign.
            _ => name(goal, "(", Ink::Other),
        }
    }
    if zoom >= Zoom::DETAILED && !marks.others.is_empty() {
        marks.others.iter().for_each(|&other| name(other, "other", Ink::Other));
        let this = marks.chosen.filter(|&it| scene.figure(it) == Some(Figure::BoxMarked));
        this.into_iter().filter(|_| !has_colour).for_each(|this| name(this, "this", Ink::Mark));
    }
}
