//! `sokoban optimize`: a shorter solution of each level.

use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use clap::Args;
use rustc_hash::FxHashMap;

use crate::cli::answer::{Answer, Finding};
use crate::cli::exit::Exit;
use crate::cli::interrupt::Interrupt;
use crate::cli::mine::{Mine, name_of};
use crate::cli::search::{self, Search, Task};
use crate::cli::selection;
use crate::cli::solutions::Solutions;
use crate::formats::Level;
use crate::library::Entry;
use crate::rules::{Metric, Position, Solution};
use crate::solver::{Aim, Cancel, Limits};
use crate::store::{LevelId, Reached};

/// Shorten your solutions; the result is never worse
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban optimize solved.sok --format sok > shorter.sok
  sokoban optimize solved.sok --metric moves
  sokoban optimize first-steps --mine
  echo '6#|#@-$.#|6#' | sokoban optimize - --moves rlrR")]
pub struct Optimize {
    #[command(flatten)]
    solutions: Solutions,
    #[command(flatten)]
    search: Search,
    /// Start from the solutions in your progress, and save shorter ones beside them
    #[arg(long, conflicts_with = "moves")]
    mine: bool,
}

pub fn run(arguments: &Optimize, interrupt: Interrupt) -> Result<Exit> {
    let Optimize { solutions, search, mine } = arguments;
    let (source, exit) = selection::open(&solutions.levels.source)?;
    let aim = match search.metric {
        Metric::Pushes => Aim::FewestPushesThenMoves,
        Metric::Moves => Aim::FewestMoves,
    };
    if *mine {
        let entries = selection::select(&source, solutions.levels.level)?;
        return Ok(exit.max(run_on_mine(entries, search, aim, interrupt)?));
    }
    let entries = solutions.select(&source)?;
    let task = |level: &Level, position: Position| {
        let known = Some(best_solution(solutions, level, &position, search.metric)?);
        Ok(Task { position, opening: Vec::new(), known })
    };
    Ok(exit.max(search::run(&entries, search, aim, interrupt, task, |_, _, _| ())?))
}

/// Shortens the player's best solution of each level that has one. A shorter one is the solver's
/// work, so it is saved as one with help.
fn run_on_mine(
    mut entries: Vec<Entry>,
    search: &Search,
    aim: Aim,
    interrupt: Interrupt,
) -> Result<Exit> {
    let (mine, mut bests) = (Mine::open()?, FxHashMap::default());
    let rank = |solution: &Solution| solution.metrics().rank(search.metric);
    entries.retain(|entry| {
        let id = entry.level.position().map(|start| LevelId::of(&start));
        let Some(id) = id.ok().filter(|&id| mine.store.is_solved(id)) else { return false };
        let solutions = mine.store.solutions(id).into_iter().map(|reached| reached.solution);
        solutions.min_by_key(rank).map(|best| bests.insert(id, best)).is_some()
    });
    if entries.is_empty() {
        mine.close("reading of your progress");
        bail!("you have solved none of these levels");
    }

    let task = |_: &Level, position: Position| {
        let known = bests.get(&LevelId::of(&position)).cloned();
        Ok(Task { position, opening: Vec::new(), known })
    };
    let mine = Mutex::new(mine);
    let keep = |answer: &Answer, _: &Limits, _: &Cancel| {
        if let Finding::Searched { report, known: Some(known), .. } = &answer.finding
            && let Some(shorter) = report.outcome.solution().filter(|it| rank(it) < rank(known))
            && let Ok(start) = answer.entry.level.position()
        {
            let reached = Reached { solution: shorter.clone(), helped: true };
            let store = &mut mine.lock().unwrap_or_else(PoisonError::into_inner).store;
            store.save_solution(&start, &name_of(answer.entry), reached);
        }
    };
    let exit = search::run(&entries, search, aim, interrupt, task, keep);
    let saved = mine.into_inner().unwrap_or_else(PoisonError::into_inner).close("saving");
    Ok(exit?.max(saved))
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
