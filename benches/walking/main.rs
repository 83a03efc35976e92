//! How much needless walking is left in the solver's solutions.
//!
//! `cargo bench --bench walking -- [FILE...]` compares their moves with the fewest that as many
//! pushes allow, on each level that is small enough for an exhaustive search. With no file it
//! takes the built-in levels. It fails if the mean is over the target.

mod exhaustive;

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use sokoban::{Collection, Limits, Outcome, solve};

/// Levels with more solvable layouts of their boxes are left out.
const MOST_LAYOUTS: usize = 60_000;
const TARGET: f64 = 1.10;

fn main() -> Result<()> {
    let mut ratios = Vec::new();
    for file in files()? {
        let name = file.display().to_string();
        let bytes = fs::read(&file).with_context(|| format!("cannot read {name}"))?;
        for level in Collection::read(&name, &bytes)?.levels {
            let start = level.position()?;
            let Some(fewest @ 1..) = exhaustive::fewest_moves(&start, MOST_LAYOUTS) else {
                continue;
            };
            let Outcome::Optimal(solution) = solve(&start, &Limits::default()).outcome else {
                anyhow::bail!("{}: the solver proved no minimum", level.title);
            };
            let moves = solution.moves().len();
            ensure!(moves >= fewest, "{}: the solver beat the exhaustive search", level.title);
            let ratio = moves as f64 / fewest as f64;
            if ratio > TARGET {
                println!("{}: {moves} moves where {fewest} would do", level.title);
            }
            ratios.push(ratio);
        }
    }
    ensure!(!ratios.is_empty(), "no level is small enough");
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    let within = |most| ratios.iter().filter(|&&ratio| ratio <= most).count();
    println!(
        "{} levels: {mean:.3} times the fewest moves on average; {} have the fewest, {} at most {TARGET:.2} times",
        ratios.len(),
        within(1.0),
        within(TARGET),
    );
    ensure!(mean <= TARGET, "too much walking");
    Ok(())
}

fn files() -> Result<Vec<PathBuf>> {
    // Cargo passes flags of its own.
    let named = env::args().skip(1).filter(|word| !word.starts_with("--"));
    let mut files: Vec<PathBuf> = named.map(PathBuf::from).collect();
    if files.is_empty() {
        for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels"))? {
            files.push(entry?.path());
        }
        files.retain(|file| file.extension().is_some_and(|extension| extension == "sok"));
        files.sort();
    }
    Ok(files)
}
