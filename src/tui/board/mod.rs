//! A scene in a viewport, as a picture, as half blocks or as text, and a game that moves in it.

pub mod costs;
pub mod diagram;
mod half_blocks;
pub mod labels;
mod letters;
mod selection;
mod stage;
pub mod stars;
mod trail;
mod viewport;

pub use half_blocks::paint_cell;
pub use letters::sign;
pub use stage::{ClickOutcome, Stage, still};
pub use viewport::{Camera, Framing, Viewport, Zoom};

use super::terminal::Picture;
use super::widgets::page::Page;
use crate::picture::{Ink, Scene};
use crate::rules::Orientation;

/// The one place that draws a board, in the best way that the terminal has.
pub fn draw(scene: &Scene, viewport: &Viewport, page: &mut Page) {
    if viewport.view != Orientation::SAME {
        return draw(&scene.oriented(viewport.view), &viewport.showing(Orientation::SAME), page);
    }
    if viewport.zoom.is_picture() {
        page.show(Picture {
            area: viewport.area,
            cell: viewport.cell(),
            scene: scene.clone(),
            window: viewport.window(),
            theme: page.look.theme,
            backdrop: page.look.backdrop(),
        });
    } else {
        draw_in_cells(scene, viewport, page);
    }
    labels::number_turns(scene, viewport, page);
}

fn draw_in_cells(scene: &Scene, viewport: &Viewport, page: &mut Page) {
    let marks = &scene.marks;
    let sets = [&marks.blamed, &marks.others, &marks.goals];
    // A box that was clicked has dots where it can go.
    let is_idea = marks.chosen.is_some() && marks.dots.is_empty()
        || marks.shaded.values().any(|&ink| ink == Ink::Mark);
    let is_spoken_of =
        is_idea || !marks.arrows.is_empty() || sets.iter().any(|set| !set.is_empty());
    // Without colour, the coach's marks are told apart more easily as signs.
    if viewport.zoom.is_text(page.look) || is_spoken_of && !page.look.has_colour() {
        letters::draw(scene, viewport, page);
    } else {
        half_blocks::draw(scene, viewport, page);
        labels::spell_arrows(scene, viewport, page);
    }
    labels::name_marks(scene, viewport, page);
}
