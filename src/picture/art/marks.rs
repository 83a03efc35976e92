//! What the coach and the editor draw on a board. Each mark has a shape of its own, so that none
//! tells by colour alone.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::pen::{Pen, Point, text_width};
use crate::picture::palette::Ink;
use crate::picture::scene::{Label, Overlay};
use crate::picture::tiles::Window;
use crate::rules::{Direction, Push, Square};

/// The marks on the floor, under the boxes and the player.
pub fn draw_below(marks: &Overlay, window: Window, pen: &mut Pen) {
    route(&marks.route, window, pen);
}

pub fn draw_above(marks: &Overlay, window: Window, pen: &mut Pen) {
    let selected = Vec::from_iter(window.squares().filter(|it| marks.selected.contains(it)));
    for &square in &selected {
        pen.at(window.corner(square)).rect([0., 0., 100., 100.], 0.);
    }
    pen.fill(Ink::Mark.faded(0.22));
    for &square in &selected {
        border(pen.at(window.corner(square)), open_sides(square, |it| marks.selected.contains(it)));
    }
    pen.fill(Ink::Mark);
    if let Some(cursor) = marks.cursor {
        let width = pen.at_least(2., 7.);
        pen.at(window.corner(cursor)).rect([0., 0., 100., 100.], 16.).fill(Ink::Text.faded(0.18));
        pen.rect([2., 2., 98., 98.], 16.).stroke_edged(width, Ink::Text, Ink::Paper);
    }
    for &(square, is_earned) in &marks.stars {
        star(pen.at(window.corner(square)), is_earned);
    }
    for (&square, labels) in &marks.labels {
        write(labels, pen.at(window.corner(square)));
    }
}

/// For each of [`Direction::ALL`], whether an area ends on that side of `square`.
pub fn open_sides(square: Square, holds: impl Fn(&Square) -> bool) -> [bool; 4] {
    Direction::ALL.map(|way| !holds(&square.towards(way)))
}

fn border(pen: &mut Pen, open_sides: [bool; 4]) {
    let width = pen.whole(3.5);
    for (way, _) in Direction::ALL.into_iter().zip(open_sides).filter(|side| side.1) {
        pen.pointing(way).rect([100. - width, 0., 100., 100.], 0.);
    }
    pen.pointing(Direction::Right);
}

/// One square of a shaded area. Its stripes go on in its neighbours.
pub fn shade(pen: &mut Pen, ink: Ink, open_sides: [bool; 4]) {
    pen.rect([0., 0., 100., 100.], 0.).fill(ink.faded(0.12));
    let stripes = if pen.is_large() { 4 } else { 3 };
    for stripe in 0..=2 * stripes {
        let x = stripe as f32 * 100. / stripes as f32;
        pen.line(&[(x + 10., -10.), (x - 110., 110.)]);
    }
    let width = pen.at_least(1.5, 4.5);
    pen.stroke(width, ink.faded(0.42));
    border(pen, open_sides);
    pen.fill(ink.faded(0.85));
}

/// An angle in each corner of the square.
pub fn corners<'p, 'a>(pen: &'p mut Pen<'a>, inset: f32, length: f32) -> &'p mut Pen<'a> {
    let ends = [(inset + 1., length), (101. - inset, -length)];
    for ((x, across), (y, down)) in ends.into_iter().cartesian_product(ends) {
        pen.line(&[(x + across, y)]).bend((x, y), (x, y + down));
    }
    pen
}

/// It points right.
pub fn arrow<'p, 'a>(pen: &'p mut Pen<'a>, (x, y): Point, size: f32) -> &'p mut Pen<'a> {
    let upper = [(-30., -10.), (0., -10.), (0., -27.), (32., 0.)];
    let lower = upper.into_iter().rev().skip(1).map(|(x, y): Point| (x, -y));
    let points = upper.into_iter().chain(lower).map(|it| (x + it.0 * size, y + it.1 * size));
    pen.line(&points.collect_vec()).close()
}

/// The dashed outline of a box.
pub fn ghost(pen: &mut Pen) {
    pen.rect([11., 11., 91., 91.], 14.).fill(Ink::Mark.faded(0.16));
    corners(pen, 10., 15.);
    for edge in [11., 91.] {
        pen.line(&[(43., edge), (59., edge)]).line(&[(edge, 43.), (edge, 59.)]);
    }
    let width = pen.at_least(1.5, 5.5);
    pen.stroke_edged(width, Ink::Mark, Ink::Floor);
}

/// A flag, planted in the goal.
pub fn marked_goal(pen: &mut Pen) {
    pen.rect([9., 9., 93., 93.], 14.).fill(Ink::Floor);
    pen.rect([9., 9., 93., 93.], 14.).fill(Ink::Other.faded(0.25));
    goal_frame(pen);
    pen.oval((46., 72.), 19., 8.).stroke(5., Ink::Goal);
    pen.line(&[(46., 72.), (46., 22.)]).stroke(5., Ink::Text);
    pen.line(&[(49., 21.), (78., 35.), (49., 49.)]).close().fill_edged(Ink::Other, Ink::Other);
}

