//! `sokoban generate`: prints new levels as they are made.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::num::NonZeroUsize;
use std::str::FromStr;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::exit::Exit;
use crate::cli::interrupt::Interrupt;
use crate::cli::progress::Progress;
use crate::cli::{batch, output};
use crate::formats::{Header, Level};
use crate::generator::{Difficulty, Generator, Style};

/// Make new levels, and print them as a SOK collection
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban generate --difficulty easy --count 10 --seed 7 > ten.sok
  sokoban generate --style depot | sokoban -")]
pub struct Generate {
    /// What kind of level: one dense room, one box in a maze, a symmetric figure or a warehouse
    #[arg(long, default_value = "rooms", value_parser = one_of(Style::ALL, Style::name))]
    style: Style,
    /// How hard the levels are
    #[arg(long, default_value = "medium", value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Difficulty,
    /// How many levels to make
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// The same seed gives the same levels [default: a random one, named in the output]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(
    &Generate { style, difficulty, count, seed }: &Generate,
    interrupt: Interrupt,
) -> Result<Exit> {
    // A seed that is short enough to type again.
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let cancel = interrupt.into_cancel();
    let progress = Progress::new(count.get());
    let mut out = output::results();
    let kind = match style {
        Style::Rooms => difficulty.to_string(),
        _ => format!("{difficulty} {style}"),
    };
    let title = format!("Generated levels ({kind}, seed {seed})");
    write!(out, "{}", Header { title: Some(&title), author: None, notes: "" })?;
    let generator = Generator::new(difficulty, seed).with_style(style);
    for (number, made) in (1_usize..).zip(generator.levels(count.get(), batch::cores(), &cancel)) {
        let mut level = Level::new(format!("{kind} {seed}-{number}"), &made.position);
        level.notes = format!("Par: {}", made.par);
        progress.deliver(|| write!(out, "{level}").and_then(|()| out.flush()))?;
    }
    Ok(if cancel.is_cancelled() { Exit::Interrupted } else { Exit::Success })
}

fn one_of<T>(all: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + FromStr<Err: Error + Send + Sync> + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name))
        .try_map(|word| word.to_lowercase().parse::<T>())
}
