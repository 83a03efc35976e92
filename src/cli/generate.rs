//! `sokoban generate`: prints new levels as they are made.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use anyhow::Result;

use super::args::Generate;
use super::progress::Progress;
use super::{Exit, Interrupt, batch, output};
use crate::formats::{Header, Level};
use crate::generator::Generator;

pub(super) fn run(
    &Generate { difficulty, count, seed }: &Generate,
    interrupt: Interrupt,
) -> Result<Exit> {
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