/// A marked goal under a box or the player keeps its frame, and a small flag.
pub fn covered_goal(pen: &mut Pen) {
    goal_frame(pen);
    pen.disc((19., 19.), 17.).fill_edged(Ink::Other, Ink::Paper);
    pen.line(&[(13., 30.), (13., 9.)]).stroke(3.5, Ink::Paper);
    pen.line(&[(13., 8.), (31., 15.), (13., 23.)]).close().fill(Ink::Paper);
}

fn goal_frame(pen: &mut Pen) {
    let width = pen.at_least(2., 6.);
    pen.rect([5., 5., 96., 96.], 18.).stroke(width, Ink::Other);
}

fn star(pen: &mut Pen, is_earned: bool) {
    const MIDDLE: Point = (50., 54.);
    let corners = (0..10).map(|corner| {
        let (across, up) = (corner as f32 * std::f32::consts::TAU / 10.).sin_cos();
        let reach = if corner % 2 == 0 { 44. } else { 21. };
        (MIDDLE.0 + across * reach, MIDDLE.1 - up * reach)
    });
    let corners = corners.collect_vec();
    if !is_earned {
        return pen.line(&corners).close().stroke(4., Ink::Rule);
    }
    pen.line(&corners).close().fill_edged(Ink::Star, Ink::Star.lit(-0.3));
    // One half of each ray lies in the light.
    for pair in corners.chunks(2) {
        pen.line(&[MIDDLE, pair[0], pair[1]]).close();
    }
    pen.fill(Ink::Star.lit(0.4));
}

/// The way of one box, as a line with a head for each push. Where the box comes back the way it
/// went, the line keeps to its right, as on a road.
fn route(pushes: &[Push], window: Window, pen: &mut Pen) {
    let steps = BTreeSet::from_iter(pushes.iter().map(|push| (push.from, push.to())));
    let is_two_way = steps.iter().any(|&(from, to)| steps.contains(&(to, from)));
    let lane = if is_two_way { 15. } else { 0. };
    // The point so far ahead of a square's middle, and so far to the right.
    let point = |facing: Direction, ahead: f32, aside: f32| match facing {
        Direction::Right => (51. + ahead, 51. + aside),
        Direction::Left => (51. - ahead, 51. - aside),
        Direction::Down => (51. - aside, 51. + ahead),
        Direction::Up => (51. + aside, 51. - ahead),
    };
    let befores = [None].into_iter().chain(pushes.iter().map(|push| Some(push.direction)));
    for (&Push { from, direction }, before) in pushes.iter().zip(befores) {
        let start = point(direction, 22., lane);
        pen.at(window.corner(from));
        if let Some(before) = before {
            let end = point(before, -22., lane);
            let bend = match before {
                _ if before == direction.opposite() => point(before, 12., 0.),
                Direction::Left | Direction::Right => (start.0, end.1),
                Direction::Up | Direction::Down => (end.0, start.1),
            };
            pen.line(&[end]).bend(bend, start);
        }
        pen.line(&[start, point(direction, 78., lane)]);
    }
    let width = pen.at_least(1.5, 6.);
    pen.stroke_edged(width, Ink::Mark, Ink::Floor);
    for (index, &Push { from, direction }) in pushes.iter().enumerate() {
        // The first push is the one to make, and the last ends the line.
        let size = if index == 0 { 17. } else { 11. };
        let tip = if index == 0 || index + 1 == pushes.len() { 88. } else { 58. };
        let [left, right] = [-size, size].map(|it| point(direction, tip - 1.5 * size, lane + it));
        pen.at(window.corner(from)).line(&[left, point(direction, tip, lane), right]).close();
    }
    pen.fill_edged(Ink::Mark, Ink::Mark);
}

/// Up to four badges in the middle of a square: one a line, or two where the lines are too few.
fn write(labels: &[Label], pen: &mut Pen) {
    let across = if labels.len() > 2 && !pen.is_large() { 2 } else { 1 };
    let lines = labels.len().div_ceil(across) as f32;
    let height = pen.at_least(15., 36.).min(96. / lines);
    let room = 100. / across as f32;
    for (index, (text, ink)) in labels.iter().enumerate() {
        let x = (index % across) as f32 * room + room / 2. + 1.;
        let y = 51. + ((index / across) as f32 - (lines - 1.) / 2.) * height;
        badge(pen, text.trim(), *ink, (x, y), (room, height));
    }
}

/// Text on a round ground in `ink`, as large as `room` allows.
pub fn badge(pen: &mut Pen, text: &str, ink: Ink, (x, y): Point, room: (f32, f32)) {
    let size = (0.72 * room.1).min(0.86 * room.0 / text_width(text));
    let down = room.1 / 2. - 1.;
    let across = (text_width(text) * size / 2. + 0.35 * size).max(down).min(room.0 / 2. - 2.);
    pen.rect([x - across, y - down, x + across, y + down], down).fill_edged(ink, Ink::Paper);
    pen.text(text, (x, y), size).fill(Ink::Paper);
}
