//! `--proof`: the file that `solve` writes, and that `verify` checks.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::answer::Answer;
use super::batch::limits_after;
use super::exit::Exit;
use super::output::{self, ListFormat};
use super::selection::Name;
use super::solutions::{Steps, play_after};
use crate::library::Entry;
use crate::proof::{self, MOST_BYTES, Verdict};
use crate::safe_write;
use crate::solver::{self, Cancel, Limits};
use crate::words::pushes;

/// The one level that a proof is about.
pub(super) fn only<'a>(entries: &[Entry<'a>]) -> Result<Entry<'a>> {
    let [entry] = entries else { bail!("--proof is about one level: say which with --level N") };
    Ok(*entry)
}

/// A proof that is asked for. Nothing is written until it is whole.
pub(super) struct ProofFile<'a> {
    path: &'a Path,
    text: OnceLock<String>,
}

impl<'a> ProofFile<'a> {
    /// Refuses at once a `path` that a long search would end in vain at.
    pub(super) fn new(path: &'a Path, entries: &[Entry]) -> Result<Self> {
        only(entries)?;
        output::check_destination(path, &[b"sokoban proof"])?;
        Ok(Self { path, text: OnceLock::new() })
    }

    /// Proves `answer` with what its search has left of `limits`.
    pub(super) fn prove(&self, answer: &Answer, limits: &Limits, cancel: &Cancel) {
        let Some((position, report)) = answer.searched() else { return };
        let left = limits_after(report, limits);
        if let Some(text) = solver::certify(&position, &report.outcome, &left, cancel) {
            self.text.get_or_init(|| text);
        }
    }

    pub(super) fn save(self) -> Result<Exit> {
        let name = self.path.display();
        let Some(text) = self.text.into_inner().filter(|text| text.len() <= MOST_BYTES) else {
            output::remark(format_args!(
                "no proof could be made within the limits, so {name} is not written"
            ));
            return Ok(Exit::NoAnswer);
        };
        safe_write::replace(self.path, text).with_context(|| format!("cannot write {name}"))?;
        output::remark(format_args!("the proof is in {name}"));
        Ok(Exit::Success)
    }
}

pub(super) fn verify(
    entry: Entry,
    after: Option<&Steps>,
    path: &Path,
    format: ListFormat,
) -> Result<Exit> {
    let mut position = entry.level.position().with_context(|| format!("level {}", entry.number))?;
    play_after(&mut position, after)?;
    let mut bytes = Vec::new();
    // One byte past the limit is enough for the checker to refuse it.
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let verdict = proof::check(&position, &bytes);
    let mut out = output::results();
    let printing = match format {
        ListFormat::Text => writeln!(out, "{}: {}", Name(entry), describe(&verdict)),
        ListFormat::Json => output::write_record(&mut out, entry, Fields::of(&verdict)),
    };
    let exit = if verdict.flaw.is_none() { Exit::Success } else { Exit::Negative };
    Ok(exit.after(printing.and_then(|()| out.flush()))?)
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
