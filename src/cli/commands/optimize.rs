//! `sokoban optimize`: a shorter solution of each level.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use clap::Args;
use rustc_hash::FxHashMap;

use crate::cli::answer::{Answer, AnswerFormat, Finding, length};
use crate::cli::exit::{Exit, Interrupt};
use crate::cli::saves::{Saves, levels_of, name_of};
use crate::cli::search::{self, SearchFlags, Task};
use crate::cli::selection::{self, Levels, Name, SOURCE};
use crate::cli::solutions::Solutions;
use crate::formats::{Collection, Level};
use crate::game::Manner;
use crate::library::{Entry, Origin, Pack, Source};
use crate::rules::{Metric, Position, Pushes, Solution};
use crate::solver::{Aim, Cancel, Limits, Outcome, Report, StopCause, solve};
use crate::store::{LevelId, SavedSolution, SolutionOrigin, Store};
use crate::words::counted;

/// Shorten your solutions; the result is never worse
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban optimize solved.sok --format sok > shorter.sok
  sokoban optimize solved.sok --metric moves
  sokoban optimize --mine
  echo '6#|#@-$.#|6#' | sokoban optimize - --moves rlrR")]
pub struct Optimize {
    #[arg(help = SOURCE, required_unless_present = "mine")]
    source: Option<PathBuf>,
    #[command(flatten)]
    levels: Levels,
    #[command(flatten)]
    solutions: Solutions,
    #[command(flatten)]
    search: SearchFlags,
    /// Start from the solutions in your progress, and save shorter ones beside them
    #[arg(long, conflicts_with = "moves")]
    mine: bool,
}

pub fn run(arguments: &Optimize, interrupt: Interrupt) -> Result<Exit> {
    let Optimize { source, levels, solutions, search, mine } = arguments;
    let aim = match search.metric {
        Metric::Pushes => Aim::FewestPushesThenMoves,
        Metric::Moves => Aim::FewestMoves,
    };
    let Some(path) = source else {
        let saves = Saves::open()?;
        let source = all_solved(&saves.store);
        return run_on_mine(saves, source.levels().collect(), search, aim, interrupt);
    };
    let (source, exit) = selection::open(path)?;
    let entries = levels.select(&source)?;
    if *mine {
        return Ok(exit.max(run_on_mine(Saves::open()?, entries, search, aim, interrupt)?));
    }
    solutions.check(&entries)?;
    let task = |level: &Level, position: Position| {
        let known = best_solution(solutions, level, &position, search.metric)?;
        task_from(position, known)
    };
    Ok(exit.max(search::run(&entries, search, aim, interrupt, task, |_, _, _| ())?))
}

/// To the solver a level that starts solved needs no move, but the game wants a push. The `known`
/// solution of such a level is therefore the answer.
fn task_from(position: Position, known: Solution) -> Result<Task, Finding> {
    if !position.is_solved() {
        return Ok(Task { position, opening: Vec::new(), known: Some(known) });
    }
    let empty = solve(&position, &Limits::default());
    let outcome = Outcome::Solved { solution: known.clone(), lower_bound: Pushes(0) };
    let report = Report { outcome, ..empty };
    Err(Finding::Searched { report: Box::new(report), opening: Vec::new(), known: Some(known) })
}

fn all_solved(store: &Store) -> Source {
    let levels = levels_of(store, |record| !record.solutions.is_empty());
    Pack::new("mine", Origin::Text, Collection { levels, ..Collection::default() }).into()
}

