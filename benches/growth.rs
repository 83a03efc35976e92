//! Time and memory of the commands at the usual size of a file, a folder, a library and a home, and
//! at ten times that size. Neither may grow faster than the input.
//!
//! Each command runs in a process of its own, whose peak memory only Linux tells.
//!
//! `cargo bench --bench growth -- PROGRAM` instead compares start-up and `list` with those of
//! PROGRAM, a build of release 0.2, in a home of 50,000 solved levels.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, iter};

use anyhow::{Result, ensure};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

/// In a process that is to be the program: the file for its peak memory.
const PEAK_FILE: &str = "SOKOBAN_BENCH_PEAK";
const RUNS: usize = 3;

struct Case {
    name: &'static str,
    usual: usize,
    /// Writes an input of the given size into a folder.
    prepare: fn(&Path, usize) -> Result<()>,
    command: &'static str,
}

const CASES: [Case; 7] = [
    Case { name: "file, levels", usual: 2000, prepare: file, command: "list file.sok" },
    Case { name: "folder, files", usual: 1000, prepare: folder, command: "list folder" },
    Case { name: "import, packs", usual: 200, prepare: folder, command: "import folder" },
    Case { name: "library, packs", usual: 200, prepare: library, command: "list" },
    Case { name: "home, solved", usual: 1000, prepare: home, command: "export" },
    Case { name: "home, solved", usual: 1000, prepare: home, command: "list" },
    Case {
        name: "level, solutions",
        usual: 2000,
        prepare: wins,
        command: "import wins.sok --as-mine",
    },
];

