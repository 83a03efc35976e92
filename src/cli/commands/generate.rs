//! `sokoban generate`: prints new levels as they are made.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::cli::batch;
use crate::cli::exit::{Exit, Interrupt};
use crate::cli::output::{self, Progress};
use crate::cli::usage::{one_of, range};
use crate::formats::{Header, Level};
use crate::generator::{Constraints, Difficulty, GeneratedLevel, Generator, Style};
use crate::solver::{Limits, solve};
use crate::words::counted;

/// Make new levels, and print them as a SOK collection or as JSON lines
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban generate --difficulty easy --count 10 --seed 7 > ten.sok
  sokoban generate --size 10x10 --boxes 4 --par 15-25 --format json
  sokoban generate --style depot | sokoban -")]
pub struct Generate {
    /// What kind of level: one dense room, one box in a maze, a symmetric figure or a warehouse
    #[arg(long, default_value = "rooms", value_parser = one_of(Style::ALL, Style::name))]
    style: Style,
    /// How hard the levels are [default: medium, or what suits --par]
    #[arg(long, value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// The most that a level may measure, walls included
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<(u16, u16)>,
    /// How many boxes each level has
    #[arg(long, value_name = "N")]
    boxes: Option<u32>,
    /// The fewest pushes that solve each level: 20, 15-25 or 30-
    #[arg(long, value_name = "A-B", value_parser = par)]
    par: Option<(u32, u32)>,
    /// How many levels to make
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// The same seed gives the same levels [default: a random one, named in the output]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How to print the levels
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A level file
    #[default]
    Sok,
    /// One object a line, with a solution
    Json,
}

pub fn run(arguments: &Generate, interrupt: Interrupt) -> Result<Exit> {
    let &Generate { style, size, boxes, par, format, .. } = arguments;
    let count = arguments.count.get();
    let difficulty = arguments.difficulty.unwrap_or(match par {
        Some((..20, _)) => Difficulty::Easy,
        Some((20..40, _)) | None => Difficulty::Medium,
        Some((40.., _)) => Difficulty::Hard,
    });
    // A random seed is short enough to type again.
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let generator = Generator::new(difficulty, seed).with_style(style);
    let generator = generator.with_constraints(Constraints { size, boxes, par })?;
    let kind = match style {
        Style::Rooms => difficulty.to_string(),
        _ => format!("{difficulty} {style}"),
    };

    let cancel = interrupt.into_cancel();
    let progress = Progress::new(count);
    let mut out = output::results();
    let mut made = 0;
    for level in generator.levels(count, batch::cores(), &cancel) {
        made += 1;
        if made == 1 && format == Format::Sok {
            let title = format!("Generated levels ({kind}, seed {seed})");
            write!(out, "{}", Header { title: Some(&title), author: None, notes: "" })?;
        }
        let title = format!("{kind} {seed}-{made}");
        match format {
            Format::Sok => {
                let mut written = Level::new(title, &level.position);
                written.notes = format!("Par: {}", level.par);
                write!(out, "{written}")?;
            }
            Format::Json => write_json(&mut out, made, title, &level)?,
        }
        progress.deliver(|| out.flush())?;
    }
    let advice = "allow a larger --size, other --boxes or a wider --par";
    match made {
        _ if cancel.is_cancelled() => Ok(Exit::Interrupted),
        _ if made == count => Ok(Exit::Success),
        0 => bail!("no such level was found: {advice}"),
        _ => bail!(
            "only {} of {count} could be made without a repeat: {advice}",
            counted(made, "level")
        ),
    }
}

fn write_json(
    out: &mut impl Write,
    number: usize,
    title: String,
    made: &GeneratedLevel,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Record {
        level: usize,
        title: String,
        board: Vec<String>,
        par: u32,
        solution: Option<String>,
    }
    // With a limit on nodes and none on time, every machine finds the same solution.
    let limits = Limits { time: None, nodes: Some(u64::MAX), ..Limits::default() };
    let report = solve(&made.position, &limits);
    let solution = report.outcome.solution().map(ToString::to_string);
    let board = made.position.to_string().lines().map(str::to_owned).collect();
    output::write_json(out, &Record { level: number, title, board, par: made.par.0, solution })
}

fn size(text: &str) -> Result<(u16, u16), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = width.trim().parse().ok().zip(height.trim().parse().ok());
    size.ok_or("give a width and a height, such as 10x10")
}

fn par(text: &str) -> Result<(u32, u32), &'static str> {
    let range = range(text).map(|(least, most)| (least, most.unwrap_or(u32::MAX)));
    range.ok_or("give a number of pushes, such as 20, or a range, such as 15-25 or 30-")
}
