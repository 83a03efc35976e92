//! `sokoban generate`: prints new levels as they are made.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::exit::Exit;
use crate::cli::interrupt::Interrupt;
use crate::cli::progress::Progress;
use crate::cli::{batch, output};
use crate::formats::{Header, Level};
use crate::generator::{Difficulty, Generator};

/// Make new levels, and print them as a SOK collection
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban generate --difficulty easy --count 10 --seed 7 > ten.sok
  sokoban generate | sokoban -")]
pub struct Generate {
    /// How hard the levels are
    #[arg(long, default_value = "medium", value_parser = difficulty())]
    difficulty: Difficulty,
    /// How many levels to make
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// The same seed gives the same levels [default: a random one, named in the output]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(&Generate { difficulty, count, seed }: &Generate, interrupt: Interrupt) -> Result<Exit> {
    // A seed that is short enough to type again.
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let cancel = interrupt.into_cancel();
    let progress = Progress::new(count.get());
    let mut out = output::results();
    let title = format!("Generated levels ({difficulty}, seed {seed})");
    write!(out, "{}", Header { title: Some(&title), author: None, notes: "" })?;
    let generator = Generator::new(difficulty, seed);
    for (number, made) in (1_usize..).zip(generator.levels(count.get(), batch::cores(), &cancel)) {
        let mut level = Level::new(format!("{difficulty} {seed}-{number}"), &made.position);
        level.notes = format!("Par: {}", made.par);
        progress.deliver(|| write!(out, "{level}").and_then(|()| out.flush()))?;
    }
    Ok(if cancel.is_cancelled() { Exit::Interrupted } else { Exit::Success })
}

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    let names = Difficulty::ALL.iter().map(|difficulty| difficulty.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Difficulty>())
}
