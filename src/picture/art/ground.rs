//! What never moves: floor, goals and walls. It is seen from above and a little in front, and lit
//! from the top left.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::pen::Pen;
use crate::picture::palette::Ink;
use crate::picture::tiles::{Tiles, Window};
use crate::rules::Direction::{Down, Left, Right};
use crate::rules::{Direction, Square};

/// How high a wall's front is.
const FRONT: f32 = 32.;
const ROUNDING: f32 = 14.;
/// The smallest side at which walls show their stones.
const STONES_FROM: i32 = 18;
/// Stones differ a little, so that a wall is no wallpaper.
const STONE_TONES: [f32; 4] = [0., 0.06, -0.05, 0.025];

struct Ground<'a> {
    tiles: &'a Tiles,
    window: Window,
    walls: Vec<Square>,
    floor: Vec<Square>,
}

pub fn draw(tiles: &Tiles, window: Window, pen: &mut Pen) {
    let (walls, mut floor): (Vec<_>, Vec<_>) = window.squares().partition(|&it| tiles.is_wall(it));
    floor.retain(|&square| tiles.is_inside(square));
    let ground = Ground { tiles, window, walls, floor };
    ground.floor(pen);
    ground.goals(pen);
    ground.shadows(pen);
    ground.walls(pen);
}

