//! How fast is the binary as an engine for programs, pipes included?
//!
//! `cargo bench --bench engine -- FILE` measures on one core, with the levels of FILE, such as
//! Boxoban's: all options of each start, a random walk, and a long run of requests on many boards.
//! Then it generates a data set, on every core.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use sokoban::{Collection, Direction, Position};

const PROGRAM: &str = env!("CARGO_BIN_EXE_sokoban");
const MEMORY_MIB: &str = "64";

fn main() -> Result<()> {
    let file = env::args().skip(1).find(|it| it != "--bench").context("name a level file")?;
    let levels = Collection::read(&file, &fs::read(&file)?)?.levels;
    let starts = levels.iter().map(|level| level.position()).collect::<Result<Vec<_>, _>>()?;
    all_options(&file)?;
    random_walks(&starts)?;
    many_boards(&starts)?;
    data_set()
}

/// What the program prints, and how long that takes.
fn run(arguments: &[&str]) -> Result<(String, Duration)> {
    let began = Instant::now();
    let output = Command::new(PROGRAM).args(arguments).stderr(Stdio::null()).output()?;
    ensure!(output.status.success(), "{arguments:?} failed");
    Ok((String::from_utf8(output.stdout)?, began.elapsed()))
}

fn all_options(file: &str) -> Result<()> {
    let best_of_five = |command| -> Result<Duration> {
        let mut best = Duration::MAX;
        for _ in 0..5 {
            let (out, time) = run(&[command, file, "--threads", "1", "--format", "json"])?;
            ensure!(!out.contains("\"unknown\""), "something is not proven");
            best = best.min(time);
        }
        Ok(best)
    };
    let (solve, analyze) = (best_of_five("solve")?, best_of_five("analyze")?);
    let ratio = analyze.div_duration_f64(solve);
    println!("solve {solve:.2?}, analyze {analyze:.2?}: {ratio:.1} times as long");
    Ok(())
}

fn random_walks(starts: &[Position]) -> Result<()> {
    let mut engine = Engine::start()?;
    let mut times = Vec::new();
    for start in starts.iter().take(100) {
        times.extend(engine.walk(start.clone(), 100, 0)?);
    }
    println!("{} requests along random walks: {}", times.len(), summary(&times));
    Ok(())
}

/// Each level makes several boards, each further to the right. The engine sees no likeness in them.
fn many_boards(starts: &[Position]) -> Result<()> {
    let mut engine = Engine::start()?;
    let mut times = Vec::new();
    for (number, start) in starts.iter().cycle().take(10_000).enumerate() {
        times.extend(engine.walk(start.clone(), 10, number / starts.len())?);
    }
    let (first, last) = (summary(&times[..10_000]), summary(&times[90_000..]));
    println!("100,000 requests on 10,000 boards\n  first tenth: {first}\n  last tenth: {last}");
    let status = fs::read_to_string(format!("/proc/{}/status", engine.process.id()));
    let peak = status.iter().flat_map(|it| it.lines()).find_map(|it| it.strip_prefix("VmHWM:"));
    println!("  peak memory {}, of {MEMORY_MIB} MiB", peak.map_or("unknown", str::trim));
    Ok(())
}

fn data_set() -> Result<()> {
    let flags = "generate --size 10x10 --boxes 4 --par 15-25 --count 1000 --seed 1 --format json";
    let (out, time) = run(&Vec::from_iter(flags.split(' ')))?;
    let levels = Collection::read("generated", out.as_bytes())?.levels;
    let distinct =
        levels.iter().map(|level| level.position()).collect::<Result<HashSet<_>, _>>()?;
    println!("{} distinct levels generated in {time:.2?}", distinct.len());
    Ok(())
}

fn summary(times: &[Duration]) -> String {
    let mut times = times.to_vec();
    times.sort_unstable();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let (median, slow) = (times[times.len() / 2], times[times.len() * 99 / 100]);
    format!("median {median:.0?}, mean {mean:.0?}, 99th percentile {slow:.1?}")
}

struct Engine {
    process: Child,
    answers: BufReader<ChildStdout>,
    random: ChaCha8Rng,
}

impl Engine {
    fn start() -> Result<Self> {
        let mut command = Command::new(PROGRAM);
        command.args(["analyze", "--requests", "--threads", "1", "--memory-limit", MEMORY_MIB]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().context("it has a pipe")?);
        Ok(Self { process, answers, random: ChaCha8Rng::seed_from_u64(0) })
    }

    /// The time of each request along a walk of legal steps. The board gets `margin` more walls on
    /// its left.
    fn walk(
        &mut self,
        mut position: Position,
        steps: usize,
        margin: usize,
    ) -> Result<Vec<Duration>> {
        let mut times = Vec::new();
        for _ in 0..steps {
            let widen = |row| "#".repeat(margin) + row;
            let rows = Vec::from_iter(position.to_string().lines().map(widen));
            let request = format!("{}\n", serde_json::json!({ "board": rows }));
            let mut answer = String::new();
            let began = Instant::now();
            self.process.stdin.as_mut().context("it has a pipe")?.write_all(request.as_bytes())?;
            self.answers.read_line(&mut answer)?;
            times.push(began.elapsed());
            ensure!(
                answer.contains("\"options\":[") && !answer.contains("\"unknown\""),
                "{answer}"
            );
            Direction::ALL.sample(&mut self.random, 4).find(|&&way| position.step(way).is_ok());
        }
        Ok(times)
    }
}
