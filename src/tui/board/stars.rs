//! Stars as large as a reward should be.

use ratatui::layout::{Position as Cell, Rect};

use super::paint_cell;
use crate::game::Stars;
use crate::picture::{Extent, Ink, Scene, Tiles, Window};
use crate::rules::{Square, Tile};
use crate::tui::look::CellSize;
use crate::tui::terminal::Picture;
use crate::tui::widgets::page::Page;

pub const WIDTH: u16 = 23;
pub const HEIGHT: u16 = 4;

#[rustfmt::skip]
const STAR: [&str; 8] = [
    "...#...",
    "...#...",
    "#######",
    ".#####.",
    "..###..",
    ".##.##.",
    ".#...#.",
    ".......",
];

pub fn draw(Stars(earned): Stars, area: Rect, page: &mut Page) {
    if let Some(cell) = page.look.cell {
        return draw_in_pixels(earned, area, cell, page);
    }
    let unearned = if page.look.has_colour() { Ink::Rule } else { Ink::Paper };
    let pixel = |x: u16, y: u16| match STAR[usize::from(y)].as_bytes().get(usize::from(x % 8)) {
        Some(b'#') if x / 8 < earned.into() => Ink::Gold,
        Some(b'#') if x / 8 < 3 => unearned,
        _ => Ink::Paper,
    };
    for place @ Cell { x, y } in area.positions() {
        let (x, y) = (x - area.x, 2 * (y - area.y));
        if let Some(cell) = page.buffer.cell_mut(place) {
            paint_cell(cell, pixel(x, y), pixel(x, y + 1), page.look);
        }
    }
}

/// The stars stand on three squares that have no floor.
fn draw_in_pixels(earned: u8, area: Rect, cell: CellSize, page: &mut Page) {
    let area = Rect { width: area.width.min(WIDTH), ..area };
    let extent = Extent { width: 3, height: 1, rim: 0 };
    let mut scene = Scene::still(Tiles::new(extent, |_| (Tile::Floor, false)), &[], None);
    scene.marks.stars.extend((0..3).map(|star| (Square::new(0, star.into()), star < earned)));
    let (width, height) = cell.pixels(area.width, area.height);
    let (width, height) = (width as i32, height as i32);
    let window = Window { width, height, ..Window::whole(extent, height.min(width / 3)) };
    let (theme, backdrop) = (page.look.theme, page.look.backdrop());
    page.show(Picture { area, cell, scene, window, theme, backdrop });
}
