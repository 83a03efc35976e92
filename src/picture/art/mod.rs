//! A scene drawn at any size, for terminals that show pictures and for files.

mod figures;
mod ground;
mod marks;
mod pen;

use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use super::image::{Image, Rgb};
use super::palette::{Ink, Theme};
use super::scene::{Figure, Scene};
use super::tiles::{Tiles, Window};
use crate::rules::Square;
use figures::{Arms, Pose, Sprite};
pub(super) use pen::{Pen, text_width};

/// From this side up, a box has room for the word that a sentence calls it by.
const NAMES_FROM: i32 = 44;

/// A drawing of one square, which is made once and stamped often.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stamp {
    Figure(Sprite),
    Shade(Ink, [bool; 4]),
    CoveredGoal,
    Name(&'static str, Ink),
}

/// Paints scenes. It keeps the ground and the stamps of the last, so that the next is quick.
pub struct Painter {
    theme: Theme,
    /// The colour round the level.
    backdrop: Rgb,
    ground: Option<(Tiles, Window, Image)>,
    side: i32,
    stamps: FxHashMap<Stamp, Pixmap>,
}

impl Painter {
    pub fn new(theme: Theme, backdrop: Rgb) -> Self {
        Self { theme, backdrop, ground: None, side: 0, stamps: FxHashMap::default() }
    }

    /// The part of `scene` that `window` looks at, which must not be empty.
    pub fn paint(&mut self, scene: &Scene, window: Window) -> Image {
        if std::mem::replace(&mut self.side, window.side) != window.side {
            self.stamps.clear();
        }
        let marks = &scene.marks;
        let mut image = self.ground(&scene.tiles, window);
        for square in window.squares() {
            if let Some(&ink) = marks.shaded.get(&square) {
                let open = marks::open_sides(square, |it| marks.shaded.get(it) == Some(&ink));
                self.stamp(Stamp::Shade(ink, open), window.corner(square), &mut image);
            }
        }
        let figures = window.squares().filter_map(|square| Some((square, sprite(scene, square)?)));
        let (standing, flat): (Vec<_>, Vec<_>) =
            figures.partition(|&(it, _)| scene.player == Some(it) || scene.boxes.contains(&it));
        for (square, sprite) in flat {
            self.stamp(Stamp::Figure(sprite), window.corner(square), &mut image);
        }
        marks::draw_below(marks, window, &mut image.pen(self.theme, window.side));
        for (square, sprite) in standing {
            let corner = scene.figure_corner(square, window);
            self.stamp(Stamp::Figure(sprite), corner, &mut image);
            if marks.goals.contains(&square) {
                self.stamp(Stamp::CoveredGoal, window.corner(square), &mut image);
            }
            if let Some(name) = name(scene, square).filter(|_| window.side >= NAMES_FROM) {
                self.stamp(name, corner, &mut image);
            }
        }
        marks::draw_above(marks, window, &mut image.pen(self.theme, window.side));
        image
    }

    fn ground(&mut self, tiles: &Tiles, window: Window) -> Image {
        self.ground.take_if(|kept| kept.0 != *tiles || kept.1 != window);
        let (.., image) = self.ground.get_or_insert_with(|| {
            let mut image = Image::new(window.width as u32, window.height as u32, self.backdrop);
            ground::draw(tiles, window, &mut image.pen(self.theme, window.side));
            (tiles.clone(), window, image)
        });
        image.clone()
    }

    fn stamp(&mut self, stamp: Stamp, corner: (i32, i32), image: &mut Image) {
        let drawing = self.stamps.entry(stamp).or_insert_with(|| {
            let side = self.side as u32;
            let mut pixmap = Pixmap::new(side, side).expect("a square has pixels");
            let pen = &mut Pen::new(&mut pixmap, self.theme, self.side);
            match stamp {
                Stamp::Figure(sprite) => figures::draw(sprite, pen),
                Stamp::Shade(ink, open_sides) => marks::shade(pen, ink, open_sides),
                Stamp::CoveredGoal => marks::covered_goal(pen),
                Stamp::Name(name, ink) => marks::badge(pen, name, ink, (50., 83.), (90., 28.)),
            }
            pixmap
        });
        image.lay(drawing, corner);
    }
}

/// A box takes its goal's colour only when it has come to rest there.
fn sprite(scene: &Scene, square: Square) -> Option<Sprite> {
    let is_on_goal = scene.tiles.is_goal(square) && !scene.is_sliding(square);
    let (figure, pose) = match scene.figure(square)? {
        Figure::BoxHome if !is_on_goal => (Figure::Box, Pose::default()),
        Figure::Player(facing) => (Figure::Player(facing), pose(scene, square)),
        // The route's own line tells of its squares.
        Figure::Arrow(_) | Figure::Dot if scene.marks.is_on_route(square) => (
            scene.marks.ghost.filter(|&end| end == square).map(|_| Figure::Ghost)?,
            Pose::default(),
        ),
        figure => (figure, Pose::default()),
    };
    Some(Sprite { figure, is_on_goal, pose })
}

fn pose(scene: &Scene, player: Square) -> Pose {
    let is_solved = || scene.boxes.iter().all(|&square| scene.tiles.is_goal(square));
    let arms = match scene.slide {
        _ if !scene.boxes.contains(&player.towards(scene.facing)) => Arms::Swinging,
        None if is_solved() => Arms::Cheering,
        _ => Arms::Pushing,
    };
    // The legs are farthest apart halfway, and each square begins with the other foot.
    let swing = scene.slide.map_or(0., |slide| (slide.to_go.abs() * std::f32::consts::PI).sin());
    let foot = if (player.row ^ player.column) & 1 == 0 { 2. } else { -2. };
    Pose { stride: (swing * foot).round() as i8, arms }
}

/// Where a sentence speaks of two boxes, each says which it is.
fn name(scene: &Scene, square: Square) -> Option<Stamp> {
    let marks = &scene.marks;
    if marks.others.contains(&square) {
        Some(Stamp::Name("other", Ink::Other))
    } else {
        let is_this = marks.chosen == Some(square) && !marks.others.is_empty();
        is_this.then_some(Stamp::Name("this", Ink::Mark))
    }
}
