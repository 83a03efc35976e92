//! One search for each level, within the limits that the flags set.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::Args;

use super::answer::{Answer, AnswerFormat, Finding, Tally, describe};
use super::batch::Batch;
use super::exit::{Exit, Interrupt};
use super::limits::LimitFlags;
use super::output::{self, Progress};
use super::selection::Name;
use super::solutions::{Steps, play_after};
use super::usage::one_of;
use crate::formats::Level;
use crate::library::Entry;
use crate::rules::{Metric, Move, Position, Solution};
use crate::solver::{Aim, Cancel, Limits, Report, Solver};

/// The flags that `solve` and `optimize` share.
#[derive(Debug, Args)]
pub(super) struct SearchFlags {
    /// What to make fewest
    #[arg(long, default_value = "pushes")]
    #[arg(value_parser = one_of(&[Metric::Pushes, Metric::Moves], Metric::name))]
    pub metric: Metric,
    #[command(flatten)]
    pub limits: LimitFlags,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    pub format: AnswerFormat,
}

/// What to search for in one level.
pub(super) struct Task {
    pub position: Position,
    /// The moves from the start of the level to `position`.
    pub opening: Vec<Move>,
    /// A solution to improve on.
    pub known: Option<Solution>,
}

impl Task {
    /// The position that the moves of `--after` lead to.
    pub fn after(mut position: Position, steps: Option<&Steps>) -> Result<Self, Finding> {
        match play_after(&mut position, steps) {
            Ok(opening) => Ok(Self { position, opening, known: None }),
            Err(error) => Err(Finding::Invalid(format!("{error:#}"))),
        }
    }
}

/// Searches for what `task_of` makes of each level, and prints the answers in order.
pub(super) fn run(
    entries: &[Entry],
    search: &SearchFlags,
    aim: Aim,
    interrupt: Interrupt,
    task_of: impl Fn(&Level, Position) -> Result<Task, Finding> + Sync,
    digest: impl Fn(&Answer, &Limits, &Cancel) + Sync,
) -> Result<Exit> {
    let SearchFlags { metric, format, .. } = *search;
    ensure!(
        metric == Metric::Pushes || format != AnswerFormat::Pushes,
        "--format pushes prints the fewest pushes, which --metric moves does not prove: use --format json"
    );
    let mut out = output::results();
    // The levels of several packs have no header in common.
    if let (AnswerFormat::Sok, [first, .., last] | [first @ last]) = (format, entries)
        && std::ptr::eq(first.pack, last.pack)
    {
        write!(out, "{}", first.pack.header())?;
    }
    let print = |answer: &Answer, ()| answer.print(&mut out, format);
    each(entries, search.limits.limits(aim), metric, interrupt, task_of, digest, print)
}

/// Searches as [`run`] does. `digest` works on each answer on the thread that found it, and within
/// that thread's limits; `print` gets the answers in order.
pub(super) fn each<T: Send>(
    entries: &[Entry],
    limits: Limits,
    metric: Metric,
    interrupt: Interrupt,
    task_of: impl Fn(&Level, Position) -> Result<Task, Finding> + Sync,
    digest: impl Fn(&Answer, &Limits, &Cancel) -> T + Sync,
    mut print: impl FnMut(&Answer, T) -> io::Result<()> + Send,
) -> Result<Exit> {
    let cancel = interrupt.into_cancel();
    let batch = Batch::new(entries.len(), limits, &cancel);
    let progress = Progress::new(entries.len());
    let carry_out = |entry: Entry, Task { position, opening, known }| {
        let report = batch.search(|limits: &Limits, earlier: Option<&Report>| {
            let show = |report: &Report| {
                progress.show(|| format!("{}: {}", Name(entry), describe(report, metric)));
            };
            let mut solver = Solver::new(position.board());
            match earlier.and_then(|report| report.outcome.solution()).or(known.as_ref()) {
                Some(known) => solver.improve(&position, known, limits, &cancel, show),
                None => solver.solve(&position, limits, &cancel, show),
            }
        });
        Finding::Searched { report: Box::new(report), opening, known }
    };
    let answer = |index: usize| {
        let entry = entries[index];
        let start = entry.level.position();
        let warning = start.as_ref().ok().and_then(|start| entry.level.warning_at(start));
        let task = (start.map_err(|error| Finding::Invalid(error.to_string())))
            .and_then(|start| task_of(entry.level, start));
        let finding = task.map_or_else(|finding| finding, |task| carry_out(entry, task));
        let answer = Answer { entry, warning, metric, finding };
        let digested = batch.within_share(|limits| digest(&answer, limits, &cancel));
        (answer, digested)
    };

    let mut tally = Tally::default();
    let printing = batch.run(answer, |(answer, digested)| {
        tally.add(&answer);
        progress.deliver(|| print(&answer, digested))
    });
    if printing.is_err() {
        return Ok(tally.exit().after(printing)?);
    }
    let summary = tally.summary(entries.len(), progress.elapsed());
    drop(progress);
    output::remark(summary);
    Ok(if cancel.is_cancelled() { Exit::Interrupted } else { tally.exit() })
}
