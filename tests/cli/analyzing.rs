//! `analyze`, its requests, and `generate` for data sets.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use super::*;

const ROOM: &str = "#######\n#     #\n#@$ . #\n#     #\n#######\n";

#[test]
fn every_legal_push_gets_a_verdict_beside_the_record_of_solve() {
    let sandbox = Sandbox::new();
    let run = sandbox.pipe(ROOM, "analyze - --after R --format json");
    let option = |direction, verdict, cost: Option<u32>| json!({"box": [2, 3], "direction": direction, "verdict": verdict, "cost": cost});
    let options = [
        option("left", "costly", Some(2)),
        option("up", "fatal", None),
        option("right", "best", Some(0)),
        option("down", "fatal", None),
    ];
    let mut expected = sandbox.pipe(ROOM, "solve - --after R --format json").records().remove(0);
    let record = run.records().remove(0);
    expected["seconds"] = record["seconds"].clone();
    expected["options"] = json!(options);
    expected["grade"] = Value::Null;
    assert_eq!((run.code, record), (0, expected));

    let exit = |level| sandbox.pipe(level, "analyze -").code;
    assert_eq!([exit(UNSOLVABLE), exit(INVALID)], [1, 2]);
}

#[test]
fn the_text_draws_the_pushes_and_tells_the_grade() {
    let run = Sandbox::new().pipe(ROOM, "analyze - --after R --moves up,up,right,down");
    let expected = "\
Level 1: 1 push, 1 move; no fewer pushes will do
  #####################
  ###       ^x      ###
  ###    @  $  >0   ###
  ###       vx      ###
  #####################
  [2,3] right: best
  [2,3] left: costly, +2
  [2,3] up: fatal
  [2,3] down: fatal
The moves make 1 push, and do not solve it; move 2 is the first illegal one; move 4 is fatal.
";
    assert_eq!(run.out, expected);
}

#[test]
fn a_push_that_is_not_proven_is_unknown() {
    let run = Sandbox::new().pipe(warehouse(), "analyze - --node-limit 1 --format json");
    let record = run.records().remove(0);
    let options = record["options"].as_array().unwrap();
    assert!(options.iter().any(|option| option["verdict"] == "unknown"));
    assert!(options.iter().all(|option| option["cost"].is_null()));
    assert_eq!((run.code, &record["stopped_by"]), (3, &json!("nodes")));
}

#[test]
fn each_request_is_answered_before_the_next_is_sent() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("analyze --requests");
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut answers = BufReader::new(engine.stdout.take().unwrap()).lines();
    for (after, pushes) in [("", 2), ("R", 1), ("RR", 0)] {
        writeln!(input, "{}", json!({"board": ROOM, "after": after})).unwrap();
        let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["pushes"], pushes);
    }
    drop(input);
    assert!(engine.wait().unwrap().success());
}

#[test]
fn a_bad_line_costs_only_itself() {
    let oversized = format!(r#"{{"board": "{}"}}"#, "#".repeat(3 << 20));
    let lines: [(&[u8], &str); 10] = [
        (b"\xef\xbb\xbf{\"board\": [\"#@$.#\"], \"moves\": [\"right\"]}\r", "null"),
        (b"no JSON", "JSON object"),
        (b"[1, \"#@$.#\", null, null]", "JSON object"),
        (b"{\"board\": \"\xff\"}", "JSON object"),
        (br#"{"id": 5}"#, "no board"),
        (br#"{"id": 6, "board": 7}"#, "a list of strings"),
        (br##"{"id": 7, "board": "#@$.#", "after": "l"}"##, "after: move 1"),
        (br##"{"id": 8, "board": "#@$.#", "moves": "jump"}"##, "moves: "),
        (oversized.as_bytes(), "longer than 1 MiB"),
        (br##"{"id": {"b":1.50,"a":123456789012345678901234567890}, "board": "#@$.#"}"##, "null"),
    ];
    let run =
        Sandbox::new().pipe(lines.map(|(line, _)| line).join(&b"\n\n"[..]), "analyze --requests");
    assert_eq!((run.code, run.records().len()), (0, lines.len()));
    for (error, (_, words)) in run.column("error").iter().zip(lines) {
        assert!(error.contains(words), "no {words:?} in {error:?}");
    }
    assert_eq!(run.column("id")[3..9], ["null", "5", "6", "7", "8", "null"]);
    assert!(run.out.contains(r#"{"id":{"b":1.50,"a":123456789012345678901234567890},"#));
    assert_eq!(run.records()[0]["grade"]["excess"], 0);
}

#[test]
fn generated_lines_are_levels_with_their_par_and_a_solution() {
    let sandbox = Sandbox::new();
    let made =
        sandbox.run("generate --size 7x6 --boxes 2 --par 5-7 --count 3 --seed 1 --format json");
    assert_eq!(made.column("level"), ["1", "2", "3"]);
    assert_eq!(
        sandbox.pipe(&made.out, "solve - --format json").column("pushes"),
        made.column("par")
    );
    let as_moves = made.out.replace("\"solution\"", "\"moves\"");
    let graded = sandbox.pipe(as_moves, "analyze --requests").records();
    assert_eq!(Vec::from_iter(graded.iter().map(|it| &it["grade"]["excess"])), [0, 0, 0]);
}

#[test]
fn what_cannot_be_generated_is_refused() {
    let generate = |flags| Sandbox::new().run(&format!("generate --seed 1 {flags}"));
    generate("--size 4x4").assert_refused("at least");
    generate("--size 5x5 --boxes 8").assert_refused("no room");
    generate("--style maze --boxes 2").assert_refused("one box");
    generate("--par 9-3").assert_refused("lower number");
    generate("--size 5x5 --par 90").assert_refused("no such level was found");
    generate("--size 5x3 --par 1 --count 9").assert_refused("only 1 level of 9");
}

/// It needs `python3`.
#[cfg(unix)]
#[test]
fn the_python_in_the_docs_runs() {
    let blocks = include_str!("../../docs/programs.md").split("```python\n").skip(1);
    let script: String = blocks.map(|block| block.split("```").next().unwrap()).collect();
    assert!(script.contains("first_fatal"));
    let sandbox = Sandbox::new();
    let folder = std::path::Path::new(PROGRAM).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut python = Command::new("python3");
    python.args(["-c", &script]).env("PATH", path).env("SOKOBAN_HOME", sandbox.path(".home"));
    assert!(python.status().expect("python3 is installed").success());
}

#[test]
fn a_level_that_starts_solved_is_solved_only_by_pushes_as_in_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write("solved.sok", "######\n#@*  #\n#    #\n######\n");
    let grade = |moves| sandbox.run(&format!("analyze solved.sok --moves {moves}")).out;
    assert!(grade("du").contains("The moves make 0 pushes, and do not solve it."));
    assert!(grade("RdrruL").contains("The moves solve it in 2 pushes."));
}
