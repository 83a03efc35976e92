//! `sokoban solve`: the fewest pushes or moves of each level.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::answer::Answer;
use crate::cli::exit::{Exit, Interrupt};
use crate::cli::proofs::ProofFile;
use crate::cli::search::{self, SearchFlags, Task};
use crate::cli::selection::{self, Levels, SOURCE};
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
  sokoban solve levels.sok --any --format sok > solved.sok
  sokoban solve first-steps --level 1 --after r --format json
  echo '[[\"S\",\"B\",\".\",\"T\"]]' | sokoban solve - --format pushes")]
pub struct Solve {
    #[arg(help = SOURCE)]
    source: PathBuf,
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
    search: SearchFlags,
}

pub fn run(arguments: &Solve, interrupt: Interrupt) -> Result<Exit> {
    let (source, exit) = selection::open(&arguments.source)?;
    let entries = arguments.levels.select(&source)?;
    let aim = if arguments.any { Aim::AnySolution } else { Aim::fewest(arguments.search.metric) };
    let task = |_: &Level, start: Position| Task::after(start, arguments.after.as_ref());
    ensure!(
        arguments.proof.is_none() || arguments.search.metric == Metric::Pushes,
        "--proof is about pushes, and does not go with --metric moves"
    );
    let file = arguments.proof.as_ref().map(|path| ProofFile::new(path, &entries)).transpose()?;
    let prove = |answer: &Answer, limits: &_, cancel: &_| {
        file.iter().for_each(|file| file.prove(answer, limits, cancel));
    };
    let searched = search::run(&entries, &arguments.search, aim, interrupt, task, prove)?;
    Ok(exit.max(searched).max(file.map_or(Ok(Exit::Success), ProofFile::save)?))
}
