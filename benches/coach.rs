//! Simulated play with mistakes, one push a second: how soon is the exact count there?
//!
//! `cargo bench --bench coach -- [FILE] [--levels N]` plays the levels of FILE, or else the built-in
//! ones. Each game is written out beforehand with a solver of its own, so the player learns nothing
//! from the coach under test, nor the coach from the player. With `--first-hint` it measures only
//! how long the first hint takes on a level that was just opened, and then the whole plan. With `--moves` the coach
//! counts moves, and the same games are played step by step, five steps a second.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sokoban::internals::{Activity, Analyst, Coach, Game, Reply};
use sokoban::{Cancel, Collection, Limits, Metric, Position, Solver};

const THINKING: Duration = Duration::from_secs(1);
const THINKING_PER_STEP: Duration = Duration::from_millis(200);
const FRAME: Duration = Duration::from_millis(16);
const HINT_PATIENCE: Duration = Duration::from_secs(10);
/// The share of pushes that are chosen at random.
const CARELESSNESS: f64 = 0.15;

#[derive(Parser)]
struct Arguments {
    file: Option<PathBuf>,
    /// Play only the first N levels
    #[arg(long, value_name = "N")]
    levels: Option<usize>,
    /// Time the first hint on each level, and play no game
    #[arg(long)]
    first_hint: bool,
    /// Count moves, and time each step
    #[arg(long, conflicts_with = "first_hint")]
    moves: bool,
    /// Cargo passes this to every benchmark.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

/// The game as it stands at the start, after a push, or after going back from a dead end.
struct Turn {
    game: Game,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Planned,
    Random,
    NoPush,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut starts = read_levels(arguments.file)?;
    starts.truncate(arguments.levels.unwrap_or(usize::MAX));
    if arguments.first_hint {
        time_first_hints(&starts);
    } else {
        play(&starts, if arguments.moves { Metric::Moves } else { Metric::Pushes });
    }
    Ok(())
}

fn read_levels(file: Option<PathBuf>) -> Result<Vec<Position>> {
    let mut files = match file {
        Some(file) => vec![file],
        None => fs::read_dir("levels")?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?,
    };
    files.sort();
    let mut starts = Vec::new();
    for file in files {
        for level in Collection::read(&file.to_string_lossy(), &fs::read(&file)?)?.levels {
            starts.push(level.position()?);
        }
    }
    Ok(starts)
}

fn time_first_hints(starts: &[Position]) {
    for (number, start) in (1..).zip(starts) {
        let (opened, mut sitting) = (Instant::now(), Sitting::new(start, Metric::Pushes));
        sitting.follow(&Game::new(start.clone()));
        while sitting.coach.hint().is_none() && sitting.hear(opened + HINT_PATIENCE) {}
        match sitting.coach.hint() {
            Some(_) => {
                let (wait, asked) = (opened.elapsed(), Instant::now());
                let steps = sitting.coach.steps().map_or(0, |plan| plan.steps().len());
                let planning = asked.elapsed();
                println!(
                    "level {number}: a hint after {wait:.2?}; {steps} steps in {planning:.2?}"
                );
            }
            None => println!("level {number}: no hint"),
        }
    }
}

fn play(starts: &[Position], metric: Metric) {
    let unit = if metric == Metric::Moves { "steps" } else { "pushes" };
    let mut waits = Vec::new();
    for (number, start) in (1..).zip(starts) {
        let Some(turns) = script(start, &mut ChaCha8Rng::seed_from_u64(number)) else {
            println!("level {number}: left out, as the player found no solution");
            continue;
        };
        let (mut sitting, before) = (Sitting::new(start, metric), waits.len());
        for Turn { game, kind } in
            if metric == Metric::Moves { step_by_step(&turns) } else { turns }
        {
            let is_step = metric == Metric::Moves && kind != Kind::NoPush;
            let wait = sitting.think(&game, if is_step { THINKING_PER_STEP } else { THINKING });
            waits.extend((kind != Kind::NoPush).then_some((kind, wait)));
        }
        let late = waits[before..].iter().filter(|(_, wait)| *wait > FRAME).count();
        if late > 0 {
            println!("level {number}: late after {late} of {} {unit}", waits.len() - before);
        }
    }
    summarise(&format!("all {unit}"), waits.iter().map(|&(_, wait)| wait).collect());
    waits.retain(|&(kind, _)| kind == Kind::Random);
    summarise(&format!("random {unit}"), waits.iter().map(|&(_, wait)| wait).collect());
}

/// The player follows a solution but for careless pushes. After one it plans anew; if it finds no
/// plan, it blunders on for up to two pushes and then goes back.
fn script(start: &Position, random: &mut ChaCha8Rng) -> Option<Vec<Turn>> {
    let mut solver = Solver::new(start.board());
    let mut plan_from = |game: &Game, seconds| {
        let mut limits = Limits::default();
        limits.time = Some(Duration::from_secs(seconds));
        let report = solver.solve(game.position(), &limits, &Cancel::new(), |_| {});
        let mut planned = game.clone();
        planned.play(report.outcome.solution()?.moves().iter().map(|step| step.direction()));
        Some(planned.push_list().to_vec())
    };
    let mut game = Game::new(start.clone());
    let mut turns = vec![Turn { game: game.clone(), kind: Kind::NoPush }];
    let mut plan = plan_from(&game, 30)?;
    // On some levels careless pushes lose more than the others gain.
    let careless_turns = 2 * plan.len();
    while let Some(&push) = plan.get(game.push_list().len()) {
        if turns.len() > careless_turns || !random.random_bool(CARELESSNESS) {
            game.push(push);
            turns.push(Turn { game: game.clone(), kind: Kind::Planned });
            continue;
        }
        let before = game.pushes();
        turns.extend(push_at_random(&mut game, random));
        if let Some(new_plan) = plan_from(&game, 1) {
            plan = new_plan;
        } else {
            let blunders = 0..random.random_range(0..=2);
            turns.extend(blunders.filter_map(|_| push_at_random(&mut game, random)));
            game.rewind_to(before);
            turns.push(Turn { game: game.clone(), kind: Kind::NoPush });
        }
    }
    Some(turns)
}

/// The same game with a turn for each step. A walk is of the kind of the push that it leads to.
fn step_by_step(turns: &[Turn]) -> Vec<Turn> {
    let (mut game, mut steps) = (turns[0].game.clone(), Vec::new());
    for turn in turns {
        if turn.kind == Kind::NoPush {
            game.clone_from(&turn.game);
            steps.push(Turn { game: game.clone(), kind: turn.kind });
        }
        for step in &turn.game.moves()[game.moves().len()..] {
            game.play([step.direction()]);
            steps.push(Turn { game: game.clone(), kind: turn.kind });
        }
    }
    steps
}

fn push_at_random(game: &mut Game, random: &mut ChaCha8Rng) -> Option<Turn> {
    game.push(*game.position().legal_pushes().choose(random)?);
    Some(Turn { game: game.clone(), kind: Kind::Random })
}

/// A coach and its analyst, joined as in the game.
struct Sitting {
    coach: Coach,
    analyst: Analyst,
    replies: Receiver<Reply>,
}

impl Sitting {
    fn new(start: &Position, metric: Metric) -> Self {
        let (tell, replies) = mpsc::channel();
        let analyst = Analyst::spawn(move |reply| _ = tell.send(reply));
        let mut coach = Coach::new(start, None);
        coach.count_in(metric);
        Self { coach, analyst, replies }
    }

