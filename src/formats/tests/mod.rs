//! Whole files, read and written.

mod boards;
#[cfg(feature = "app")]
mod round_trip;
mod text;

use proptest::test_runner::{Config, RngSeed};

use super::{Collection, Level};

const BOARD: &str = "#####\n#@$.#\n#####";

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(std::env::var("SEED").map_or(1, |it| it.parse().unwrap())),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Reads `text`, in which `BOARD` stands for a valid board.
#[track_caller]
fn read(text: &str) -> Collection {
    Collection::read("f", text.replace("BOARD", BOARD).as_bytes()).unwrap()
}

/// The rows of a level joined by `|`, or its error.
fn outline(level: &Level) -> String {
    match level.position() {
        Ok(position) => position.to_string().replace('\n', "|"),
        Err(error) => error.to_string(),
    }
}
