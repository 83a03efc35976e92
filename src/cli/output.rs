//! Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Stdout, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::formats::{ReadError, printable};
use crate::library::{Entry, Library, OpenError};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum ListFormat {
    /// For people to read
    #[default]
    Text,
    /// One object a line
    Json,
}

pub(super) fn results() -> BufWriter<Stdout> {
    BufWriter::new(io::stdout())
}

/// Refuses a `path` that a result cannot be written to, or that holds levels or moves. A file that
/// starts with one of `own_starts` is an earlier result, and may be replaced.
pub(super) fn check_destination(path: &Path, own_starts: &[&[u8]]) -> Result<()> {
    let name = path.display();
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    ensure!(path.with_file_name(".").is_dir(), "cannot write {name}: there is no such folder");
    if !path.is_file() {
        return Ok(());
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    read.with_context(|| format!("cannot read {name}, to see what it would overwrite"))?;
    if own_starts.iter().any(|own| start.starts_with(own)) {
        return Ok(());
    }
    match Library::default().open(&Path::new(".").join(path)) {
        Err(OpenError::Read(ReadError::NoLevels {
            has_moves: false,
            has_other_signs: false,
            ..
        })) => Ok(()),
        _ => bail!("that would overwrite the levels or moves in {name}: give another name"),
    }
}

/// Prints a line that is no result. With nowhere to print it, it is dropped.
pub(super) fn remark(message: impl Display) {
    let _ = io::stderr().write_all(harmless(&message.to_string()).as_bytes());
}

/// The lines of `text` without what a terminal would act on, which the name of a file may hold.
pub(super) fn harmless(text: &str) -> String {
    text.split('\n').map(|line| printable(line) + "\n").collect()
}

pub(super) fn warn(message: impl Display) {
    remark(format_args!("warning: {message}"));
}

pub(super) fn complain(message: impl Display) {
    remark(format_args!("error: {message}"));
}

/// Complains of what a result says already, unless the user has that result before their eyes.
pub(super) fn complain_if_unseen(message: impl Display) {
    if !io::stdout().is_terminal() {
        complain(message);
    }
}

pub(super) fn write_json(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    writeln!(out)
}

/// Writes `fields` as one JSON line, with those that every record of a level has.
pub(super) fn write_record(
    out: &mut impl Write,
    entry: Entry,
    fields: impl Serialize,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Record<'a, Fields> {
        level: usize,
        title: &'a str,
        #[serde(flatten)]
        fields: Fields,
        pack: &'a str,
        file: &'a str,
    }
    let Entry { number, pack, level } = entry;
    let title = &level.title;
    let file = level.file();
    write_json(out, &Record { level: number, title, fields, pack: &pack.name, file })
}

const QUIET_START: Duration = Duration::from_millis(200);

const TEMPLATE: &str = "{spinner} {bar:20} {pos}/{len} {elapsed_precise} {wide_msg}";

/// The progress bar. It shows only on a terminal, and only once a run has lasted a moment.
pub(super) struct Progress {
    bar: Option<ProgressBar>,
    started: Instant,
    done: AtomicU64,
}

impl Progress {
    pub(super) fn new(levels: usize) -> Self {
        let bar = io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template(TEMPLATE).expect("the template is sound");
            ProgressBar::new(levels as u64).with_style(style)
        });
        Self { bar, started: Instant::now(), done: AtomicU64::new(0) }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Says what is being worked on.
    pub(super) fn show(&self, message: impl FnOnce() -> String) {
        if let Some(bar) = self.shown() {
            bar.set_position(self.done.load(Ordering::Relaxed));
            bar.set_message(message());
        }
    }

    /// Runs `print` with the bar out of the way, and counts one more level as done.
    pub(super) fn deliver<T>(&self, print: impl FnOnce() -> T) -> T {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        let Some(bar) = self.shown() else { return print() };
        let result = bar.suspend(print);
        bar.set_position(done);
        result
    }

    fn shown(&self) -> Option<&ProgressBar> {
        self.bar.as_ref().filter(|_| self.elapsed() >= QUIET_START)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
