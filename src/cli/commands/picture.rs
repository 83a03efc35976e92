//! `sokoban picture`: a position as a PNG, or its solution as an animated GIF.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::interrupt::Interrupt;
use crate::cli::limits::LimitFlags;
use crate::cli::selection::{self, Name, SOURCE};
use crate::cli::solutions::{Steps, play_after};
use crate::cli::{answer, output};
use crate::picture::{Extent, Print, Scene, Tiles, write_gif};
use crate::rules::Metric;
use crate::solver::{Aim, Outcome, Solver};
use crate::store::ThemeName;

/// Draw a position as a PNG, or its solution as an animated GIF
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban picture first-steps --level 5 --output five.png
  sokoban picture porch --level 9 --solution --theme light --output nine.gif")]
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
    /// A square is 12 times N pixels wide [default: 3, or less for a large level]
    #[arg(long, value_name = "N")]
    scale: Option<NonZeroU16>,
    /// The colours
    #[arg(long, value_name = "NAME", value_enum, default_value_t, ignore_case = true)]
    theme: ThemeName,
    /// The file to write, ending in .png or .gif
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten, next_help_heading = "Limits of --solution")]
    limits: LimitFlags,
}

pub fn run(arguments: &Picture, interrupt: Interrupt) -> Result<Exit> {
    let path = &arguments.output;
    let ends_in = |ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    match (ends_in("png"), ends_in("gif")) {
        (false, false) => bail!("--output must end in .png or .gif"),
        (true, _) if arguments.solution => bail!("--solution moves, so --output must end in .gif"),
        _ => {}
    }
    let (source, exit) = selection::open(&arguments.source)?;
    let entry = selection::one(&source, arguments.level)?;
    let mut position = entry.level.position()?;
    let opening = play_after(&mut position, arguments.after.as_ref())?;
    let (board, scale) = (position.board(), arguments.scale.map(NonZeroU16::get));
    let print = Print::new(Extent::of(board), scale, arguments.theme)?;

    let mut moves = Vec::new();
    if arguments.solution {
        let (limits, cancel) =
            (arguments.limits.limits(Aim::FewestPushes), interrupt.into_cancel());
        let report = Solver::for_play(board).solve(&position, &limits, &cancel, |_| {});
        output::remark(format_args!(
            "{}: {}",
            Name(entry),
            answer::describe(&report, Metric::Pushes)
        ));
        match (report.outcome.solution(), &report.outcome) {
            _ if cancel.is_cancelled() => return Ok(Exit::Interrupted),
            (Some(solution), _) => moves.extend(solution.moves()),
            (None, Outcome::Unsolvable) => return Ok(exit.max(Exit::Negative)),
            (None, _) => return Ok(exit.max(Exit::NoAnswer)),
        }
    }
    let mut scene = Scene::still(Tiles::of(board), position.boxes(), Some(position.player()));
    scene.facing = opening.last().map_or(scene.facing, |step| step.direction());
    let write = |mut out: BufWriter<File>| match ends_in("gif") {
        true => write_gif(print, scene, &moves, out),
        false => print.write_png(&scene, &mut out).and_then(|()| out.flush()),
    };
    (File::create(path).map(BufWriter::new).and_then(write))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(exit)
}
