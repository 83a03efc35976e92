//! `sokoban solve` and `sokoban optimize`: one search for each level.

use std::io::Write;

use anyhow::Result;

use super::answer::{Answer, Finding, Tally, describe};
use super::args::{AnswerFormat, Optimize, Search, Solutions, Solve, Steps};
use super::batch::Batch;
use super::progress::Progress;
use super::selection::{self, Name};
use super::{Exit, Interrupt, output};
use crate::formats::Level;
use crate::library::Entry;
use crate::rules::{Move, Position, Solution};
use crate::solver::{Aim, Limits, Report, Solver};

/// What to search for in one level.
struct Task {
    position: Position,
    /// The moves from the start of the level to `position`.
    opening: Vec<Move>,
    /// A solution to improve on.
    known: Option<Solution>,
}

pub(super) fn solve(arguments: &Solve, interrupt: Interrupt) -> Result<Exit> {
    let (source, exit) = selection::open(&arguments.levels.source)?;
    let entries = selection::select(&source, arguments.levels.level)?;
    let aim = if arguments.any { Aim::AnySolution } else { Aim::FewestPushes };
    let steps = arguments.after.as_ref().map_or(&[][..], |Steps(steps)| steps);
    let plan = |_: &Level, mut position: Position| match position.play(steps.iter().copied()) {
        Ok(opening) => Ok(Task { position, opening, known: None }),
        Err(error) => Err(Finding::Invalid(format!("--after: {error}"))),
    };
    Ok(exit.max(run(&entries, &arguments.search, aim, interrupt, plan)?))
}

pub(super) fn optimize(arguments: &Optimize, interrupt: Interrupt) -> Result<Exit> {
    let Optimize { solutions, search } = arguments;
    let (source, exit) = selection::open(&solutions.levels.source)?;
    let entries = solutions.select(&source)?;
    let plan = |level: &Level, position: Position| {
        let known = Some(best_solution(solutions, level, &position)?);
        Ok(Task { position, opening: Vec::new(), known })
    };
    Ok(exit.max(run(&entries, search, Aim::FewestPushes, interrupt, plan)?))
}

/// The right solution with the fewest pushes, and then the fewest moves.
fn best_solution(
    solutions: &Solutions,
    level: &Level,
    start: &Position,
) -> Result<Solution, Finding> {
    let mut failure = Finding::NothingToImprove;
    let right = solutions.replay(level, start).filter_map(|replayed| {
        replayed.map_err(|error| failure = Finding::WrongSolution(error.to_string())).ok()
    });
    right.min_by_key(Solution::length).ok_or(failure)
}

fn run(
    entries: &[Entry],
    search: &Search,
    aim: Aim,
    interrupt: Interrupt,
    plan: impl Fn(&Level, Position) -> Result<Task, Finding> + Sync,
) -> Result<Exit> {
    let cancel = interrupt.into_cancel();
    let batch = Batch::new(entries.len(), search.limits(aim), &cancel);
    let progress = Progress::new(entries.len());
    let carry_out = |entry: Entry, Task { position, opening, known }| {
        let report = batch.search(|limits: &Limits, earlier: Option<&Report>| {
            let show = |report: &Report| {
                progress.show(|| format!("{}: {}", Name(entry), describe(&report.outcome)));
            };
            let mut solver = Solver::new(position.board());
            match earlier.and_then(|report| report.outcome.solution()).or(known.as_ref()) {
                Some(known) => solver.improve(&position, known, limits, &cancel, show),
                None => solver.solve(&position, limits, &cancel, show),
            }
        });
        Finding::Searched { report, opening, known }
    };
    let answer = |index: usize| {
        let entry = entries[index];
        let start = entry.level.position();
        let warning = start.as_ref().ok().and_then(|start| entry.level.warning_at(start));
        let task = (start.map_err(|error| Finding::Invalid(error.to_string())))
            .and_then(|start| plan(entry.level, start));
        let finding = task.map_or_else(|finding| finding, |task| carry_out(entry, task));
        Answer { entry, warning, finding }
    };

    let (mut out, mut tally) = (output::results(), Tally::default());
    // The levels of several packs have no header in common.
    if let (AnswerFormat::Sok, [first, .., last] | [first @ last]) = (search.format, entries)
        && std::ptr::eq(first.pack, last.pack)
    {
        write!(out, "{}", first.pack.header())?;
    }
    batch.run(answer, |answer| {
        tally.add(&answer.finding);
        progress.deliver(|| answer.print(&mut out, search.format))
    })?;
    let summary = tally.summary(entries.len(), progress.elapsed());
    drop(progress);
    output::remark(summary);
    Ok(if cancel.is_cancelled() { Exit::Interrupted } else { tally.exit() })
}
