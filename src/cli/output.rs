//! Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use clap::ValueEnum;
use serde::Serialize;

use crate::library::Entry;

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

/// Prints a line that is no result. With nowhere to print it, it is dropped.
pub(super) fn remark(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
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
    let (title, file) = (&level.title, level.file());
    write_json(out, &Record { level: number, title, fields, pack: &pack.name, file })
}
