//! `sokoban solve`: the fewest pushes or moves of each level.

use anyhow::Result;
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::interrupt::Interrupt;
use crate::cli::search::{self, Search, Task};
use crate::cli::selection::{self, Levels};
use crate::cli::solutions::Steps;
use crate::formats::Level;
use crate::rules::Position;
use crate::solver::Aim;

/// Prove the fewest pushes or moves of levels, or report the best found within the limits
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban solve first-steps --level 1-5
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
    #[command(flatten)]
    search: Search,
}

pub fn run(arguments: &Solve, interrupt: Interrupt) -> Result<Exit> {
    let (source, exit) = selection::open(&arguments.levels.source)?;
    let entries = selection::select(&source, arguments.levels.level)?;
    let aim = if arguments.any { Aim::AnySolution } else { Aim::fewest(arguments.search.metric) };
    let plan = |_: &Level, start: Position| Task::after(start, arguments.after.as_ref());
    Ok(exit.max(search::run(&entries, &arguments.search, aim, interrupt, plan)?))
}
