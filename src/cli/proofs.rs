//! `--proof`: the file that `solve` writes, and that `verify` checks.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::exit::Exit;
use super::output::{self, ListFormat};
use super::selection::Name;
use super::solutions::Steps;
use crate::library::Entry;
use crate::proof::{self, MOST_BYTES, Verdict};
use crate::words::pushes;

/// The one level that a proof is about.
pub(super) fn only<'a>(entries: &[Entry<'a>]) -> Result<Entry<'a>> {
    let [entry] = entries else { bail!("--proof is about one level: say which with --level N") };
    Ok(*entry)
}

pub(super) fn verify(
    entry: Entry,
    after: Option<&Steps>,
    path: &Path,
    format: ListFormat,
) -> Result<Exit> {
    let mut position = entry.level.position().with_context(|| format!("level {}", entry.number))?;
    position.play(after.into_iter().flat_map(|Steps(steps)| steps).copied()).context("--after")?;
    let mut bytes = Vec::new();
    // One byte past the limit is enough for the checker to refuse it.
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let (verdict, mut out) = (proof::check(&position, &bytes), output::results());
    match format {
        ListFormat::Text => writeln!(out, "{}: {}", Name(entry), describe(&verdict))?,
        ListFormat::Json => output::write_record(&mut out, entry, Fields::of(&verdict))?,
    }
    out.flush()?;
    Ok(if verdict.flaw.is_none() { Exit::Success } else { Exit::Negative })
}

fn describe(Verdict { lower_bound, flaw, .. }: &Verdict) -> String {
    match (flaw, *lower_bound) {
        (None, Some(fewest)) => format!("right: {}; no fewer will do", pushes(fewest)),
        (None, None) => "right: unsolvable".to_owned(),
        (Some(flaw), Some(bound)) => format!("wrong: {flaw}; it needs at least {}", pushes(bound)),
        (Some(flaw), None) => format!("wrong: {flaw}"),
    }
}

#[derive(Serialize)]
struct Fields {
    valid: bool,
    lower_bound: Option<u32>,
    pushes: Option<u32>,
    error: Option<String>,
}

impl Fields {
    fn of(Verdict { lower_bound, pushes, flaw }: &Verdict) -> Self {
        Self {
            valid: flaw.is_none(),
            lower_bound: lower_bound.map(|bound| bound.0),
            pushes: pushes.map(|pushes| pushes.0),
            error: flaw.as_ref().map(ToString::to_string),
        }
    }
}
