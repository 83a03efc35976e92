//! What `solve` and `optimize` found for a level, in each output format.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use clap::ValueEnum;
use serde::Serialize;

use super::exit::Exit;
use super::output;
use super::selection::Name;
use crate::formats::{Diagnostic, StoredGame};
use crate::library::Entry;
use crate::rules::{Metric, Metrics, Move, Position, Pushes, Solution};
use crate::solver::{Outcome, Report, StopCause};
use crate::words::{counted, in_metric, pushes};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum AnswerFormat {
    /// For people to read
    #[default]
    Text,
    /// One object a line
    Json,
    /// One line a level: the proven minimum, -1 if there is no solution, or ?
    Pushes,
    /// The levels with their solutions, as a level file
    Sok,
}

pub(super) struct Answer<'a> {
    pub entry: Entry<'a>,
    pub warning: Option<Diagnostic>,
    /// What "optimal" and the lower bound speak of.
    pub metric: Metric,
    pub finding: Finding,
}

pub(super) enum Finding {
    Searched {
        report: Box<Report>,
        /// The moves that were played before the search.
        opening: Vec<Move>,
        /// The solution that the search set out from.
        known: Option<Solution>,
    },
    /// The level, or the moves to play first.
    Invalid(String),
    /// The solution to improve is none.
    WrongSolution(String),
    NothingToImprove,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Optimal,
    Solved,
    Unsolvable,
    Unknown,
    Invalid,
}

impl Status {
    const fn name(self) -> &'static str {
        ["optimal", "solved", "unsolvable", "unknown", "invalid"][self as usize]
    }
}

impl Finding {
    pub(super) fn report(&self) -> Option<&Report> {
        if let Self::Searched { report, .. } = self { Some(report) } else { None }
    }

    fn outcome(&self) -> Option<&Outcome> {
        self.report().map(|report| &report.outcome)
    }

    pub(super) fn error(&self) -> Option<&str> {
        match self {
            Self::Searched { .. } => None,
            Self::Invalid(error) | Self::WrongSolution(error) => Some(error),
            Self::NothingToImprove => Some("there is no stored solution to improve"),
        }
    }

    fn status(&self, metric: Metric) -> Status {
        let Some(report) = self.report() else {
            let is_valid = matches!(self, Self::NothingToImprove);
            return if is_valid { Status::Unknown } else { Status::Invalid };
        };
        match (report.outcome.solution(), report.is_proven(metric)) {
            (Some(_), true) => Status::Optimal,
            (Some(_), false) => Status::Solved,
            (None, true) => Status::Unsolvable,
            (None, false) => Status::Unknown,
        }
    }

    /// `later_stop` is what cut short the work that followed the search, if anything did.
    pub(super) fn fields(&self, metric: Metric, later_stop: Option<StopCause>) -> AnswerFields<'_> {
        let report = self.report();
        let solution = self.outcome().and_then(Outcome::solution);
        let stopped_by = report.and_then(|report| report.stopped_by).or(later_stop);
        AnswerFields {
            status: self.status(metric),
            metric: metric.name(),
            counts: Counts::of(solution),
            lower_bound: report.and_then(|report| report.lower_bound(metric)),
            solution: solution.map(Solution::to_string),
            seconds: report.map(|report| report.elapsed.as_micros() as f64 / 1e6),
            nodes: report.map(|report| report.nodes),
            stopped_by: stopped_by.map(|cause| limit_words(cause).0),
            error: self.error(),
        }
    }
}

/// The fields of a record of `solve`, but for those that name the level.
#[derive(Serialize)]
pub(super) struct AnswerFields<'a> {
    status: Status,
    metric: &'static str,
    #[serde(flatten)]
    counts: Counts,
    lower_bound: Option<u32>,
    solution: Option<String>,
    seconds: Option<f64>,
    nodes: Option<u64>,
    stopped_by: Option<&'static str>,
    error: Option<&'a str>,
}

/// "12 pushes, 40 moves".
pub(super) fn length(solution: &Solution) -> String {
    format!("{}, {}", pushes(solution.pushes()), counted(solution.moves().len(), "move"))
}

pub(super) fn describe(report: &Report, metric: Metric) -> String {
    let Some(bound) = report.lower_bound(metric) else { return "unsolvable".into() };
    let found = report.outcome.solution().map_or_else(|| "no solution found".into(), length);
    let known = if report.is_proven(metric) {
        format!("{found}; no fewer {} will do", metric.name())
    } else {
        format!("{found}; it needs at least {}", in_metric(bound, metric))
    };
    match report.stopped_by {
        Some(cause) => format!("{known}; {}", limit_words(cause).1),
        None => known,
    }
}

/// What a record calls `limit`, and what the text says of it.
const fn limit_words(limit: StopCause) -> (&'static str, &'static str) {
    match limit {
        StopCause::Time => ("time", "stopped by the time limit"),
        StopCause::Nodes => ("nodes", "stopped by the node limit"),
        StopCause::Memory => ("memory", "stopped by the memory limit"),
        StopCause::Threads => ("threads", "the system refused a thread"),
        StopCause::Cancel => ("interrupt", "interrupted"),
    }
}

/// The fields of a record for the six counts of a solution; null where there is no solution.
#[derive(Serialize)]
pub(super) struct Counts {
    pushes: Option<u32>,
    moves: Option<u32>,
    box_lines: Option<u32>,
    box_changes: Option<u32>,
    pushing_sessions: Option<u32>,
    player_lines: Option<u32>,
}

