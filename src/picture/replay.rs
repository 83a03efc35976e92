//! Moves as an animated picture.

use std::io::{self, Write};

use super::file::{Film, Print};
use super::scene::Scene;
use crate::rules::{Frame, Move};

/// How long the start, each move and the end are shown, in hundredths of a second.
const START: u16 = 80;
const MOVE: u16 = 12;
const END: u16 = 250;

/// Writes a GIF of `scene`, and of each of `moves`, which must be legal there.
pub fn write_gif(
    print: Print,
    mut scene: Scene,
    moves: &[Move],
    out: impl Write,
) -> io::Result<()> {
    let mut film = Film::new(print, out)?;
    film.show(&scene, None, if moves.is_empty() { END } else { START })?;
    for (number, step) in (1..).zip(moves) {
        let Some(from) = scene.player else { break };
        scene.facing = step.direction();
        let mut front = from.towards(scene.facing);
        scene.player = Some(front);
        if scene.boxes.remove(&front) {
            front = front.towards(scene.facing);
            scene.boxes.insert(front);
        }
        let changed = Frame::round([from, front]);
        film.show(&scene, Some(changed), if number == moves.len() { END } else { MOVE })?;
    }
    film.finish()
}
