//! `analyze --requests`: a JSON line in and a line out, until the input ends.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use lru::LruCache;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::analysis::{AnalysisFields, Examined};
use super::answer::Finding;
use super::batch::MIB;
use super::output;
use crate::analysis::{Allowance, Analyzer};
use crate::formats::{Collection, parse_moves};
use crate::rules::{Board, Direction, Position};
use crate::solver::{Aim, Cancel, Limits};

/// The largest board fits in a tenth of this.
const LONGEST_LINE: usize = MIB;
/// What is known of earlier boards may take one part in so many of the memory, and at most so much.
const KEPT_PARTS: usize = 4;
const MOST_KEPT: usize = 256 * MIB;

/// Each field is read on its own, so that the answer to a bad one still has the `id`.
#[derive(Deserialize)]
struct Request<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    board: Option<&'a RawValue>,
    #[serde(borrow)]
    after: Option<&'a RawValue>,
    #[serde(borrow)]
    moves: Option<&'a RawValue>,
}

#[derive(Serialize)]
struct Reply<'a> {
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    fields: AnalysisFields<'a>,
}

/// Answers each line of `input` within `limits`, and flushes `out` after each. Blank lines get no
/// answer.
pub(super) fn serve(
    mut input: impl BufRead,
    out: &mut impl Write,
    limits: &Limits,
) -> io::Result<()> {
    let mut server = Server::new(limits);
    let mut line = Vec::new();
    loop {
        line.clear();
        if input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let request = if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(anyhow!("the line is longer than {} MiB", LONGEST_LINE / MIB))
        } else {
            match line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii() {
                [] => continue,
                text => Request::read(text),
            }
        };
        let id = request.as_ref().ok().and_then(|request| request.id);
        let (finding, examined) = match request.and_then(|request| server.answer(&request)) {
            Ok((finding, examined)) => (finding, Some(examined)),
            Err(error) => (Finding::Invalid(format!("{error:#}")), None),
        };
        let fields = AnalysisFields::new(&finding, examined.as_ref());
        output::write_json(out, &Reply { id, fields })?;
        out.flush()?;
    }
}

impl<'a> Request<'a> {
    fn read(line: &'a [u8]) -> Result<Self> {
        // Serde would take the items of a list for the fields.
        ensure!(
            line.starts_with(b"{"),
            "a request is a JSON object, such as {{\"board\": \"#@$.#\"}}"
        );
        serde_json::from_slice(line).context("the line is not a JSON object")
    }

    fn start(&self) -> Result<Position> {
        let rows =
            joined(self.board.context("the request has no board")?, "\n").context("board")?;
        match &Collection::read("board", rows.as_bytes())?.levels[..] {
            [level] => Ok(level.position()?),
            levels => bail!("board: there are {} levels here, and not one", levels.len()),
        }
    }
}

fn steps(moves: &RawValue) -> Result<Vec<Direction>> {
    Ok(parse_moves(&joined(moves, " ")?)?)
}

/// The text of a string, or of a list of strings with `separator` between them.
fn joined(value: &RawValue, separator: &str) -> Result<String> {
    let list =
        || serde_json::from_str(value.get()).map(|it: Vec<String>| it.iter().join(separator));
    let text = serde_json::from_str(value.get()).or_else(|_| list());
    text.map_err(|_| anyhow!("give a string, or a list of strings"))
}

/// An analyzer for each board that was asked about lately.
struct Server {
    limits: Limits,
    analyzers: LruCache<Board, Analyzer>,
    /// What they hold together.
    kept_bytes: usize,
}

impl Server {
    fn new(limits: &Limits) -> Self {
        let limits = Limits { memory: limits.usable_memory(), ..limits.clone() };
        Self { limits, analyzers: LruCache::unbounded(), kept_bytes: 0 }
    }

