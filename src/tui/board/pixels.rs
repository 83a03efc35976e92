//! A board as pixel art: painted on a canvas, then turned into half blocks.

use ratatui::buffer::{Buffer, Cell};

use super::sprites::Sprite;
use super::viewport::Tile;
use super::{Figure, Scene, Viewport, Zoom};
use crate::rules::{Direction, Square};
use crate::tui::look::{Ink, Look};

struct Canvas {
    width: i32,
    height: i32,
    side: i32,
    pixels: Vec<Ink>,
}

/// How a sprite is turned: it gives the pixel of the sheet for a pixel of the tile.
type Turn = fn(x: i32, y: i32, last: i32) -> (i32, i32);
const UPRIGHT: Turn = |x, y, _| (x, y);
const MIRRORED: Turn = |x, y, last| (last - x, y);

/// Turns a sprite that points right.
fn pointing(direction: Direction) -> Turn {
    match direction {
        Direction::Right => UPRIGHT,
        Direction::Left => MIRRORED,
        Direction::Down => |x, y, _| (y, x),
        Direction::Up => |x, y, last| (last - y, x),
    }
}

pub fn draw(scene: &Scene, viewport: &Viewport, look: &Look, buffer: &mut Buffer) {
    let area = viewport.area;
    let (width, height) = (i32::from(area.width), 2 * i32::from(area.height));
    let pixels = vec![Ink::Paper; (width * height) as usize];
    let mut canvas = Canvas { width, height, side: viewport.zoom.side(), pixels };
    if viewport.zoom == Zoom::OUTLINE {
        let board = scene.position.board();
        for tile in viewport.tiles().filter(|&tile| board.is_wall(viewport.square(tile))) {
            canvas.fill(viewport.corner(tile), |_, _| Some(Ink::Wall));
        }
    } else {
        for tile in viewport.tiles() {
            canvas.ground(scene, viewport, tile);
        }
        for tile in viewport.tiles() {
            canvas.figure(scene, viewport.square(tile), viewport.corner(tile));
        }
    }
    let width = usize::from(area.width);
    for (index, place) in area.positions().enumerate() {
        let upper = index / width * 2 * width + index % width;
        if let Some(cell) = buffer.cell_mut(place) {
            paint_cell(cell, canvas.pixels[upper], canvas.pixels[upper + width], look);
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
    let lit = Look::shows_without_colour;
    cell.set_symbol(match (upper, lit(upper), lit(lower)) {
        (Ink::WallRim | Ink::Wall | Ink::WallJoint | Ink::WallFront | Ink::WallFoot, ..) => "▒",
        (_, true, true) => "█",
        (_, true, false) => "▀",
        (_, false, true) => "▄",
        (_, false, false) => " ",
    });
}

impl Canvas {
    /// Paints one tile with what `ink` gives for each of its pixels.
    fn fill(&mut self, (left, top): (i32, i32), ink: impl Fn(i32, i32) -> Option<Ink>) {
        for y in top.max(0)..(top + self.side).min(self.height) {
            for x in left.max(0)..(left + self.side).min(self.width) {
                if let Some(ink) = ink(x - left, y - top) {
                    self.pixels[(y * self.width + x) as usize] = ink;
                }
            }
        }
    }

    fn stamp(&mut self, corner: (i32, i32), sprite: Sprite, turn: Turn) {
        let side = self.side;
        self.fill(corner, |x, y| {
            let (x, y) = turn(x, y, side - 1);
            sprite.pixel(side as usize, x as usize, y as usize)
        });
    }

    fn ground(&mut self, scene: &Scene, viewport: &Viewport, tile: Tile) {
        let board = scene.position.board();
        let (side, corner, square) = (self.side, viewport.corner(tile), viewport.square(tile));
        let wall = |rows: i32| {
            let tile = Tile { row: tile.row + rows, ..tile };
            viewport.holds(tile) && board.is_wall(viewport.square(tile))
        };
        let (above, below) = (wall(-1), wall(1));
        if wall(0) {
            self.fill(corner, |x, y| Some(masonry(side, x, y, above, below)));
        } else if board.is_inside(square) {
            let floor =
                if (tile.row + tile.column) % 2 == 0 { Ink::Floor } else { Ink::FloorCheck };
            self.fill(corner, |_, y| Some(if above && y < side / 8 { Ink::Shadow } else { floor }));
        }
        if board.is_goal(square) && !matches!(scene.figure(square), Some(Figure::Arrow(_))) {
            self.stamp(corner, Sprite::Goal, UPRIGHT);
        }
    }

    fn figure(&mut self, scene: &Scene, square: Square, corner: (i32, i32)) {
        let Some(figure) = scene.figure(square) else { return };
        let (sprite, turn): (Sprite, Turn) = match figure {
            Figure::Player(Direction::Down) => (Sprite::PlayerDown, UPRIGHT),
            Figure::Player(Direction::Up) => (Sprite::PlayerUp, UPRIGHT),
            Figure::Player(Direction::Right) => (Sprite::PlayerRight, UPRIGHT),
            Figure::Player(Direction::Left) => (Sprite::PlayerRight, MIRRORED),
            Figure::Box => (Sprite::Box, UPRIGHT),
            Figure::BoxHome => (Sprite::BoxHome, UPRIGHT),
            Figure::BoxMarked => (Sprite::BoxMarked, UPRIGHT),
            Figure::BoxBlamed => (Sprite::BoxBlamed, UPRIGHT),
            Figure::BoxWithArrow(direction) => (Sprite::BoxWithArrow, pointing(direction)),
            Figure::Arrow(direction) => (Sprite::Arrow, pointing(direction)),
            Figure::Ghost => (Sprite::Ghost, UPRIGHT),
            Figure::Dot => (Sprite::Dot, UPRIGHT),
        };
        let (across, down) = self.lag(scene, square);
        self.stamp((corner.0 + across, corner.1 + down), sprite, turn);
        let hides_goal = !matches!(figure, Figure::BoxHome | Figure::Ghost);
        if hides_goal && scene.position.board().is_goal(square) {
            self.goal_corners(corner);
        }
    }

    /// How many pixels the figure on `square` still is from it.
    fn lag(&self, scene: &Scene, square: Square) -> (i32, i32) {
        let Some(slide) = scene.slide else { return (0, 0) };
        let (player, direction) = (scene.position.player(), slide.step.direction());
        let moves = square == player || slide.step.is_push() && square == player.towards(direction);
        let lag = if moves { (slide.to_go * self.side as f32) as i32 } else { 0 };
        match direction {
            Direction::Left => (lag, 0),
            Direction::Up => (0, lag),
            Direction::Right => (-lag, 0),
            Direction::Down => (0, -lag),
        }
    }

    /// Tells of a goal under something that covers it.
    fn goal_corners(&mut self, corner: (i32, i32)) {
        let (last, arm) = (self.side - 1, self.side / 12);
        let inset = |along: i32| along.min(last - along);
        self.fill(corner, |x, y| (inset(x) + inset(y) <= arm).then_some(Ink::Goal));
    }
}

/// A wall seen from above and a little in front: bricks on top, and a darker face where it ends.
fn masonry(side: i32, x: i32, y: i32, wall_above: bool, wall_below: bool) -> Ink {
    let face = if wall_below { 0 } else { side / 3 };
    let course = if side >= 8 { 4 } else { 3 };
    let brick = if side == 12 { 6 } else { side };
    let joint = (x + y / course % 2 * brick / 2) % brick == brick - 1;
    if y >= side - face {
        if side > 4 && (y == side - 1 || side > 6 && joint) {
            Ink::WallFoot
        } else {
            Ink::WallFront
        }
    } else if y == 0 && !wall_above {
        Ink::WallRim
    } else if side > 4 && (joint || y % course == course - 1) {
        Ink::WallJoint
    } else {
        Ink::Wall
    }
}
