//! `sokoban picture`: a position or a collection as a PNG, or moves as an animated GIF.

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use itertools::Itertools;

use crate::cli::answer::{self, Answer};
use crate::cli::exit::{Exit, Interrupt};
use crate::cli::limits::LimitFlags;
use crate::cli::output;
use crate::cli::search::{self, Task};
use crate::cli::selection::{self, Name, SOURCE};
use crate::cli::solutions::{Steps, play_after};
use crate::formats::Level;
use crate::library::{Entry, Source};
use crate::picture::{Card, Extent, Print, Scene, Sheet, Theme, Tiles};
use crate::rules::{Metric, Position};
use crate::solver::{Aim, Outcome, Solver};
use crate::{safe_write, words};

/// Draw a position or a collection as a PNG, or moves as an animated GIF
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban picture first-steps --level 5 --output five.png
  sokoban picture porch --level 9 --solution --output nine.gif
  sokoban picture porch --sheet --output porch.png")]
#[command(mut_arg("time_limit", |flag| flag.default_value_if("sheet", "true", "1")))]
pub struct Picture {
    #[arg(help = SOURCE)]
    source: PathBuf,
    /// The level to draw, counted from 1
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    level: usize,
    /// Play these moves (l, u, r, d) first
    #[arg(long, value_name = "MOVES", value_parser = Steps::parse)]
    after: Option<Steps>,
    /// Animate the solver's solution, in a GIF
    #[arg(long)]
    solution: bool,
    /// Animate these moves, in a GIF; - reads them from standard input
    #[arg(long, value_parser = Steps::parse, conflicts_with = "solution")]
    moves: Option<Steps>,
    /// Draw every level on one page, with its title and any par proven in the time limit, here 1 s by default
    #[arg(long, conflicts_with_all = ["level", "after", "solution", "moves"])]
    sheet: bool,
    /// A square is 12 times N pixels wide [default: 3, or less for a large level]
    #[arg(long, value_name = "N")]
    scale: Option<NonZeroU16>,
    /// The colours
    #[arg(long, value_name = "NAME", value_enum, default_value_t, ignore_case = true)]
    theme: Theme,
    /// The file to write, ending in .png or .gif
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten, next_help_heading = "Limits of --solution and --sheet")]
    limits: LimitFlags,
}

/// The bytes of a picture, or the exit code of a search that left nothing to draw.
type Drawn = Result<Vec<u8>, Exit>;

pub fn run(arguments: &Picture, interrupt: Interrupt) -> Result<Exit> {
    let path = &arguments.output;
    let ends_in = |ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    match (ends_in("png"), ends_in("gif")) {
        (false, false) => bail!("--output must end in .png or .gif"),
        (true, _) if arguments.solution => bail!("--solution moves, so --output must end in .gif"),
        (true, _) if arguments.moves.is_some() => {
            bail!("--moves moves, so --output must end in .gif")
        }
        (_, true) if arguments.sheet => bail!("--sheet is still, so --output must end in .png"),
        _ => {}
    }
    output::check_destination(path, &[b"\x89PNG", b"GIF8"])?;
    let (source, exit) = selection::open(&arguments.source)?;
    let drawn = match arguments.sheet {
        true => sheet(&source, arguments, interrupt)?,
        false => {
            level(selection::one(&source, arguments.level)?, arguments, ends_in("gif"), interrupt)?
        }
    };
    match drawn {
        Ok(bytes) => {
            safe_write::replace(path, bytes)
                .with_context(|| format!("cannot write {}", path.display()))?;
            Ok(exit)
        }
        Err(Exit::Interrupted) => Ok(Exit::Interrupted),
        Err(cause) => Ok(exit.max(cause)),
    }
}

