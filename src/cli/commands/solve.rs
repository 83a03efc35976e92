//! `sokoban solve`: the fewest pushes or moves of each level.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::answer::Answer;
use crate::cli::exit::Exit;
use crate::cli::interrupt::Interrupt;
use crate::cli::proofs::{self, ProofFile};
use crate::cli::search::{self, Search, Task};
use crate::cli::selection::{self, Levels};
use crate::cli::solutions::Steps;
use crate::formats::Level;
use crate::rules::{Metric, Position};
use crate::solver::Aim;

/// Prove the fewest pushes or moves of levels, or report the best found within the limits
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban solve first-steps --level 1-5
  sokoban solve porch --level 3 --proof porch-3.proof
  sokoban solve first-steps --metric moves
  sokoban solve levels.sok --any --time-limit 10 --format sok > solved.sok
  sokoban solve first-steps --level 1 --after r --format json
  echo '[[\"S\",\"B\",\".\",\"T\"]]' | sokoban solve - --format pushes")]
pub struct Solve {
    #[command(flatten)]
    levels: Levels,
    /// Play these moves (l, u, r, d) first, and solve from there
    #[arg(long, value_name = "MOVES", value_parser = Steps::parse)]
    after: Option<Steps>,
    /// Stop at the first solution
    #[arg(long)]
    any: bool,
    /// Write a proof of one level's answer, which `verify --proof` checks
    #[arg(long, value_name = "FILE", conflicts_with = "any")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
}

pub fn run(arguments: &Solve, interrupt: Interrupt) -> Result<Exit> {
    let (source, exit) = selection::open(&arguments.levels.source)?;
    let entries = selection::select(&source, arguments.levels.level)?;
    let aim = if arguments.any { Aim::AnySolution } else { Aim::fewest(arguments.search.metric) };
    let task = |_: &Level, start: Position| Task::after(start, arguments.after.as_ref());
    let Some(path) = &arguments.proof else {
        return Ok(exit.max(search::run(
            &entries,
            &arguments.search,
            aim,
            interrupt,
            task,
            |_, _, _| (),
        )?));
    };
    ensure!(
        arguments.search.metric == Metric::Pushes,
        "--proof is about pushes, and does not go with --metric moves"
    );
    proofs::only(&entries)?;
    let file = ProofFile::new(path, &arguments.levels.source)?;
    let prove = |answer: &Answer, limits: &_, cancel: &_| file.prove(answer, limits, cancel);
    let searched = search::run(&entries, &arguments.search, aim, interrupt, task, prove)?;
    Ok(exit.max(searched).max(file.save()?))
}
