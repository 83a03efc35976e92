//! `sokoban optimize`: a shorter solution of each level.

use anyhow::Result;
use clap::Args;

use crate::cli::answer::Finding;
use crate::cli::exit::Exit;
use crate::cli::interrupt::Interrupt;
use crate::cli::search::{self, Search, Task};
use crate::cli::selection;
use crate::cli::solutions::Solutions;
use crate::formats::Level;
use crate::rules::{Metric, Position, Solution};
use crate::solver::Aim;

/// Shorten your solutions; the result is never worse
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban optimize solved.sok --format sok > shorter.sok
  sokoban optimize solved.sok --metric moves
  echo '6#|#@-$.#|6#' | sokoban optimize - --moves rlrR")]
pub struct Optimize {
    #[command(flatten)]
    solutions: Solutions,
    #[command(flatten)]
    search: Search,
}

pub fn run(arguments: &Optimize, interrupt: Interrupt) -> Result<Exit> {
    let Optimize { solutions, search } = arguments;
    let (source, exit) = selection::open(&solutions.levels.source)?;
    let entries = solutions.select(&source)?;
    let plan = |level: &Level, position: Position| {
        let known = Some(best_solution(solutions, level, &position, search.metric)?);
        Ok(Task { position, opening: Vec::new(), known })
    };
    let aim = match search.metric {
        Metric::Pushes => Aim::FewestPushesThenMoves,
        Metric::Moves => Aim::FewestMoves,
    };
    Ok(exit.max(search::run(&entries, search, aim, interrupt, plan, |_, _, _| ())?))
}

/// The right solution that is best by `metric`.
fn best_solution(
    solutions: &Solutions,
    level: &Level,
    start: &Position,
    metric: Metric,
) -> Result<Solution, Finding> {
    let mut failure = Finding::NothingToImprove;
    let right = solutions.replay(level, start).filter_map(|replayed| {
        replayed.map_err(|error| failure = Finding::WrongSolution(error.to_string())).ok()
    });
    right.min_by_key(|solution| solution.metrics().rank(metric)).ok_or(failure)
}
