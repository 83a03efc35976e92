//! How a search speeds up with more cores than the machine has. The figures are simulated: each
//! is the effort of the busiest core.
//!
//! `cargo bench --bench workers -- FILE [--any]` measures each level of a file. Those that some
//! number of cores does not finish within the time limit are left out of the sums.

use std::{env, fs};

use anyhow::{Context, Result};
use sokoban::internals::effort_on_cores;
use sokoban::{Aim, Collection, Limits};

const CORES: [usize; 4] = [1, 2, 8, 32];

fn main() -> Result<()> {
    // Cargo passes flags of its own.
    let file = env::args().skip(1).find(|word| !word.starts_with("--"));
    let bytes = file.map_or(Ok(include_bytes!("../levels/harbour.sok").into()), fs::read)?;
    let mut limits = Limits::default();
    if env::args().any(|word| word == "--any") {
        limits.aim = Aim::AnySolution;
    }
    let mut sums = [0; CORES.len()];
    for (number, level) in (1..).zip(Collection::read("levels", &bytes)?.levels) {
        let (position, mut efforts) = (level.position()?, Vec::new());
        for cores in CORES {
            limits.threads = cores.try_into().context("no cores")?;
            efforts.extend(effort_on_cores(&position, &limits));
        }
        if efforts.len() == CORES.len() {
            println!("level {number}: {efforts:?}");
            sums.iter_mut().zip(efforts).for_each(|(sum, effort)| *sum += effort);
        } else {
            println!("level {number}: left out");
        }
    }
    for (cores, sum) in CORES.into_iter().zip(sums) {
        println!("{cores} cores: {:.2} of one core's time", sum as f64 / sums[0] as f64);
    }
    Ok(())
}
