//! The figures of docs/levels.md.
//!
//! `cargo bench --bench generator` makes levels of each difficulty on one core, and has the solver
//! confirm each par. `cargo bench --bench generator -- FILE...` measures the interest of level
//! files instead; `FILE:N` takes only the first N levels.

use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use sokoban::internals::{Interest, measure_interest};
use sokoban::{Cancel, Collection, Difficulty, Generator, Limits, solve};

const SEED: u64 = 2;
const LEVELS: u64 = 31;

/// Levels with more solvable positions are not measured.
const TABLE_SIZE: usize = 300_000;

fn main() -> Result<()> {
    // Cargo passes flags of its own.
    let files: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if files.is_empty() {
        Difficulty::ALL.iter().copied().try_for_each(generate)
    } else {
        files.iter().try_for_each(|file| calibrate(file))
    }
}

fn generate(difficulty: Difficulty) -> Result<()> {
    let generator = Generator::new(difficulty, SEED);
    let (mut measured, mut times) = (Vec::new(), Vec::new());
    for index in 0..LEVELS {
        let started = Instant::now();
        let level = generator.level(index, &Cancel::new()).context("nothing cancels it")?;
        times.push(started.elapsed());
        let outcome = solve(&level.position, &Limits::default()).outcome;
        ensure!(
            outcome.is_proven() && outcome.lower_bound() == Some(level.par),
            "the solver disputes the par of {level:?}"
        );
        measured.extend(measure_interest(&level.position, TABLE_SIZE));
    }
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let slowest = times.into_iter().max().unwrap_or_default();
    println!("{difficulty}: {}; {mean:.2?} a level, at most {slowest:.2?}", summary(&measured));
    Ok(())
}

fn calibrate(argument: &str) -> Result<()> {
    let counted = argument.rsplit_once(':').and_then(|(file, n)| Some((file, n.parse().ok()?)));
    let (file, count) = counted.unwrap_or((argument, usize::MAX));
    let bytes = fs::read(file).with_context(|| format!("cannot read {file}"))?;
    let mut levels = Collection::read(file, &bytes)?.levels;
    levels.truncate(count);
    let positions = levels.iter().filter_map(|level| level.position().ok());
    let measured: Vec<_> = positions.filter_map(|at| measure_interest(&at, TABLE_SIZE)).collect();
    println!("{argument}: of {} levels, {}", levels.len(), summary(&measured));
    Ok(())
}

fn summary(measured: &[Interest]) -> String {
    let pars = quartiles(measured.iter().map(|interest| interest.par.0.cast_signed()));
    let scores = quartiles(measured.iter().map(Interest::score));
    format!("{} measured; par {pars}; interest {scores}", measured.len())
}

/// The median, and in brackets the lower and upper quartile.
fn quartiles(figures: impl Iterator<Item = i32>) -> String {
    let mut figures: Vec<i32> = figures.collect();
    figures.sort_unstable();
    match [1, 2, 3].map(|quarter| figures.get(figures.len() * quarter / 4)) {
        [Some(low), Some(median), Some(high)] => format!("{median} ({low} to {high})"),
        _ => "unknown".to_owned(),
    }
}
