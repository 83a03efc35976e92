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
    if viewport.zoom.is_text(page.look) {
        letters::draw(scene, viewport, page);
    } else {
        pixels::draw(scene, viewport, page);
    }
    labels::name_marks(scene, viewport, page);
}
