//! `sokoban list`: the packs, or the levels of a source.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::cli::exit::Exit;
use crate::cli::output::{self, ListFormat};
use crate::cli::selection::{self, SOURCE};
use crate::library::{Entry, Home, Library, Pack, Shape, Source};
use crate::rules::{Position, Pushes, Setup};
use crate::store::{LevelId, Store, Summary};
use crate::words::counted;

/// A longer text pushes the rest of its own line aside, and not that of every line.
const WIDEST_COLUMN: usize = 40;

/// Show the packs, or the levels of a source with your progress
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
            // A file can be listed even where there is no home folder.
            let store = Home::find().map(|home| Store::open(&home.data, output::warn));
            (levels(&mut out, &source, &store.unwrap_or_default(), *format, &mut exit), exit)
        }
        None => {
            let home = Home::find()?;
            let source = Library::new(&home).packs();
            let store = Store::open(&home.data, output::warn);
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
    #[serde(flatten)]
    progress: ProgressFields,
    chapter: Option<&'a str>,
    error: Option<String>,
    same_as: Option<usize>,
}

/// What the player has reached on a level. The bests are of all solutions, with help or without.
#[derive(Clone, Copy, Serialize)]
struct ProgressFields {
    stars: u8,
    watched: bool,
    best_pushes: Option<u32>,
    best_moves: Option<usize>,
    par: Option<u32>,
}

impl ProgressFields {
    const HEADINGS: &str = "Stars    Best    Par    Gap  ";

    fn new(summary: Summary, stated_par: Option<Pushes>) -> Self {
        let scores = summary.own.iter().chain(&summary.helped);
        Self {
            stars: summary.stars(stated_par),
            watched: summary.watched,
            best_pushes: scores.clone().map(|score| score.pushes.0).min(),
            best_moves: scores.map(|score| score.moves).min(),
            par: summary.par.or(stated_par).map(|par| par.0),
        }
    }

    fn gap(self) -> Option<u32> {
        Some(self.best_pushes?.saturating_sub(self.par?))
    }

    fn cells(self) -> String {
        let stars = if self.watched { "watched".into() } else { "*".repeat(self.stars.into()) };
        let [best, par, gap] = [self.best_pushes, self.par, self.gap()]
            .map(|figure| figure.map_or("-".into(), |figure| figure.to_string()));
        format!("{stars:7} {best:>5}  {par:>5}  {gap:>5}  ")
    }
}

/// The progress on each level of `source`, in order.
fn progress_of(source: &Source, store: &Store) -> Vec<ProgressFields> {
    /// For more levels than this, listing the saved ones is quicker than looking for each.
    const FEW: usize = 1000;
    let saved = source.levels().nth(FEW).map(|_| store.opened());
    let summary = |start: Position| {
        let id = LevelId::of(&start);
        saved.as_ref().is_none_or(|saved| saved.contains(&id)).then(|| store.summary(id))
    };
    let is_fresh = saved.as_ref().is_some_and(|saved| saved.is_empty());
    let progress = |Entry { pack, level, .. }: Entry| {
        let summary = if is_fresh { None } else { level.position().ok().and_then(summary) };
        ProgressFields::new(summary.unwrap_or_default(), pack.proven_par(level))
    };
    source.levels().map(progress).collect()
}

fn levels(
    out: &mut impl Write,
    source: &Source,
    store: &Store,
    format: ListFormat,
    exit: &mut Exit,
) -> io::Result<()> {
    let titles = Column::fitting("Title", source.levels().map(|entry| &*entry.level.title));
    let packs = Column::fitting("Pack", source.packs.iter().map(|pack| &*pack.name));
    let pack_cell = |name| if source.packs.len() > 1 { packs.cell(name) } else { String::new() };
    let progress = progress_of(source, store);
    let is_report = progress.iter().any(|it| it.stars > 0 || it.par.is_some());
    if format == ListFormat::Text {
        let pack = pack_cell("Pack");
        let title = titles.cell("Title");
        let report = if is_report { ProgressFields::HEADINGS } else { "" };
        writeln!(out, " Level  {pack}{title}{report}   Size  Boxes  Author")?;
    }
    let mut first_of_shape = FxHashMap::default();
    let chapters = source.packs.iter().flat_map(|pack| {
        (0..pack.levels.len()).map(|index| pack.chapter_of(index).map(|chapter| chapter.name))
    });
    for (entry, chapter) in source.levels().zip(chapters) {
        let Entry { number, pack, level } = entry;
        let start = level.position();
        let mut same_as = None;
        if let Ok(start) = &start {
            let first = *first_of_shape.entry(Shape::of(start)).or_insert(number);
            same_as = (first != number).then_some(first);
            if let Some(warning) = level.warning_at(start) {
                out.flush()?;
                output::warn(warning);
            }
        }
        let setup = level.setup();
        let fields = LevelFields {
            author: level.author.as_deref(),
            width: setup.as_ref().map(|setup| setup.width),
            height: setup.as_ref().map(|setup| setup.height),
            boxes: setup.as_ref().map(|setup| setup.boxes.len()),
            progress: progress[number - 1],
            chapter,
            error: start.err().map(|error| error.to_string()),
            same_as,
        };
        if let Some(error) = &fields.error {
            output::complain_if_unseen(format_args!("level {number}: {error}"));
            exit.worsen(Exit::BadInput);
        }
        if format == ListFormat::Json {
            output::write_record(out, entry, fields)?;
            continue;
        }
        let facts = match setup.filter(|_| fields.error.is_none()) {
            Some(Setup { width, height, boxes, .. }) => {
                let twin = same_as.map(|first| format!("(same as level {first})"));
                let remarks = fields.author.into_iter().chain(twin.as_deref()).join("  ");
                let sides = format!("{width}x{height}");
                format!("{sides:>7}  {:>5}  {remarks}", boxes.len())
            }
            None => format!("invalid: {}", fields.error.unwrap_or_default()),
        };
        let pack = pack_cell(&pack.name);
        let title = titles.cell(&level.title);
        let report = if is_report { fields.progress.cells() } else { String::new() };
        writeln!(out, "{number:>6}  {pack}{title}{report}{}", facts.trim_end())?;
    }
    if format == ListFormat::Text && progress.iter().any(|it| it.stars > 0) {
        out.flush()?;
        let solved = progress.iter().filter(|it| it.stars > 0 && !it.watched).count();
        let stars = counted(progress.iter().map(|it| usize::from(it.stars)).sum(), "star");
        let gap = counted(progress.iter().filter_map(|it| it.gap()).sum::<u32>() as usize, "push");
        output::remark(format_args!(
            "{solved} of {} solved, {stars}, {gap} over par",
            progress.len()
        ));
    }
    Ok(())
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
                let cells = names.cell(name) + &titles.cell(title);
                writeln!(out, "{cells}{levels:>6}  {solved:>6}")?;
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
