//! No size of window and no order of events brings the game down.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::tui::simulation::play_events;

#[test]
fn every_screen_is_safe_at_every_small_size() {
    let widths = || (0..=12).chain([17, 23, 30, 43, 46, 56, 74]);
    for keys in [
        "l e",
        "space i",
        BEND,
        "l l l v",
        "tab",
        "tab h",
        "/ o",
        "?",
        ": o",
        "tab f o o",
        "T B enter",
    ] {
        let mut game = Simulation::new(LEVELS, 80, 24);
        game.play(keys);
        for (width, height) in widths().flat_map(|width| (0..=13).map(move |it| (width, it))) {
            game.resize(width, height);
            assert_eq!(game.frame().content.len(), usize::from(width * height));
        }
    }
}

#[test]
fn random_events_break_nothing() {
    for seed in 0..24 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        play_events(&Vec::from_iter((0..450).map(|_| random.random::<u8>())));
    }
}
