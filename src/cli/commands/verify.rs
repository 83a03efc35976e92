//! `sokoban verify`: replays solutions, or checks a proof.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use crate::cli::answer;
use crate::cli::exit::Exit;
use crate::cli::output::{self, ListFormat};
use crate::cli::proofs;
use crate::cli::selection::{self, Name};
use crate::cli::solutions::{Solutions, Steps};
use crate::library::{Entry, OpenError};
use crate::rules::Solution;
use crate::words::counted;

/// Replay solutions or check a proof, and say where a wrong one fails
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban verify solved.sok
  sokoban verify porch --level 3 --proof porch-3.proof
  echo '6#|#@-$.#|6#' | sokoban verify - --moves rR")]
pub struct Verify {
    #[command(flatten)]
    solutions: Solutions,
    /// Check this proof of one level's fewest pushes, in place of its solutions
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    proof: Option<PathBuf>,
    /// The proof is for the position after these moves (l, u, r, d)
    #[arg(long, value_name = "MOVES", value_parser = Steps::parse, requires = "proof")]
    #[arg(conflicts_with = "moves")]
    after: Option<Steps>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: ListFormat,
}

pub fn run(Verify { solutions, proof, after, format }: &Verify) -> Result<Exit> {
    let (source, mut exit) = selection::open(&solutions.levels.source)?;
    if let Some(path) = proof {
        let entry = proofs::only(&selection::select(&source, solutions.levels.level)?)?;
        return Ok(exit.max(proofs::verify(entry, after.as_ref(), path, *format)?));
    }
    let is_stray = |problem: &OpenError| matches!(problem, OpenError::StraySolutions { .. });
    if solutions.moves.is_none() && source.problems.iter().any(is_stray) {
        exit.worsen(Exit::BadInput);
    }
    let printing = replay(&solutions.select(&source)?, solutions, *format, &mut exit);
    Ok(exit.after(printing)?)
}

fn replay(
    entries: &[Entry],
    solutions: &Solutions,
    format: ListFormat,
    exit: &mut Exit,
) -> io::Result<()> {
    let mut out = output::results();
    let (mut right, mut wrong, mut without) = (0, 0, 0);
    for &entry in entries {
        let count = solutions.count(entry.level);
        without += usize::from(count == 0);
        let start = entry.level.position().inspect_err(|_| exit.worsen(Exit::BadInput));
        let mut print = |verdict: Result<Solution, String>| {
            *if verdict.is_ok() { &mut right } else { &mut wrong } += 1;
            exit.worsen(if verdict.is_ok() { Exit::Success } else { Exit::Negative });
            write(&mut out, format, entry, verdict)
        };
        match start {
            Ok(start) => (solutions.replay(entry.level, &start))
                .try_for_each(|verdict| print(verdict.map_err(|error| error.to_string())))?,
            Err(error) => {
                (0..count).try_for_each(|_| print(Err(error.to_string())))?;
                out.flush()?;
                output::complain(format_args!("level {}: {error}", entry.number));
            }
        }
    }
    out.flush()?;
    let mut summary =
        format!("{}: {right} right, {wrong} wrong", counted(right + wrong, "solution"));
    if without > 0 {
        summary += &format!("; {} without a solution", counted(without, "level"));
    }
    output::remark(summary);
    Ok(())
}

fn write(
    out: &mut impl Write,
    format: ListFormat,
    entry: Entry,
    verdict: Result<Solution, String>,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Fields<'a> {
        valid: bool,
        pushes: Option<u32>,
        moves: Option<usize>,
        #[serde(flatten)]
        tie_breakers: answer::TieBreakers,
        error: Option<&'a String>,
    }
    match (format, &verdict) {
        (ListFormat::Text, Ok(solution)) => {
            writeln!(out, "{}: right: {}", Name(entry), answer::length(solution))
        }
        (ListFormat::Text, Err(error)) => writeln!(out, "{}: wrong: {error}", Name(entry)),
        (ListFormat::Json, _) => {
            let solution = verdict.as_ref().ok();
            let fields = Fields {
                valid: solution.is_some(),
                pushes: solution.map(|solution| solution.pushes().0),
                moves: solution.map(|solution| solution.moves().len()),
                tie_breakers: answer::TieBreakers::of(solution),
                error: verdict.as_ref().err(),
            };
            output::write_record(out, entry, fields)
        }
    }
}
