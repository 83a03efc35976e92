//! The command line, through the real binary.

mod analyzing;
mod explaining;
mod library;
mod limits;
mod mine;
mod pictures;
mod proofs;
mod solving;
mod sources;
mod usage;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_sokoban");

/// It takes `rRR`.
const CORRIDOR: &str = "#######\n#@ $ .#\n#######\n";
const UNSOLVABLE: &str = "#####\n#@.$#\n#####\n";
const INVALID: &str = "####\n#@.#\n####\n";

/// An empty folder to work in, with a home of its own.
struct Sandbox(TempDir);

#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Self {
        // The usual prefix starts with a dot, and hidden folders are passed over.
        Self(TempDir::with_prefix("sandbox").unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments.split_whitespace());
        command.current_dir(self.0.path()).env("SOKOBAN_HOME", self.path(".home"));
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let output = command.write_stdin(input.as_ref()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Run {
    fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every JSON record, as text.
    fn column(&self, field: &str) -> Vec<String> {
        let text = |record: &Value| match &record[field] {
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        self.records().iter().map(text).collect()
    }

    #[track_caller]
    fn assert_refused(&self, words: &str) {
        assert!(self.code == 2 && self.err.contains(words), "no {words:?} in {self:?}");
    }
}

/// A hall of 196 boxes that must all be packed into one corner: far beyond any proof.
fn warehouse() -> String {
    let sign = |row: usize, column: usize| {
        let is_box = [row, column].iter().all(|&at| at % 2 == 0 && (4..32).contains(&at));
        match (row, column) {
            (0 | 35, _) | (_, 0 | 35) => '#',
            (34, 34) => '@',
            (..=14, ..=14) => ['.', '*'][usize::from(is_box)],
            _ => [' ', '$'][usize::from(is_box)],
        }
    };
    (0..36).flat_map(|row| (0..36).map(move |column| sign(row, column)).chain(['\n'])).collect()
}
