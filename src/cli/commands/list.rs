//! `sokoban list`: the packs, or the levels of a source.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::cli::exit::Exit;
use crate::cli::output::{self, ListFormat};
use crate::cli::selection::{self, SOURCE};
use crate::formats::Level;
use crate::library::{Entry, Home, Library, Pack, Source};
use crate::store::{LevelId, Store};

/// A longer text pushes the rest of its own line aside, and not that of every line.
const WIDEST_COLUMN: usize = 40;

/// Show the packs, or the levels of a source
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban list
  sokoban list first-steps --format json")]
pub struct List {
    #[arg(help = SOURCE)]
    source: Option<PathBuf>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: ListFormat,
}

pub fn run(List { source, format }: &List) -> Result<Exit> {
    let mut out = output::results();
    let (printing, exit) = match source {
        Some(path) => {
            let (source, mut exit) = selection::open(path)?;
            (levels(&mut out, &source, *format, &mut exit), exit)
        }
        None => {
            let home = Home::find()?;
            let (source, store) =
                (Library::new(&home).packs(), Store::open(&home.data, output::warn));
            (packs(&mut out, &source, &store, *format), selection::report_problems(&source))
        }
    };
    Ok(exit.after(printing.and_then(|()| out.flush()))?)
}

#[derive(Serialize)]
struct LevelFields<'a> {
    author: Option<&'a str>,
    width: Option<u16>,
    height: Option<u16>,
    boxes: Option<usize>,
    error: Option<String>,
}

fn levels(
    out: &mut impl Write,
    source: &Source,
    format: ListFormat,
    exit: &mut Exit,
) -> io::Result<()> {
    let titles = Column::fitting("Title", source.levels().map(|entry| &*entry.level.title));
    let packs = Column::fitting("Pack", source.packs.iter().map(|pack| &*pack.name));
    let pack_cell = |name| if source.packs.len() > 1 { packs.cell(name) } else { String::new() };
    if format == ListFormat::Text {
        writeln!(
            out,
            " Level  {}{}   Size  Boxes  Author",
            pack_cell("Pack"),
            titles.cell("Title")
        )?;
    }
    for entry @ Entry { number, pack, level } in source.levels() {
        let fields = examine(out, level)?;
        if let Some(error) = &fields.error {
            output::complain_if_unseen(format_args!("level {number}: {error}"));
            exit.worsen(Exit::BadInput);
        }
        if format == ListFormat::Json {
            output::write_record(out, entry, fields)?;
            continue;
        }
        let facts = match fields {
            LevelFields {
                error: None,
                width: Some(width),
                height: Some(height),
                boxes: Some(boxes),
                author,
            } => {
                format!(
                    "{:>7}  {boxes:>5}  {}",
                    format!("{width}x{height}"),
                    author.unwrap_or_default()
                )
            }
            LevelFields { error, .. } => format!("invalid: {}", error.unwrap_or_default()),
        };
        let (pack, title) = (pack_cell(&pack.name), titles.cell(&level.title));
        writeln!(out, "{number:>6}  {pack}{title}{}", facts.trim_end())?;
    }
    Ok(())
}

fn examine<'a>(out: &mut impl Write, level: &'a Level) -> io::Result<LevelFields<'a>> {
    let start = level.position();
    if let Some(warning) = start.as_ref().ok().and_then(|start| level.warning_at(start)) {
        out.flush()?;
        output::warn(warning);
    }
    let size = level.size();
    Ok(LevelFields {
        author: level.author.as_deref(),
        width: size.map(|size| size.width),
        height: size.map(|size| size.height),
        boxes: size.map(|size| size.boxes),
        error: start.err().map(|error| error.to_string()),
    })
}

fn packs(
    out: &mut impl Write,
    source: &Source,
    store: &Store,
    format: ListFormat,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Record<'a> {
        name: &'a str,
        title: &'a str,
        levels: usize,
        solved: usize,
    }
    let names = Column::fitting("Name", source.packs.iter().map(|pack| &*pack.name));
    let titles = Column::fitting("Title", source.packs.iter().map(|pack| &*pack.title));
    if format == ListFormat::Text {
        writeln!(out, "{}{}Levels  Solved", names.cell("Name"), titles.cell("Title"))?;
    }
    for Pack { name, title, levels, .. } in &source.packs {
        let starts = levels.iter().filter_map(|level| level.position().ok());
        let solved = starts.filter(|start| store.is_solved(LevelId::of(start))).count();
        let levels = levels.len();
        match format {
            ListFormat::Text => {
                writeln!(
                    out,
                    "{}{}{levels:>6}  {solved:>6}",
                    names.cell(name),
                    titles.cell(title)
                )?;
            }
            ListFormat::Json => output::write_json(out, &Record { name, title, levels, solved })?,
        }
    }
    Ok(())
}

/// A column of text, measured in the cells of a terminal: a wide character takes two.
struct Column(usize);

impl Column {
    fn fitting<'a>(heading: &'a str, texts: impl Iterator<Item = &'a str>) -> Self {
        let widths = texts.chain([heading]).map(UnicodeWidthStr::width);
        Self(widths.max().unwrap_or(0).min(WIDEST_COLUMN))
    }

    /// `text` with the space that leads to the next column.
    fn cell(&self, text: &str) -> String {
        format!("{text}{}  ", " ".repeat(self.0.saturating_sub(text.width())))
    }
}
