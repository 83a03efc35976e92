//! A scene as pixel art, small enough for half blocks.

use super::palette::Ink;
use super::scene::{Figure, Scene};
use super::sprites::Sprite;
use super::tiles::Window;
use crate::rules::{Direction, Square};

pub struct Canvas {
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

impl Canvas {
    /// Paints the part of `scene` that `window` looks at. Sprites come with sides of 4, 6, 8 and 12;
    /// at 1 only the walls are painted.
    pub fn of(scene: &Scene, window: Window) -> Self {
        let Window { width, height, side, .. } = window;
        let pixels = vec![Ink::Paper; (width * height) as usize];
        let mut canvas = Self { width, height, side, pixels };
        if side == 1 {
            for square in window.squares().filter(|&square| scene.tiles.is_wall(square)) {
                canvas.fill(window.corner(square), |_, _| Some(Ink::Wall));
            }
            return canvas;
        }
        for square in window.squares() {
            canvas.ground(scene, window, square);
        }
        for push in &scene.marks.route {
            for (square, way) in
                [(push.from, push.direction), (push.to(), push.direction.opposite())]
            {
                if scene.figure(square) == Some(Figure::Dot) {
                    canvas.track(window.corner(square), way);
                }
            }
        }
        for square in window.squares() {
            canvas.figure(scene, window, square);
        }
        let on_edge = |along| along == 0 || along == side - 1;
        // The player would hide the hatching of a square that a sentence speaks of.
        let is_hidden = |square| Some(square) == scene.player && is_shaded_alone(scene, square);
        let is_outlined = |&it: &Square| scene.marks.selected.contains(&it) || is_hidden(it);
        for square in window.squares().filter(is_outlined) {
            canvas.fill(window.corner(square), |x, y| {
                (on_edge(x) || on_edge(y)).then_some(Ink::Mark)
            });
        }
        if let Some(cursor) = scene.marks.cursor {
            canvas.fill(window.corner(cursor), |x, y| {
                (on_edge(x) || on_edge(y)).then_some(Ink::Text)
            });
        }
        canvas
    }

    pub fn pixel(&self, x: i32, y: i32) -> Ink {
        self.pixels[(y * self.width + x) as usize]
    }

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

    fn ground(&mut self, scene: &Scene, window: Window, square: Square) {
        let (tiles, side, corner) = (&scene.tiles, self.side, window.corner(square));
        let wall = |square| window.is_drawn(square) && tiles.is_wall(square);
        let [above, below] = [Direction::Up, Direction::Down].map(|way| wall(square.towards(way)));
        if wall(square) {
            self.fill(corner, |x, y| Some(masonry(side, x, y, above, below)));
        } else if tiles.is_inside(square) {
            let floor = Ink::of_floor(square);
            self.fill(corner, |_, y| Some(if above && y < side / 8 { Ink::Shadow } else { floor }));
        }
        if let Some(&ink) = scene.marks.shaded.get(&square) {
            let gap = match side {
                // One stroke on one small square would be overlooked.
                4 if is_shaded_alone(scene, square) => 2,
                6 => 3,
                _ => 4,
            };
            self.fill(corner, |x, y| ((x + y) % gap == gap - 1).then_some(ink));
        }
        if tiles.is_goal(square) && !matches!(scene.figure(square), Some(Figure::Arrow(_))) {
            self.stamp(corner, Sprite::Goal, UPRIGHT);
        }
    }

    /// A line from the middle of a square to one of its sides.
    fn track(&mut self, corner: (i32, i32), direction: Direction) {
        let (turn, side) = (pointing(direction), self.side);
        let middle = side / 2 - 1;
        self.fill(corner, |x, y| {
            let (along, across) = turn(x, y, side - 1);
            (along >= middle && across == middle).then_some(Ink::Mark)
        });
    }

    fn figure(&mut self, scene: &Scene, window: Window, square: Square) {
        let Some(figure) = scene.figure(square) else { return };
        let (sprite, turn): (Sprite, Turn) = match figure {
            Figure::Player(Direction::Down) => (Sprite::PlayerDown, UPRIGHT),
            Figure::Player(Direction::Up) => (Sprite::PlayerUp, UPRIGHT),
            Figure::Player(Direction::Right) => (Sprite::PlayerRight, UPRIGHT),
            Figure::Player(Direction::Left) => (Sprite::PlayerRight, MIRRORED),
            Figure::Box => (Sprite::Box, UPRIGHT),
            Figure::BoxHome => (Sprite::BoxHome, UPRIGHT),
            // So few pixels cannot show a box and an arrow, which is written over it as text.
            Figure::BoxBlamed | Figure::BoxWithArrow(_, Ink::Blame) => (Sprite::BoxBlamed, UPRIGHT),
            Figure::BoxMarked | Figure::BoxWithArrow(..) => (Sprite::BoxMarked, UPRIGHT),
            Figure::BoxOther => (Sprite::BoxOther, UPRIGHT),
            Figure::GoalMarked => (Sprite::GoalMarked, UPRIGHT),
            Figure::Arrow(direction) => (Sprite::Arrow, pointing(direction)),
            Figure::Ghost => (Sprite::Ghost, UPRIGHT),
            Figure::Dot => (Sprite::Dot, UPRIGHT),
        };
        // At the smallest size a lone arrow too is written as text.
        if !(matches!(figure, Figure::Arrow(_)) && self.side == 4) {
            self.stamp(scene.figure_corner(square, window), sprite, turn);
        }
        let corner = window.corner(square);
        let hides_goal = !matches!(figure, Figure::BoxHome | Figure::Ghost);
        match figure {
            Figure::GoalMarked => {}
            _ if scene.marks.goals.contains(&square) => self.goal_corners(corner, 1, Ink::Other),
            _ if hides_goal && scene.tiles.is_goal(square) => {
                self.goal_corners(corner, self.side / 12, Ink::Goal)
            }
            _ => {}
        }
    }

    /// Tells of a goal under something that covers it.
    fn goal_corners(&mut self, corner: (i32, i32), arm: i32, ink: Ink) {
        let last = self.side - 1;
        let inset = |along: i32| along.min(last - along);
        self.fill(corner, |x, y| (inset(x) + inset(y) <= arm).then_some(ink));
    }
}

fn is_shaded_alone(scene: &Scene, square: Square) -> bool {
    let is_shaded = |square| scene.marks.shaded.get(&square) == Some(&Ink::Mark);
    is_shaded(square) && !Direction::ALL.into_iter().any(|way| is_shaded(square.towards(way)))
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
