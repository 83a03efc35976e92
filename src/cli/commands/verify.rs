//! `sokoban verify`: replays solutions, or checks a proof.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use crate::cli::answer::{self, Counts};
use crate::cli::exit::Exit;
use crate::cli::output::{self, ListFormat};
use crate::cli::proofs;
use crate::cli::selection::{self, Levels, Name, SOURCE};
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
    #[arg(help = SOURCE)]
    source: PathBuf,
    #[command(flatten)]
    levels: Levels,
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

pub fn run(Verify { source, levels, solutions, proof, after, format }: &Verify) -> Result<Exit> {
    let (source, mut exit) = selection::open(source)?;
    let entries = levels.select(&source)?;
    if let Some(path) = proof {
        let entry = proofs::only(&entries)?;
        return Ok(exit.max(proofs::verify(entry, after.as_ref(), path, *format)?));
    }
    let is_stray = |problem: &OpenError| matches!(problem, OpenError::StraySolutions { .. });
    if solutions.moves.is_none() && source.problems.iter().any(is_stray) {
        exit.worsen(Exit::BadInput);
    }
    solutions.check(&entries)?;
    let printing = replay(&entries, solutions, *format, &mut exit);
    Ok(exit.after(printing)?)
}

fn replay(
    entries: &[Entry],
    solutions: &Solutions,
    format: ListFormat,
    exit: &mut Exit,
) -> io::Result<()> {
    let mut out = output::results();
    let mut right = 0;
    let mut wrong = 0;
    let mut without = 0;
    let mut passed_over = 0;
    for &entry in entries {
        let level = entry.level;
        let mut count = 0;
        let start = level.position().inspect_err(|_| exit.worsen(Exit::BadInput));
        let mut print = |verdict: Result<Solution, String>| {
            count += 1;
            if verdict.is_ok() {
                right += 1;
            } else {
                wrong += 1;
                exit.worsen(Exit::Negative);
            }
            write(&mut out, format, entry, verdict)
        };
        match start {
            Ok(start) => (solutions.replay(level, &start))
                .try_for_each(|verdict| print(verdict.map_err(|error| error.to_string())))?,
            Err(error) => {
                (0..solutions.claimed(level)).try_for_each(|_| print(Err(error.to_string())))?;
                out.flush()?;
                output::complain(format_args!("level {}: {error}", entry.number));
            }
        }
        without += usize::from(count == 0);
        if solutions.moves.is_none() {
            passed_over += level.games.len() + level.reverse_games.len() - count;
        }
    }
    out.flush()?;
    let mut summary =
        format!("{}: {right} right, {wrong} wrong", counted(right + wrong, "solution"));
    if without > 0 {
        summary += &format!("; {} without a solution", counted(without, "level"));
    }
    if passed_over > 0 {
        summary += &format!("; {} passed over", counted(passed_over, "saved or reverse game"));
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
        #[serde(flatten)]
        counts: Counts,
        error: Option<&'a String>,
    }
    match (format, &verdict) {
        (ListFormat::Text, Ok(solution)) => {
            writeln!(out, "{}: right: {}", Name(entry), answer::length(solution))
        }
        (ListFormat::Text, Err(error)) => writeln!(out, "{}: wrong: {error}", Name(entry)),
        (ListFormat::Json, _) => {
            let counts = Counts::of(verdict.as_ref().ok());
            let fields = Fields { valid: verdict.is_ok(), counts, error: verdict.as_ref().err() };
            output::write_record(out, entry, fields)
        }
    }
}
