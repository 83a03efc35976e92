//! How many levels have an idea, and how soon after the table the first is ready.
//!
//! `cargo bench --bench ideas -- [FILE] [--levels N] [--seconds S]` takes the first N levels of FILE,
//! or else of a built-in pack, on one core. Solving and the table get S seconds each.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use sokoban::internals::{FirstIdea, first_idea};
use sokoban::{Collection, Holds, Limits};

const SOON: Duration = Duration::from_millis(100);

#[derive(Parser)]
struct Arguments {
    #[arg(default_value = "levels/porch.sok")]
    file: PathBuf,
    #[arg(long, value_name = "N", default_value_t = usize::MAX)]
    levels: usize,
    #[arg(long, value_name = "S", default_value_t = 10.0)]
    seconds: f64,
    /// Cargo passes this to every benchmark.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn main() -> Result<()> {
    let Arguments { file, levels, seconds, .. } = Arguments::parse();
    let mut limits = Limits::default();
    limits.time = Some(Duration::from_secs_f64(seconds));
    // The game gives its solver this much.
    limits.memory = 512 << 20;
    let collection = Collection::read(&file.to_string_lossy(), &fs::read(&file)?)?;
    let mut results = Vec::new();
    for level in collection.levels.iter().take(levels) {
        results.push(first_idea(&level.position()?, &limits));
    }
    report("all levels", results.iter().collect());
    report("levels that fit the table", results.iter().filter(|it| it.has_table).collect());
    Ok(())
}

fn report(name: &str, mut results: Vec<&FirstIdea>) {
    let count = |test: fn(&FirstIdea) -> bool| results.iter().filter(|it| test(it)).count();
    println!("{name}: {}", results.len());
    println!("  with an idea: {}", count(|it| it.holds.is_some()));
    println!("  the first surprises: {}", count(|it| it.surprises));
    println!("  the first holds always: {}", count(|it| it.holds == Some(Holds::Always)));
    println!("  the first is an order: {}", count(|it| it.is_order));
    println!("  answered within {SOON:?}: {}", count(|it| it.time <= SOON));
    results.sort_by_key(|it| it.time);
    if let Some(slowest) = results.last() {
        println!("  median {:.1?}, slowest {:.1?}", results[results.len() / 2].time, slowest.time);
    }
}
