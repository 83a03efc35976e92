//! The figures of docs/levels.md.
//!
//! `cargo bench --bench generator` makes levels of each style and difficulty on one core, and has
//! the solver prove each par again within 10 s. Names of styles after `--` choose among them. Any
//! other word there is a level file, whose interest is measured instead; `FILE:N` takes only the
//! first N levels.

use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use sokoban::internals::{Interest, measure_interest};
use sokoban::{Cancel, Collection, Difficulty, Generator, Limits, Outcome, Style, solve};

const SEED: u64 = 2;
const LEVELS: u64 = 31;
const TIME_TO_PROVE: Duration = Duration::from_secs(10);

/// Levels with more solvable positions are not measured.
const TABLE_SIZE: usize = 300_000;

fn main() -> Result<()> {
    // Cargo passes flags of its own.
    let words: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if words.is_empty() {
        return Style::ALL.iter().copied().try_for_each(generate_each);
    }
    words.iter().try_for_each(|word| word.parse().map_or_else(|_| calibrate(word), generate_each))
}

fn generate_each(style: Style) -> Result<()> {
    Difficulty::ALL.iter().try_for_each(|&difficulty| generate(style, difficulty))
}

fn generate(style: Style, difficulty: Difficulty) -> Result<()> {
    let generator = Generator::new(difficulty, SEED).with_style(style);
    let mut limits = Limits::default();
    limits.time = Some(TIME_TO_PROVE);
    let (mut levels, mut times, mut slowest_proof) = (Vec::new(), Vec::new(), Duration::ZERO);
    for index in 0..LEVELS {
        let started = Instant::now();
        let level = generator.level(index, &Cancel::new()).context("nothing cancels it")?;
        times.push(started.elapsed());
        let report = solve(&level.position, &limits);
        ensure!(
            matches!(report.outcome, Outcome::Optimal(best) if best.pushes() == level.par),
            "the solver does not confirm the par of {level:?}"
        );
        slowest_proof = slowest_proof.max(report.elapsed);
        levels.push(level);
    }
    let pars = quartiles(levels.iter().map(|level| level.par.0.cast_signed()));
    let boxes = levels.iter().map(|level| level.position.boxes().len());
    let (fewest, most) = (boxes.clone().min().unwrap_or(0), boxes.max().unwrap_or(0));
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let slowest = times.into_iter().max().unwrap_or_default();
    println!(
        "{style} {difficulty}: par {pars}; {fewest} to {most} boxes; {mean:.2?} a level, at most \
         {slowest:.2?}; proven again in at most {slowest_proof:.2?}"
    );
    if style == Style::Rooms {
        let measured = levels.iter().filter_map(|it| measure_interest(&it.position, TABLE_SIZE));
        println!("  {}", summary(&Vec::from_iter(measured)));
    }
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
