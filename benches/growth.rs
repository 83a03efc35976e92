//! Time and memory of the commands at the usual size of a file, a folder, a library and a home, and
//! at ten times that size. Neither may grow faster than the input.
//!
//! Each command runs in a process of its own, whose peak memory only Linux tells.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, iter};

use anyhow::{Result, ensure};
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

const CASES: [Case; 6] = [
    Case { name: "file, levels", usual: 2000, prepare: file, command: "list file.sok" },
    Case { name: "folder, files", usual: 1000, prepare: folder, command: "list folder" },
    Case { name: "import, packs", usual: 200, prepare: folder, command: "import folder" },
    Case { name: "library, packs", usual: 200, prepare: library, command: "list" },
    Case { name: "home, solved", usual: 1000, prepare: home, command: "export" },
    Case { name: "home, solved", usual: 1000, prepare: home, command: "list" },
];

fn main() -> Result<ExitCode> {
    if let Some(file) = env::var_os(PEAK_FILE) {
        let code = sokoban::run_program();
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        fs::write(file, peak.unwrap_or_default().trim_end_matches("kB").trim())?;
        return Ok(code);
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
    let desk = TempDir::new()?;
    (case.prepare)(desk.path(), size)?;
    let mut command = Command::new(env::current_exe()?);
    command.args(case.command.split(' ')).current_dir(&desk);
    command.env("SOKOBAN_HOME", "home").env(PEAK_FILE, "peak");
    let began = Instant::now();
    let output = command.stdout(Stdio::null()).output()?;
    let time = began.elapsed();
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let kibibytes = fs::read_to_string(desk.path().join("peak"))?.parse().unwrap_or(f64::NAN);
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

fn file(desk: &Path, size: usize) -> Result<()> {
    Ok(fs::write(desk.join("file.sok"), levels(0..size))?)
}

fn folder(desk: &Path, size: usize) -> Result<()> {
    packs(&desk.join("folder"), size)
}

fn library(desk: &Path, size: usize) -> Result<()> {
    packs(&desk.join("home/packs"), size)
}

fn packs(folder: &Path, count: usize) -> Result<()> {
    fs::create_dir_all(folder)?;
    for pack in 0..count {
        fs::write(folder.join(format!("set-{pack}.sok")), levels(10 * pack..10 * (pack + 1)))?;
    }
    Ok(())
}

/// One pack, all solved, saved as docs/saves.md describes.
fn home(desk: &Path, size: usize) -> Result<()> {
    let results = desk.join("home/progress/results");
    fs::create_dir_all(&results)?;
    fs::create_dir_all(desk.join("home/packs"))?;
    fs::write(desk.join("home/packs/halls.sok"), levels(0..size))?;
    for number in 0..size {
        let board = board(number);
        let digest = Sha256::digest(board.join("\n") + "\n");
        let id: String = digest[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        let saved = serde_json::json!({
            "version": 1, "board": board, "pack": "Halls", "title": format!("Hall {number}"),
            "own": { "by_pushes": "RR", "by_moves": "RR" }, "helped": null,
        });
        fs::write(results.join(format!("{id}.json")), saved.to_string())?;
    }
    Ok(())
}