fn main() -> Result<ExitCode> {
    if let Some(file) = env::var_os(PEAK_FILE) {
        let code = sokoban::run_program();
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        fs::write(file, peak.unwrap_or_default().trim_end_matches("kB").trim())?;
        return Ok(code);
    }
    if let Some(old) = env::args().skip(1).find(|it| it != "--bench") {
        return compare(&old).map(|()| ExitCode::SUCCESS);
    }
    for case in &CASES {
        let (time, memory) = best_of_runs(case, case.usual)?;
        let (long, much) = best_of_runs(case, 10 * case.usual)?;
        println!(
            "{:15} {:14} {:5}: {:5} ms {memory:5.1} MiB; ten times: {:5} ms {much:5.1} MiB \
             ({:.1} and {:.1} times)",
            case.name,
            case.command,
            case.usual,
            time.as_millis(),
            long.as_millis(),
            long.div_duration_f64(time),
            much / memory,
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// The shortest time, with the MiB of that run.
fn best_of_runs(case: &Case, size: usize) -> Result<(Duration, f64)> {
    let runs = iter::repeat_with(|| run(case, size)).take(RUNS).collect::<Result<Vec<_>>>()?;
    Ok(runs.into_iter().min_by_key(|&(time, _)| time).expect("there are runs"))
}

fn run(case: &Case, size: usize) -> Result<(Duration, f64)> {
    let place = TempDir::new()?;
    (case.prepare)(place.path(), size)?;
    let mut command = Command::new(env::current_exe()?);
    command.args(case.command.split(' ')).current_dir(&place);
    command.env("SOKOBAN_HOME", "home").env(PEAK_FILE, "peak");
    let began = Instant::now();
    let output = command.stdout(Stdio::null()).output()?;
    let time = began.elapsed();
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let kibibytes = fs::read_to_string(place.path().join("peak"))?.parse().unwrap_or(f64::NAN);
    Ok((time, kibibytes / 1024.0))
}

/// Rows that take `RR`, and differ for each `number`.
fn board(number: usize) -> [String; 2] {
    let niches = format!("-{number:017b}").replace('0', "-").replace('1', "#");
    [format!("{:-<18}", "@$-."), niches]
}

fn levels(numbers: impl Iterator<Item = usize>) -> String {
    let wall = "#".repeat(20);
    let level = |number| {
        let [top, bottom] = board(number);
        format!("{wall}\n#{top}#\n#{bottom}#\n{wall}\nTitle: Hall {number}\n\nSolution\nRR\n\n")
    };
    numbers.map(level).collect()
}

fn file(place: &Path, size: usize) -> Result<()> {
    Ok(fs::write(place.join("file.sok"), levels(0..size))?)
}

/// One level, with solutions that walk to and fro in different ways.
fn wins(place: &Path, size: usize) -> Result<()> {
    let walk = |number: usize| format!("{number:017b}").replace('0', "ud").replace('1', "du");
    let games = String::from_iter((0..size).map(|it| format!("\nSolution\n{}R\n", walk(it))));
    Ok(fs::write(place.join("wins.sok"), format!("#####\n# ###\n#@$.#\n# ###\n#####\n{games}"))?)
}

fn folder(place: &Path, size: usize) -> Result<()> {
    packs(&place.join("folder"), size)
}

fn library(place: &Path, size: usize) -> Result<()> {
    packs(&place.join("home/packs"), size)
}

fn packs(folder: &Path, count: usize) -> Result<()> {
    fs::create_dir_all(folder)?;
    for pack in 0..count {
        fs::write(folder.join(format!("set-{pack}.sok")), levels(10 * pack..10 * (pack + 1)))?;
    }
    Ok(())
}

/// One pack, all solved, saved as docs/saves.md describes.
fn home(place: &Path, size: usize) -> Result<()> {
    let solved = place.join("home/progress/solved");
    fs::create_dir_all(&solved)?;
    fs::create_dir_all(place.join("home/packs"))?;
    fs::write(place.join("home/packs/halls.sok"), levels(0..size))?;
    for number in 0..size {
        let board = board(number);
        let saved = serde_json::json!({
            "version": 3, "board": board, "pack": "Halls", "title": format!("Hall {number}"),
            "solutions": [{ "moves": "RR", "manner": "clean", "origin": "played" }],
            "game": { "history": "RR", "played": 2, "helped_tries": 0 },
        });
        fs::write(solved.join(file_name(&board)), saved.to_string())?;
    }
    Ok(())
}

/// The same as [`home`], as release 0.2 saved it.
fn old_home(place: &Path, size: usize) -> Result<()> {
    let progress = place.join("home/progress");
    for folder in ["results", "solutions", "attempts", "../packs"] {
        fs::create_dir_all(progress.join(folder))?;
    }
    fs::write(place.join("home/packs/halls.sok"), levels(0..size))?;
    for number in 0..size {
        let board = board(number);
        let results = serde_json::json!({
            "version": 1, "board": board, "pack": "Halls", "title": format!("Hall {number}"),
            "own": { "by_pushes": "RR", "by_moves": "RR" },
        });
        let solutions = serde_json::json!({
            "version": 2, "board": board, "solutions": [{ "moves": "RR", "helped": false }],
        });
        let attempt = serde_json::json!({
            "version": 1, "board": board, "game": { "history": "RR", "played": 2, "helped_tries": 0 },
        });
        for (folder, saved) in
            [("results", results), ("solutions", solutions), ("attempts", attempt)]
        {
            fs::write(progress.join(folder).join(file_name(&board)), saved.to_string())?;
        }
    }
    Ok(())
}

fn file_name(board: &[String]) -> String {
    let digest = Sha256::digest(board.join("\n") + "\n");
    String::from_iter(digest[..16].iter().map(|byte| format!("{byte:02x}"))) + ".json"
}

fn compare(old: &str) -> Result<()> {
    const SOLVED: usize = 50_000;
    let new = env!("CARGO_BIN_EXE_sokoban");
    let before = TempDir::new()?;
    old_home(before.path(), SOLVED)?;
    let after = TempDir::new()?;
    home(after.path(), SOLVED)?;
    for (name, program, place) in
        [("0.2", old, &before), ("now, old files", new, &before), ("now, format 3", new, &after)]
    {
        let best = |arguments, sign: &str| -> Result<Duration> {
            let runs = (0..RUNS).map(|_| time_until(program, arguments, place.path(), sign));
            Ok(runs.collect::<Result<Vec<_>>>()?.into_iter().min().unwrap_or_default())
        };
        let list = best(&["list"], &format!("{SOLVED}   {SOLVED}"))?;
        let start_up = best(&[], "quit")?;
        println!("{name:15} start-up {start_up:.1?}, list {list:.1?}");
    }
    Ok(())
}

/// How long `program` takes to write `sign` to its terminal.
fn time_until(program: &str, arguments: &[&str], place: &Path, sign: &str) -> Result<Duration> {
    let terminal = native_pty_system().openpty(PtySize::default())?;
    let mut command = CommandBuilder::new(program);
    command.args(arguments);
    command.env("SOKOBAN_HOME", place.join("home"));
    command.env("TERM", "xterm-256color");
    let mut screen = terminal.master.try_clone_reader()?;
    let mut keyboard = terminal.master.take_writer()?;
    let began = Instant::now();
    let mut child = terminal.slave.spawn_command(command)?;
    drop(terminal.slave);
    let mut written = Vec::new();
    while !String::from_utf8_lossy(&written).contains(sign) {
        let mut chunk = [0; 4096];
        let length = screen.read(&mut chunk)?;
        ensure!(length > 0, "no {sign:?} in {}", written.escape_ascii());
        written.extend(&chunk[..length]);
        // Every real terminal tells its attributes, and the first frame waits a moment for that.
        if chunk[..length].windows(3).any(|it| it == b"\x1b[c") {
            keyboard.write_all(b"\x1b[?62c")?;
        }
    }
    let time = began.elapsed();
    _ = child.kill();
    child.wait()?;
    Ok(time)
}