fn level(entry: Entry, arguments: &Picture, is_gif: bool, interrupt: Interrupt) -> Result<Drawn> {
    let mut position = entry.level.position()?;
    let opening = play_after(&mut position, arguments.after.as_ref())?;
    let board = position.board();
    let scale = arguments.scale.map(NonZeroU16::get);
    let print = Print::new(Extent::of(board), scale, arguments.theme)?;

    let mut moves = Vec::new();
    if let Some(Steps(steps)) = &arguments.moves {
        moves = position.clone().play(steps.iter().copied()).context("--moves")?;
    } else if arguments.solution {
        let limits = arguments.limits.limits(Aim::FewestPushes);
        let cancel = interrupt.into_cancel();
        let report = Solver::for_play(board).solve(&position, &limits, &cancel, |_| {});
        let answer = answer::describe(&report, Metric::Pushes);
        output::remark(format_args!("{}: {answer}", Name(entry)));
        match (report.outcome.solution(), &report.outcome) {
            _ if cancel.is_cancelled() => return Ok(Err(Exit::Interrupted)),
            (Some(solution), _) => moves.extend(solution.moves()),
            (None, Outcome::Unsolvable) => return Ok(Err(Exit::Negative)),
            (None, _) => return Ok(Err(Exit::NoAnswer)),
        }
    }
    let mut scene = still(&position);
    scene.facing = opening.last().map_or(scene.facing, |step| step.direction());
    let mut bytes = Vec::new();
    match is_gif {
        true => print.write_gif(scene, &moves, &mut bytes)?,
        false => print.write_png(&scene, &mut bytes)?,
    }
    Ok(Ok(bytes))
}

/// A level that is invalid, unsolvable or too hard keeps its place on the sheet, and says so.
fn sheet(source: &Source, arguments: &Picture, interrupt: Interrupt) -> Result<Drawn> {
    let entries = Vec::from_iter(source.levels());
    let sheet = Sheet::new(entries.len(), arguments.scale.map(NonZeroU16::get), arguments.theme)?;
    let known_par = |entry: &Entry| entry.pack.proven_par(entry.level);
    let unknown = entries.iter().copied().filter(|entry| known_par(entry).is_none()).collect_vec();
    let mut notes = Vec::new();
    if !unknown.is_empty() {
        let limits = arguments.limits.limits(Aim::FewestPushes);
        let task = |_: &Level, start| Task::after(start, None);
        let keep = |answer: &Answer, ()| {
            notes.push(note(answer));
            Ok(())
        };
        let exit =
            search::each(&unknown, limits, Metric::Pushes, interrupt, task, |_, _, _| (), keep)?;
        if exit == Exit::Interrupted {
            return Ok(Err(exit));
        }
    }
    let mut notes = notes.into_iter();
    let card = |entry: &Entry| {
        let Entry { number, level, .. } = *entry;
        let is_numbered = level.title.parse() == Ok(number);
        let note = known_par(entry).map(|par| format!("par {par}")).or_else(|| notes.next());
        Card {
            scene: level.position().ok().map(|start| still(&start)),
            title: if is_numbered {
                number.to_string()
            } else {
                format!("{number}. {}", level.title)
            },
            note: note.unwrap_or_default(),
        }
    };
    let cards = entries.iter().map(card).collect_vec();
    let heading = match &source.packs[..] {
        [pack] if let Some(author) = &pack.author => format!("{}, by {author}", pack.title),
        packs => packs.iter().map(|pack| &pack.title).join(", "),
    };
    let mut bytes = Vec::new();
    sheet.write_png(&heading, &cards, &mut bytes)?;
    Ok(Ok(bytes))
}

fn note(answer: &Answer) -> String {
    match answer.searched().map(|(_, report)| &report.outcome) {
        None => "invalid".into(),
        Some(Outcome::Optimal(solution)) => format!("par {}", solution.pushes()),
        Some(Outcome::Solved { solution, .. }) => {
            format!("at most {}", words::pushes(solution.pushes()))
        }
        Some(Outcome::Unsolvable) => "unsolvable".into(),
        Some(Outcome::Unknown { lower_bound }) => {
            format!("at least {}", words::pushes(*lower_bound))
        }
    }
}

fn still(position: &Position) -> Scene {
    Scene::still(Tiles::of(position.board()), position.boxes(), Some(position.player()))
}