impl Ground<'_> {
    fn is_wall(&self, square: Square) -> bool {
        self.window.is_drawn(square) && self.tiles.is_wall(square)
    }

    /// The floor as one shape. It reaches under the round corners of the walls.
    fn under_foot(&self, pen: &mut Pen) {
        for &square in &self.floor {
            let [left, up, right, down] = Direction::ALL
                .map(|way| if self.is_wall(square.towards(way)) { ROUNDING } else { 0. });
            pen.at(self.window.corner(square));
            pen.rect([-left, 0., 100. + right, 100.], 0.).rect([0., -up, 100., 100. + down], 0.);
        }
    }

    fn floor(&self, pen: &mut Pen) {
        self.under_foot(pen);
        pen.fill(Ink::Grout);
        let gap = if self.window.side < STONES_FROM { 0. } else { pen.whole(2.5) };
        let bevel = if pen.is_large() { pen.whole(1.5) } else { 0. };
        for ink in [Ink::Floor, Ink::FloorCheck] {
            for (top, tint) in [(gap, ink.lit(0.05)), (gap + bevel, ink.into())] {
                for &square in self.floor.iter().filter(|&&square| Ink::of_floor(square) == ink) {
                    pen.at(self.window.corner(square)).rect([gap, top, 100., 100.], 3. * gap);
                }
                pen.fill(tint);
            }
        }
    }

    /// They fall only on the floor, as the picture ends at the outer walls.
    fn shadows(&self, pen: &mut Pen) {
        self.under_foot(pen);
        pen.within(|pen| {
            for reach in [8., 17.] {
                self.outline(pen, [4., 6., reach * 0.7, reach], ROUNDING + reach);
                pen.fill(Ink::Floor.lit(-0.8).faded(0.16));
            }
        });
    }

    /// A goal's corners stay in view round whoever stands on it.
    fn goals(&self, pen: &mut Pen) {
        for square in self.window.squares().filter(|&square| self.tiles.is_goal(square)) {
            pen.at(self.window.corner(square));
            pen.rect([9., 9., 93., 93.], 14.).fill(Ink::Goal.faded(0.13));
            if self.window.side >= STONES_FROM {
                super::marks::corners(pen, 11., 13.).stroke(4., Ink::Goal.faded(0.7));
            }
            let width = pen.at_least(1.6, 7.);
            pen.disc((51., 51.), 19.).stroke(width, Ink::Goal);
            pen.disc((51., 51.), 7.).fill(Ink::Goal);
        }
    }

    fn walls(&self, pen: &mut Pen) {
        let (edge, rim) = (pen.whole(2.), pen.whole(2.) + pen.whole(3.5));
        self.outline(pen, [0.; 4], ROUNDING);
        pen.fill(Ink::WallFoot);
        self.outline(pen, [edge, edge, -edge, -edge], ROUNDING - edge);
        if self.window.side < STONES_FROM {
            pen.fill(Ink::WallFront);
            self.outline(pen, [0., 0., 0., -FRONT], ROUNDING);
            return pen.fill(Ink::Wall);
        }
        pen.within(|pen| self.front(pen));
        self.outline(pen, [edge, edge, -edge, edge + 3. - FRONT], ROUNDING - edge);
        pen.fill(Ink::WallFoot.faded(0.6));
        self.outline(pen, [edge, edge, -edge, -FRONT], ROUNDING - edge);
        pen.fill(Ink::WallRim);
        self.outline(pen, [rim, rim, -rim, edge - rim - FRONT], ROUNDING - rim);
        pen.within(|pen| self.top(pen));
    }

    /// The walls as one shape, with its left, top, right and bottom edges moved by so much. Each
    /// wall reaches into its neighbours, so only the outer corners are round.
    fn outline(&self, pen: &mut Pen, [left, top, right, bottom]: [f32; 4], rounding: f32) {
        for &square in &self.walls {
            let across = self.is_wall(square.towards(Right));
            let down = self.is_wall(square.towards(Down));
            let both = across && down && self.is_wall(square.towards(Right).towards(Down));
            let length = |joins| if joins { 200. } else { 100. };
            pen.at(self.window.corner(square));
            pen.rect([left, top, length(across) + right, length(both) + bottom], rounding);
            if down && !both {
                pen.rect([left, top, 100. + right, 200. + bottom], rounding);
            }
        }
    }

    fn front(&self, pen: &mut Pen) {
        let middle = 100. - FRONT / 2.;
        let courses = [(100. - FRONT, middle), (middle, 100.)];
        let fronts = self.walls.iter().filter(|square| !self.is_wall(square.towards(Down)));
        let fronts = Vec::from_iter(fronts.copied());
        for (index, tone) in STONE_TONES.into_iter().enumerate() {
            self.stones(pen, &fronts, &courses, |stone| stone == index, 0.);
            pen.fill(Ink::WallFront.lit(-2. * tone.abs()));
        }
    }

    fn top(&self, pen: &mut Pen) {
        let middle = (100. - FRONT) / 2.;
        let courses = [(0., middle), (middle, 2. * middle), (2. * middle, 100.)];
        for &square in &self.walls {
            pen.at(self.window.corner(square)).rect([0., 0., 100., 100.], 0.);
        }
        pen.fill(Ink::WallJoint);
        let mut bevel = 0.;
        if pen.is_large() {
            self.stones(pen, &self.walls, &courses, |_| true, 0.);
            pen.fill(Ink::Wall.lit(0.15));
            bevel = pen.whole(2.);
        }
        for (index, tone) in STONE_TONES.into_iter().enumerate() {
            self.stones(pen, &self.walls, &courses, |stone| stone == index, bevel);
            pen.fill(Ink::Wall.lit(tone));
        }
    }

    /// The stones of `walls` whose tone `is_wanted`. Every other course is set off by half a stone,
    /// so its stones bond each square to the next.
    fn stones(
        &self,
        pen: &mut Pen,
        walls: &[Square],
        courses: &[(f32, f32)],
        is_wanted: impl Fn(usize) -> bool,
        bevel: f32,
    ) {
        let joint = pen.whole(2.5);
        for &square in walls {
            pen.at(self.window.corner(square));
            // A wall's front begins anew beside a wall that goes on downwards.
            let left = square.towards(Left);
            let begins = !self.is_wall(left)
                || !self.is_wall(square.towards(Down)) && self.is_wall(left.towards(Down));
            for (course, &(top, bottom)) in (0..).zip(courses) {
                let starts: &[f32] = match (square.row ^ course) & 1 {
                    0 => &[0., 50.],
                    _ if begins => &[25., 75., -25.],
                    _ => &[25., 75.],
                };
                for (stone, left) in starts.iter().enumerate() {
                    let chance = FxBuildHasher.hash_one((square, course, stone)) as usize >> 4;
                    // Each square has a stone in the wall's own colour.
                    let tone =
                        if (course, stone) == (1, 0) { 0 } else { chance % STONE_TONES.len() };
                    if is_wanted(tone) {
                        pen.rect([*left, top + bevel, left + 50. - joint, bottom - joint], 4.);
                    }
                }
            }
        }
    }
}
