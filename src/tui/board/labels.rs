//! Words and numbers written on squares.

use itertools::Itertools;

use super::viewport::{Viewport, Zoom};
use crate::picture::{Figure, Ink, Label, Scene};
use crate::rules::Square;
use crate::tui::widgets::page::Page;

/// Centres `labels` on `square` of a board that has been drawn: one a line, or two where the lines are too few.
pub fn write(square: Square, labels: &[Label], viewport: &Viewport, page: &mut Page) {
    if viewport.zoom.is_picture() {
        if let Some(picture) = page.pictures.iter_mut().find(|it| it.area == viewport.area) {
            picture.scene.marks.labels.insert(viewport.image(square), labels.into());
        }
        return;
    }
    let (side, count) = (viewport.zoom.columns(), labels.len() as i32);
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

/// Numbers the turning points of a route, where that hides nothing that matters more.
pub(super) fn number_turns(scene: &Scene, viewport: &Viewport, page: &mut Page) {
    let is_free = |&square: &Square| match scene.figure(square) {
        Some(Figure::Dot) => true,
        Some(Figure::Arrow(_)) => viewport.zoom.is_picture(),
        _ => false,
    };
    let turns = scene.marks.turning_points().into_iter().filter(is_free);
    for (square, numbers) in turns.zip(1..).into_group_map() {
        let room = viewport.zoom.columns() as usize;
        let wordings = (1..=numbers.len()).map(|count| numbers[..count].iter().join(","));
        if let Some(text) = wordings.take_while(|text| text.len() <= room).last() {
            write(square, &[(format!("{text:>2}"), Ink::Mark)], viewport, page);
        }
    }
}

/// Writes over half blocks the arrows for which they have too few pixels.
pub(super) fn spell_arrows(scene: &Scene, viewport: &Viewport, page: &mut Page) {
    for square in scene.marks.arrows.iter().flat_map(|push| [push.from, push.to()]) {
        let (direction, ink) = match scene.figure(square) {
            Some(Figure::BoxWithArrow(direction, ink)) => (direction, ink),
            Some(Figure::Arrow(direction)) if viewport.zoom < Zoom::DETAILED => {
                (direction, Ink::Mark)
            }
            _ => continue,
        };
        let arrow = ["←←", "↑↑", "→→", "↓↓"][direction as usize];
        write(square, &[(arrow.into(), ink)], viewport, page);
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