/// Shortens the player's best solution of each level that has one.
fn run_on_mine(
    saves: Saves,
    mut entries: Vec<Entry>,
    search: &SearchFlags,
    aim: Aim,
    interrupt: Interrupt,
) -> Result<Exit> {
    let mut bests = FxHashMap::default();
    let mut last_searched = FxHashMap::default();
    entries.retain(|entry| {
        let Ok(id) = entry.level.position().map(|start| LevelId::of(&start)) else { return false };
        let Some(record) = saves.store.record(id) else { return false };
        last_searched.insert(entry.number, record.optimized);
        record.best(search.metric).map(|best| bests.insert(id, best.solution.clone())).is_some()
    });
    if entries.is_empty() {
        saves.close("reading of your progress");
        bail!("there is nothing to shorten: no level here has a solution of yours");
    }

    let task = |_: &Level, position: Position| {
        let known = Solution::clone(&bests[&LevelId::of(&position)]);
        task_from(position, known)
    };
    let saves = Mutex::new(saves);
    let keep = |answer: &Answer, _: &Limits, _: &Cancel| {
        keep_gains(answer, &mut saves.lock().unwrap_or_else(PoisonError::into_inner).store);
    };
    let exit = if search.format == AnswerFormat::Text {
        // A run that was stopped goes on with the levels that it did not reach.
        entries.sort_by_key(|entry| last_searched[&entry.number]);
        let mut gains = Gains::default();
        let print = |answer: &Answer, ()| gains.add(answer, &mut io::stdout());
        let limits = search.limits.limits(aim);
        let exit = search::each(&entries, limits, search.metric, interrupt, task, keep, print);
        exit.and_then(|exit| Ok(exit.after(writeln!(io::stdout(), "{}", gains.total()))?))
    } else {
        search::run(&entries, search, aim, interrupt, task, keep)
    };
    let saved = saves.into_inner().unwrap_or_else(PoisonError::into_inner).close("saving");
    Ok(exit?.max(saved))
}

/// The solution that the search set out from and the one that it found, if that is better.
fn gain_of<'a>(answer: &'a Answer) -> Option<(&'a Solution, &'a Solution)> {
    let Finding::Searched { report, known: Some(known), .. } = &answer.finding else { return None };
    let rank = |solution: &Solution| solution.metrics().rank(answer.metric);
    Some((known, report.outcome.solution().filter(|found| rank(found) < rank(known))?))
}

/// A shorter solution is the solver's work, so it is saved as one with help.
fn keep_gains(answer: &Answer, store: &mut Store) {
    let Some((start, report)) = answer.searched() else { return };
    if let Some((_, shorter)) = gain_of(answer) {
        let saved = SavedSolution::new(shorter.clone(), Manner::Helped, SolutionOrigin::Shortened);
        store.save_solutions(&start, &name_of(answer.entry), vec![saved]);
    }
    if let Some(solution) = report.outcome.solution().filter(|_| !start.is_solved())
        && report.lower_bound(Metric::Pushes) == Some(solution.pushes().0)
    {
        store.save_par(&start, solution.pushes());
    }
    if report.stopped_by != Some(StopCause::Cancel) {
        store.mark_optimized(&start);
    }
}

/// What a run has saved so far. A gain in one count may cost some of the other.
#[derive(Default)]
struct Gains {
    levels: usize,
    shortened: usize,
    pushes: i64,
    moves: i64,
}

impl Gains {
    fn add(&mut self, answer: &Answer, out: &mut impl Write) -> io::Result<()> {
        self.levels += 1;
        let gain = gain_of(answer).filter(|(old, new)| old.length() != new.length());
        let Some((old, new)) = gain else { return Ok(()) };
        self.shortened += 1;
        self.pushes += i64::from(old.pushes().0) - i64::from(new.pushes().0);
        self.moves += old.moves().len() as i64 - new.moves().len() as i64;
        let level = answer.entry.level;
        let name = match level.field("Pack") {
            Some(pack) => format!("{pack}, {}", level.title),
            None => Name(answer.entry).to_string(),
        };
        writeln!(out, "{name}: {} (was {})", length(new), length(old))
    }

    fn total(&self) -> String {
        let change = |saved: i64, noun| {
            let way = if saved < 0 { "more" } else { "fewer" };
            format!("{} {way}", counted(saved.unsigned_abs() as usize, noun))
        };
        let levels = format!("Shortened {} of {}", self.shortened, counted(self.levels, "level"));
        match self.shortened {
            0 => levels,
            _ => {
                format!("{levels}: {}, {}", change(self.pushes, "push"), change(self.moves, "move"))
            }
        }
    }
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