    fn answer(&mut self, request: &Request) -> Result<(Finding, Examined)> {
        let mut position = request.start()?;
        let after = request.after.map(steps).transpose().context("after")?;
        let opening = position.play(after.unwrap_or_default()).context("after")?;
        let play = request.moves.map(steps).transpose().context("moves")?;

        let board = position.board().clone();
        let mut analyzer = self.take(&board);
        let limits = Limits { memory: self.limits.memory - self.kept_bytes, ..self.limits.clone() };
        let allowance = &mut Allowance::new(&limits, &Cancel::new());
        let report = analyzer.search(&position, Aim::FewestPushes, allowance);
        let examined = Examined::new(&mut analyzer, position, report.clone(), play, allowance);
        self.kept_bytes += analyzer.bytes();
        self.analyzers.put(board, analyzer);
        Ok((Finding::Searched { report: Box::new(report), opening, known: None }, examined))
    }

    /// Takes out the analyzer of `board`, and drops the oldest of the others until they leave it
    /// most of the memory.
    fn take(&mut self, board: &Board) -> Analyzer {
        let known = self.analyzers.pop(board);
        self.kept_bytes -= known.as_ref().map_or(0, Analyzer::bytes);
        while self.kept_bytes > MOST_KEPT.min(self.limits.memory / KEPT_PARTS)
            && let Some((_, oldest)) = self.analyzers.pop_lru()
        {
            self.kept_bytes -= oldest.bytes();
        }
        known.unwrap_or_else(|| Analyzer::new(board))
    }
}

/// Panics unless every line of `bytes` that is not blank gets one JSON line as its answer.
pub fn check_any_requests(bytes: &[u8]) {
    let limits = Limits { time: None, nodes: Some(200), memory: 32 * MIB, ..Limits::default() };
    let mut out = Vec::new();
    serve(bytes, &mut out, &limits).expect("memory can be read and written");
    let is_blank = |line: &[u8]| {
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        line.len() <= LONGEST_LINE && text.trim_ascii().is_empty()
    };
    let requests = bytes.split(|&byte| byte == b'\n').filter(|line| !is_blank(line));
    let answers = out.split_inclusive(|&byte| byte == b'\n');
    assert_eq!(answers.clone().count(), requests.count());
    for answer in answers {
        #[derive(Deserialize)]
        struct Answer {
            status: String,
            error: Option<String>,
        }
        let Answer { status, error } = serde_json::from_slice(answer).expect("an answer is JSON");
        assert_eq!(status == "invalid", error.is_some());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn ask(server: &mut Server, board: &str) -> u64 {
        let line = serde_json::json!({ "board": board }).to_string();
        match server.answer(&Request::read(line.as_bytes()).unwrap()).unwrap().0 {
            Finding::Searched { report, .. } => report.nodes,
            _ => panic!("{board} is valid"),
        }
    }

    fn room(width: usize) -> String {
        format!("#-----{0}#\n#@$--.{0}#\n#-----{0}#\n#-$-.-{0}#", "-".repeat(width))
    }

    #[test]
    fn a_board_is_remembered_until_others_need_its_memory() {
        let mut server = Server::new(&Limits { memory: MIB, ..Limits::default() });
        assert!(ask(&mut server, &room(0)) > 0);
        ask(&mut server, &room(1));
        assert_eq!(ask(&mut server, &room(0)), 0);
        for width in 2..40 {
            ask(&mut server, &format!("#@${}.#", "-".repeat(width)));
            let kept: usize = server.analyzers.iter().map(|(_, it)| it.bytes()).sum();
            assert!(kept == server.kept_bytes && kept < MIB / 2);
        }
        assert!(ask(&mut server, &room(0)) > 0);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_lines_get_one_answer_each(
            lines in r##"(\{("id":(1e999|\[\]|"é"),)?"board":("#[@$.* #]{2,6}#"|7|\["#@\$ \.#"\])(,"(after|moves)":"[lrx3(, ]{0,4}")?\}?|.{0,4})(\r?\n\{"board":"#@\$\.#"\}\n{0,2})?"##,
        ) {
            check_any_requests(lines.as_bytes());
        }
    }
}
