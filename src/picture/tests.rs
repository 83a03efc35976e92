//! Scenes that are no level, painted with no terminal.

use super::*;
use crate::rules::{Square, Tile};

const EXTENT: Extent = Extent { width: 3, height: 1, rim: 0 };
const WHOLE: Window = Window { extent: EXTENT, side: 8, left: 0, top: 0, width: 24, height: 8 };

/// A wall, a box and bare floor, with no goal and no player.
fn half_built() -> Scene {
    let ground = |square: Square| (if square.column == 0 { Tile::Wall } else { Tile::Floor }, true);
    Scene::still(Tiles::new(EXTENT, ground), &[Square::new(0, 1)], None)
}

/// Which of the three squares hold `ink`.
fn squares_with(ink: Ink, scene: &Scene) -> [bool; 3] {
    let canvas = Canvas::of(scene, WHOLE);
    [0, 8, 16].map(|left| (0..64).any(|at| canvas.pixel(left + at % 8, at / 8) == ink))
}

#[test]
fn a_half_built_level_is_painted() {
    assert_eq!(squares_with(Ink::Wall, &half_built()), [true, false, false]);
    assert_eq!(squares_with(Ink::Wood, &half_built()), [false, true, false]);
}

#[test]
fn a_shade_and_the_cursor_keep_to_their_squares() {
    let mut scene = half_built();
    scene.marks.shaded.insert(Square::new(0, 2), Ink::Danger);
    scene.marks.cursor = Some(Square::new(0, 1));
    assert_eq!(squares_with(Ink::Danger, &scene), [false, false, true]);
    assert_eq!(squares_with(Ink::Text, &scene), [false, true, false]);
    assert_eq!(squares_with(Ink::Wood, &scene), [false, true, false]);
}

#[test]
fn a_window_shows_the_same_pixels_as_the_whole() {
    let whole = Canvas::of(&half_built(), WHOLE);
    let part = Canvas::of(&half_built(), Window { left: 5, top: 2, width: 9, height: 4, ..WHOLE });
    for (x, y) in (0..9).flat_map(|x| (0..4).map(move |y| (x, y))) {
        assert_eq!(part.pixel(x, y), whole.pixel(x + 5, y + 2));
    }
}
