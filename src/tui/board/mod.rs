//! A scene in a viewport, as pixel art or as text, and a game that moves in it.

pub mod costs;
pub mod diagram;
mod framing;
pub mod labels;
mod letters;
mod pixels;
mod selection;
mod stage;
mod trail;
mod viewport;

pub use framing::Framing;
pub use letters::sign;
pub use pixels::paint_cell;
pub use stage::{Pointed, Stage, still};
pub use viewport::{Camera, Viewport, Zoom};

use super::widgets::page::Page;
use crate::picture::Scene;
use crate::rules::Orientation;

pub fn draw(scene: &Scene, viewport: &Viewport, page: &mut Page) {
    if viewport.view != Orientation::SAME {
        return draw(&scene.oriented(viewport.view), &viewport.showing(Orientation::SAME), page);
    }
    let marks = &scene.marks;
    let sets = [&marks.blamed, &marks.others, &marks.goals];
    let is_spoken_of = !marks.arrows.is_empty() || sets.iter().any(|set| !set.is_empty());
    // Without colour, the coach's marks are told apart more easily as signs.
    if viewport.zoom.is_text(page.look) || is_spoken_of && !page.look.has_colour() {
        letters::draw(scene, viewport, page);
    } else {
        pixels::draw(scene, viewport, page);
    }
    labels::name_marks(scene, viewport, page);
}