    /// Gives the coach `time` with `game`, and returns when it had the exact count.
    fn think(&mut self, game: &Game, time: Duration) -> Duration {
        let (pushed, mut wait) = (Instant::now(), Duration::MAX);
        self.follow(game);
        loop {
            if self.coach.count().is_some_and(|count| count.is_proven()) {
                wait = wait.min(pushed.elapsed());
            }
            if !self.hear(pushed + time) {
                return wait;
            }
        }
    }

    fn follow(&mut self, game: &Game) {
        if let Some(job) = self.coach.follow(game) {
            self.analyst.submit(job);
        }
    }

    /// Waits for one reply. An analyst at rest would do nothing until `deadline`, so that wait is
    /// skipped.
    fn hear(&mut self, deadline: Instant) -> bool {
        let left = deadline.checked_duration_since(Instant::now());
        let left = left.filter(|_| self.coach.activity() != Activity::Resting);
        let reply = left.and_then(|left| self.replies.recv_timeout(left).ok());
        reply.map(|reply| self.coach.hear(reply)).is_some()
    }
}

fn summarise(name: &str, mut waits: Vec<Duration>) {
    waits.sort_unstable();
    let share =
        |limit| 100.0 * waits.partition_point(|&it| it <= limit) as f64 / waits.len() as f64;
    println!(
        "{name}: {}; exact within {FRAME:?}: {:.2}%; within {THINKING:?}: {:.2}%; median {:.1?}",
        waits.len(),
        share(FRAME),
        share(THINKING),
        waits.get(waits.len() / 2).copied().unwrap_or_default(),
    );
}
