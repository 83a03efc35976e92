//! `sokoban analyze`: the cost of every push, and the grade of a play.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::analysis::{Allowance, Analyzer};
use crate::cli::analysis::{AnalysisFields, Examined};
use crate::cli::answer::{Answer, describe};
use crate::cli::exit::{Exit, Interrupt};
use crate::cli::limits::LimitFlags;
use crate::cli::output::{self, ListFormat};
use crate::cli::requests;
use crate::cli::search::{self, Task};
use crate::cli::selection::{self, Levels, Name, SOURCE};
use crate::cli::solutions::Steps;
use crate::rules::Metric;
use crate::solver::{Aim, Cancel, Limits, Report};

/// Give every legal push its cost, and grade a play
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban analyze first-steps --level 5
  sokoban analyze first-steps --level 1 --moves 'right, right, up'
  echo '{\"board\": \"#@$ .#\", \"after\": \"R\"}' | sokoban analyze --requests")]
pub struct Analyze {
    #[arg(help = SOURCE, required_unless_present = "requests")]
    source: Option<PathBuf>,
    #[command(flatten)]
    levels: Levels,
    /// Play these moves (l, u, r, d) first, and analyze from there
    #[arg(long, value_name = "MOVES", value_parser = Steps::parse)]
    after: Option<Steps>,
    /// Grade these moves, as letters or words; illegal ones are passed over
    #[arg(long, value_parser = Steps::parse)]
    moves: Option<Steps>,
    /// Answer a JSON object on each line of standard input: id, board, after, moves
    #[arg(long, conflicts_with_all = ["source", "level", "after", "moves"])]
    requests: bool,
    #[command(flatten)]
    limits: LimitFlags,
    /// How to print the results; --requests always prints JSON
    #[arg(long, value_enum, default_value_t)]
    format: ListFormat,
}

pub fn run(arguments: &Analyze, interrupt: Interrupt) -> Result<Exit> {
    let mut out = output::results();
    let Some(path) = &arguments.source else {
        let limits = arguments.limits.limits(Aim::FewestPushes);
        requests::serve(io::stdin().lock(), &mut out, &limits)?;
        return Ok(Exit::Success);
    };
    let (source, exit) = selection::open(path)?;
    let entries = arguments.levels.select(&source)?;
    let task = |_: &_, start| Task::after(start, arguments.after.as_ref());
    let examine = |answer: &Answer, limits: &Limits, cancel: &Cancel| {
        let (position, report) = answer.searched()?;
        let analyzer = &mut Analyzer::new(position.board());
        let play = arguments.moves.clone().map(|Steps(steps)| steps);
        let allowance = &mut Allowance::after(report, limits, cancel);
        Some(Examined::new(analyzer, position, report.clone(), play, allowance))
    };
    let print = |answer: &Answer, examined: Option<Examined>| {
        answer.remark(true);
        match arguments.format {
            ListFormat::Text => write_text(&mut out, answer, examined.as_ref()),
            ListFormat::Json => {
                let fields = AnalysisFields::new(&answer.finding, examined.as_ref());
                output::write_record(&mut out, answer.entry, fields)
            }
        }?;
        out.flush()
    };
    let limits = arguments.limits.limits(Aim::FewestPushes);
    Ok(exit.max(search::each(&entries, limits, Metric::Pushes, interrupt, task, examine, print)?))
}

fn write_text(
    out: &mut impl Write,
    answer: &Answer,
    examined: Option<&Examined>,
) -> io::Result<()> {
    let Some((report, examined)) = answer.finding.report().zip(examined) else {
        return answer.write_text(out);
    };
    let report = Report { stopped_by: examined.stopped_by(), ..report.clone() };
    writeln!(out, "{}: {}", Name(answer.entry), describe(&report, Metric::Pushes))?;
    examined.write_text(out)
}