impl Counts {
    pub(super) fn of(solution: Option<&Solution>) -> Self {
        let metrics: Option<Metrics> = solution.map(Solution::metrics);
        Self {
            pushes: metrics.map(|it| it.pushes),
            moves: metrics.map(|it| it.moves),
            box_lines: metrics.map(|it| it.box_lines),
            box_changes: metrics.map(|it| it.box_changes),
            pushing_sessions: metrics.map(|it| it.pushing_sessions),
            player_lines: metrics.map(|it| it.player_lines),
        }
    }
}

impl Answer<'_> {
    /// The position that was searched, and what came of that.
    pub(super) fn searched(&self) -> Option<(Position, &Report)> {
        let Finding::Searched { report, opening, .. } = &self.finding else { return None };
        let mut position = self.entry.level.position().ok()?;
        position.play(opening.iter().map(|step| step.direction())).ok()?;
        Some((position, report))
    }

    pub(super) fn status(&self) -> Status {
        self.finding.status(self.metric)
    }

    pub(super) fn stopped_by(&self) -> Option<&'static str> {
        Some(limit_words(self.finding.report()?.stopped_by?).0)
    }

    fn exit(&self) -> Exit {
        match (&self.finding, self.status()) {
            (Finding::NothingToImprove, _) | (_, Status::Optimal | Status::Solved) => Exit::Success,
            (Finding::WrongSolution(_), _) | (_, Status::Unsolvable) => Exit::Negative,
            (_, Status::Unknown) => Exit::NoAnswer,
            (_, Status::Invalid) => Exit::BadInput,
        }
    }

    /// Prints the warning and the error, which the result may tell too.
    pub(super) fn remark(&self, result_tells_error: bool) {
        if let Some(warning) = &self.warning {
            output::warn(warning);
        }
        if let Finding::Invalid(error) | Finding::WrongSolution(error) = &self.finding {
            let message = format_args!("level {}: {error}", self.entry.number);
            if result_tells_error {
                output::complain_if_unseen(message);
            } else {
                output::complain(message);
            }
        }
    }

    pub(super) fn print(&self, out: &mut impl Write, format: AnswerFormat) -> io::Result<()> {
        self.remark(matches!(format, AnswerFormat::Text | AnswerFormat::Json));
        match format {
            AnswerFormat::Text => self.write_text(out),
            AnswerFormat::Json => {
                let fields = self.finding.fields(self.metric, None);
                output::write_record(out, self.entry, fields)
            }
            AnswerFormat::Pushes => self.write_pushes(out),
            AnswerFormat::Sok => self.write_sok(out),
        }?;
        out.flush()
    }

    pub(super) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let name = Name(self.entry);
        let Finding::Searched { report, known, .. } = &self.finding else {
            let status = self.status().name();
            return writeln!(out, "{name}: {status}: {}", self.finding.error().unwrap_or_default());
        };
        write!(out, "{name}: {}", describe(report, self.metric))?;
        if let Some(known) = known {
            write!(out, " (was {})", length(known))?;
        }
        match report.outcome.solution().filter(|solution| !solution.moves().is_empty()) {
            Some(solution) => writeln!(out, "\n{solution}"),
            None => writeln!(out),
        }
    }

    fn write_pushes(&self, out: &mut impl Write) -> io::Result<()> {
        match self.finding.outcome() {
            Some(Outcome::Optimal(solution)) => writeln!(out, "{}", solution.pushes()),
            Some(Outcome::Unsolvable) => writeln!(out, "-1"),
            _ => writeln!(out, "?"),
        }
    }

    /// The level as it was read, and the new solution unless the level has it already.
    fn write_sok(&self, out: &mut impl Write) -> io::Result<()> {
        let mut level = self.entry.level.clone();
        if let Finding::Searched { report, opening, .. } = &self.finding
            && let Some(solution) = report.outcome.solution()
        {
            // A stored solution starts where the level does, and the opening may have wasted moves.
            let moves = [opening, solution.moves()].concat();
            let is_proven = report.is_proven(self.metric) && opening.is_empty();
            let claim =
                if is_proven { format!(" (fewest {})", self.metric.name()) } else { String::new() };
            let title = format!("Solution {}/{}{claim}", moves.len(), Pushes::among(&moves));
            let game = StoredGame::new(title, &moves);
            if !level.games.iter().any(|old| old.is_solution() && old.steps() == game.steps()) {
                level.games.push(game);
            }
        }
        write!(out, "{level}")
    }
}

/// How many levels got each status.
#[derive(Default)]
pub(super) struct Tally {
    counts: BTreeMap<Status, usize>,
    exit: Option<Exit>,
}

impl Tally {
    pub(super) fn add(&mut self, answer: &Answer) {
        *self.counts.entry(answer.status()).or_default() += 1;
        self.exit = self.exit.max(Some(answer.exit()));
    }

    pub(super) fn exit(&self) -> Exit {
        self.exit.unwrap_or(Exit::Success)
    }

    /// "3 levels in 0.25 s: 2 optimal, 1 unsolvable".
    pub(super) fn summary(&self, levels: usize, elapsed: Duration) -> String {
        let untried = levels - self.counts.values().sum::<usize>();
        let counts = self.counts.iter().map(|(status, count)| format!("{count} {}", status.name()));
        let parts: Vec<_> =
            counts.chain((untried > 0).then(|| format!("{untried} not tried"))).collect();
        format!(
            "{} in {:.2} s: {}",
            counted(levels, "level"),
            elapsed.as_secs_f64(),
            parts.join(", ")
        )
    }
}
