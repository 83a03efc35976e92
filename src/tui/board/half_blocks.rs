//! A board as pixel art: its canvas, turned into half blocks.

use ratatui::buffer::Cell;

use super::viewport::Viewport;
use crate::picture::{Canvas, Ink, Scene};
use crate::tui::look::Look;
use crate::tui::widgets::page::Page;

pub fn draw(scene: &Scene, viewport: &Viewport, page: &mut Page) {
    let (area, canvas) = (viewport.area, Canvas::of(scene, viewport.window()));
    for place in area.positions() {
        let (x, y) = (i32::from(place.x - area.x), 2 * i32::from(place.y - area.y));
        if let Some(cell) = page.buffer.cell_mut(place) {
            paint_cell(cell, canvas.pixel(x, y), canvas.pixel(x, y + 1), page.look);
        }
    }
}

/// Shows two pixels in one cell.
pub fn paint_cell(cell: &mut Cell, upper: Ink, lower: Ink, look: &Look) {
    if look.has_colour() {
        let (upper, lower) = (look.colour(upper), look.colour(lower));
        cell.set_symbol(if upper == lower { " " } else { "▄" }).set_fg(lower).set_bg(upper);
        return;
    }
    let lit = Ink::shows_without_colour;
    cell.set_symbol(match (upper, lit(upper), lit(lower)) {
        (Ink::WallRim | Ink::Wall | Ink::WallJoint | Ink::WallFront | Ink::WallFoot, ..) => "▒",
        (_, true, true) => "█",
        (_, true, false) => "▀",
        (_, false, true) => "▄",
        (_, false, false) => " ",
    });
}
