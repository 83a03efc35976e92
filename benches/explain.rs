//! How much of a file of positions is explained, and how well.
//!
//! `cargo bench --bench explain -- [FILE] [--seconds S] [--every N]` explains each level of FILE, or
//! else of a built-in pack, on one core. Whether a blamed box is needless is judged by a plain search.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use sokoban::internals::can_go_home;
use sokoban::{Collection, DeadEnd, DeadEndKind, Limits, Position, Purpose, Step, explain};

/// The positions that the plain search may take over one set of boxes.
const PATIENCE: usize = 50_000;

#[derive(Parser)]
struct Arguments {
    #[arg(default_value = "levels/first-steps.sok")]
    file: PathBuf,
    /// The time limit for each position
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,
    /// Take only every Nth position
    #[arg(long, value_name = "N", default_value_t = 1)]
    every: usize,
    /// Cargo passes this to every benchmark.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn main() -> Result<()> {
    let Arguments { file, seconds, every, .. } = Arguments::parse();
    let mut limits = Limits::default();
    limits.time = Some(Duration::from_secs_f64(seconds));
    let levels = Collection::read(&file.to_string_lossy(), &fs::read(&file)?)?.levels;
    let (mut dead_ends, mut steps, mut explained, mut times) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for level in levels.iter().step_by(every) {
        let (position, began) = (level.position()?, Instant::now());
        let explanation = explain(&position, &limits);
        times.push(began.elapsed().saturating_sub(explanation.report.elapsed));
        explained.push(explanation.dead_end.is_some() || explanation.plan.is_some());
        steps.extend(explanation.plan.iter().flat_map(|plan| plan.steps()).cloned());
        dead_ends.extend(explanation.dead_end.map(|dead_end| (position, dead_end)));
    }
    share("positions that are explained", explained);
    times.sort_unstable();
    if let (Some(median), Some(most)) = (times.get(times.len() / 2), times.last()) {
        println!("time after the search: median {median:.1?}, at most {most:.1?}");
    }
    summarise_dead_ends(&dead_ends);
    summarise_steps(&steps);
    Ok(())
}

fn summarise_dead_ends(found: &[(Position, DeadEnd)]) {
    let dead_ends = || found.iter().map(|(_, dead_end)| dead_end);
    share("dead ends that blame six boxes or fewer", dead_ends().map(|it| it.boxes.len() <= 6));
    share("dead ends that blame goals", dead_ends().map(|it| !it.goals.is_empty()));
    share("dead ends with the catch-all", dead_ends().map(|it| it.kind == DeadEndKind::Tangled));
    let of_boxes = found.iter().filter(|(_, dead_end)| dead_end.goals.is_empty());
    let verdicts: Vec<_> = of_boxes.map(|(position, it)| has_needless_box(position, it)).collect();
    share("sets of dead boxes with a needless one", verdicts.iter().map(|&it| it == Some(true)));
    share("sets of dead boxes too large to judge", verdicts.iter().map(Option::is_none));
    tally("kinds", dead_ends().map(|dead_end| dead_end.kind.name()));
}

fn has_needless_box(position: &Position, DeadEnd { boxes, .. }: &DeadEnd) -> Option<bool> {
    let without = |index| [&boxes[..index], &boxes[index + 1..]].concat();
    let verdicts: Vec<_> =
        (0..boxes.len()).map(|it| can_go_home(position, &without(it), PATIENCE)).collect();
    if verdicts.contains(&Some(false)) {
        Some(true)
    } else {
        (!verdicts.contains(&None)).then_some(false)
    }
}

fn summarise_steps(steps: &[Step]) {
    let not_home = steps.iter().filter(|step| step.purpose != Purpose::Home);
    share("steps other than home that name a box", not_home.map(|step| step.serves.is_some()));
    tally("purposes", steps.iter().map(|step| step.purpose.name()));
}

fn share(name: &str, answers: impl IntoIterator<Item = bool>) {
    let (yes, all) =
        answers.into_iter().fold((0, 0), |(yes, all), it| (yes + u32::from(it), all + 1));
    println!("{name}: {yes} of {all} ({:.1}%)", 100.0 * f64::from(yes) / f64::from(all.max(1)));
}

fn tally(title: &str, names: impl Iterator<Item = &'static str>) {
    let mut counts = BTreeMap::<_, usize>::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    println!("{title}: {counts:?}");
}
