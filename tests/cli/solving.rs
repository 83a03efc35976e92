//! `solve`, `optimize` and `verify`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use serde_json::json;

use crate::{CORRIDOR, INVALID, Sandbox, UNSOLVABLE, warehouse};

fn case(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)).unwrap()
}

fn table(name: &str) -> Vec<Vec<String>> {
    let text = String::from_utf8(case(name)).unwrap();
    text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
fn each_case_gets_its_answers_and_titles() {
    let sandbox = Sandbox::new();
    for row in table("cases.tsv") {
        let [file, answers, titles] = &row[..] else { panic!("{row:?}") };
        let run = sandbox.pipe(case(file), "solve - --format json");
        let pairs = run.column("status").into_iter().zip(run.column("pushes"));
        let found: Vec<_> = pairs
            .map(|(status, pushes)| if status == "optimal" { pushes } else { status })
            .collect();
        assert_eq!(found.join(" "), *answers, "{file}");
        assert!(titles.is_empty() || run.column("title").join("|") == *titles, "{file}: {run:?}");
    }
}

#[test]
fn cases_have_their_authors_and_the_causes_of_their_refusal() {
    let run = |file| Sandbox::new().pipe(case(file), "list - --format json");
    assert_eq!(run("title-block-shifted.sok").column("author"), ["Ann", "Ben", "null"]);
    assert_eq!(run("author-before-board.txt").column("author"), ["Ann", "Ben", "Cy"]);
    run("game-equals.sok").assert_refused("another game, Trioban");
    for file in ["other-signs-no-cause.txt", "other-signs-wrong-cause.txt"] {
        run(file).assert_refused("signs are not Sokoban's, which are # for a wall");
    }
}

#[test]
fn each_grid_gets_its_answer_in_order_on_any_number_of_threads() {
    let rows = table("grids.tsv");
    let grid = |row: &Vec<String>| format!("{}\n", json!(row[0].split('/').collect::<Vec<_>>()));
    let grids: String = rows.iter().map(grid).collect();
    let answers: String = rows.iter().map(|row| format!("{}\n", row[1])).collect();
    for threads in [1, 4] {
        let run =
            Sandbox::new().pipe(&grids, &format!("solve - --format pushes --threads {threads}"));
        assert_eq!((run.code, &run.out), (1, &answers));
    }
}

#[test]
fn a_record_has_every_field_and_null_for_those_that_do_not_apply() {
    let sandbox = Sandbox::new();
    sandbox.write("Two_Levels.xsb", format!("; Hall\n{CORRIDOR}\n{INVALID}"));
    let run = sandbox.run("solve Two_Levels.xsb --format json --memory-limit 200");
    let mut records = run.records();
    assert!(records[0]["seconds"].take().is_f64() && records[0]["nodes"].take().is_u64());
    let error = "Two_Levels.xsb:6: there are no boxes";
    let expected = [
        json!({"level": 1, "title": "Hall", "status": "optimal", "pushes": 2, "moves": 3,
            "metric": "pushes", "box_lines": 1, "box_changes": 1, "pushing_sessions": 1,
            "player_lines": 1,
            "lower_bound": 2, "solution": "rRR", "seconds": null, "nodes": null, "stopped_by": null,
            "error": null,
            "pack": "two_levels", "file": "Two_Levels.xsb"}),
        json!({"level": 2, "title": "2", "status": "invalid", "pushes": null, "moves": null,
            "metric": "pushes", "box_lines": null, "box_changes": null, "pushing_sessions": null,
            "player_lines": null,
            "lower_bound": null, "solution": null, "seconds": null, "nodes": null, "stopped_by": null,
            "error": error,
            "pack": "two_levels", "file": "Two_Levels.xsb"}),
    ];
    assert_eq!(records, expected);
    run.assert_refused(error);
    assert!(run.err.ends_with(" s: 1 optimal, 1 invalid\n"), "{run:?}");
}

#[test]
fn the_worst_level_sets_the_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.write("f", [CORRIDOR, UNSOLVABLE, &warehouse(), INVALID].join("\n"));
    for (last, code, lines) in [(1, 0, "2"), (2, 1, "2 -1"), (3, 3, "2 -1 ?"), (4, 2, "2 -1 ? ?")] {
        let run =
            sandbox.run(&format!("solve f --level 1-{last} --node-limit 100 --format pushes"));
        assert_eq!((run.code, run.out.trim().replace('\n', " ")), (code, lines.into()));
    }
}

#[test]
fn text_shows_the_count_and_the_moves() {
    let run = Sandbox::new().pipe(format!("; Hall\n{CORRIDOR}\n{UNSOLVABLE}"), "solve -");
    let expected =
        "Level 1 (Hall): 2 pushes, 3 moves; no fewer pushes will do\nrRR\nLevel 2: unsolvable\n";
    assert_eq!(run.out, expected);
}

#[test]
fn after_solves_from_where_the_moves_lead() {
    let solve = |moves: &str| Sandbox::new().pipe(CORRIDOR, &format!("solve - --after {moves}"));
    assert_eq!(solve("2r --format json").column("solution"), ["R"]);
    assert_eq!(solve("rrr --format pushes").out, "0\n");
    assert!(solve("rlrr --format sok").out.contains("\nSolution 5/2\nrlrRR\n"));
    solve("ru").assert_refused("move 2 (up) fails: a wall is in the way");
    solve("rx").assert_refused("'x' is not a move");
}

#[test]
fn solve_trusts_no_stored_solution_and_its_sok_loses_nothing() {
    let sandbox = Sandbox::new();
    let text = format!(
        "Title: Set\nAuthor: Us\nFree to copy\n\n{CORRIDOR}Title: Hall\nPush it\n\nSolution\nR\n\n\
         {INVALID}Title: Bare\n"
    );
    let written = sandbox.pipe(&text, "solve - --format sok").out;
    for kept in ["Collection: Set\nAuthor: Us\nFree to copy\n", "Push it\n", "\nSolution\nR\n"] {
        assert!(written.contains(kept), "{written}");
    }
    assert_eq!(sandbox.pipe(&written, "list - --format json").column("title"), ["Hall", "Bare"]);
    assert_eq!(sandbox.pipe(&written, "verify - --format json").column("valid"), ["false", "true"]);
    assert_eq!(sandbox.pipe(&written, "solve - --format sok").out, written);
}

#[test]
fn verify_says_where_and_why_a_solution_fails() {
    let text = format!("{CORRIDOR}\nrrr\n\n4r\n\nrr\n\nSaved game\nr\n");
    let run = Sandbox::new().pipe(text, "verify - --format json");
    let errors = run.column("error");
    assert_eq!(
        (run.code, run.column("pushes")),
        (1, ["2", "null", "null"].map(String::from).into())
    );
    assert_eq!(errors[1], "move 4 (right) fails: the box is against a wall");
    assert!(errors[2].starts_with("the level is not solved after move 2"), "{errors:?}");
}

#[test]
fn typed_moves_need_one_level() {
    let sandbox = Sandbox::new();
    sandbox.write("f", [UNSOLVABLE, CORRIDOR].join("\n"));
    let run = sandbox.run("verify f --level 2 --moves 3r");
    assert_eq!((run.code, &*run.out), (0, "Level 2: right: 2 pushes, 3 moves\n"));
    sandbox.run("verify f --moves r").assert_refused("say which with --level");
    sandbox.run("verify f").assert_refused("no stored solutions");
    sandbox.run("optimize f").assert_refused("no stored solutions");
    sandbox.run("verify f --level 2 --moves 99999999r").assert_refused("10 million moves");
}

#[test]
fn optimize_shortens_a_right_solution_and_refuses_a_wrong_one() {
    let room = "########\n#@$.   #\n#      #\n########\n";
    let run = Sandbox::new()
        .pipe(format!("{room}\nl\n\nRRdrruL\n\n{CORRIDOR}"), "optimize - --format json");
    assert_eq!((run.code, run.column("solution")), (0, vec!["R".into(), "null".into()]));
    let wrong = Sandbox::new().pipe(room, "optimize - --moves RR");
    assert!(wrong.code == 1 && wrong.out.contains("not solved after move 2"), "{wrong:?}");
}

#[test]
fn optimize_with_nothing_to_spend_is_no_worse() {
    let arguments = "optimize - --moves rrr --node-limit 0 --time-limit 0 --format json";
    let run = Sandbox::new().pipe(CORRIDOR, arguments);
    assert_eq!((run.code, run.column("solution")), (0, vec!["rRR".into()]));
}

#[test]
fn a_closed_pipe_keeps_the_exit_code_reached_so_far() {
    let sandbox = Sandbox::new();
    sandbox.write("wrong", format!("{CORRIDOR}\nrR\n"));
    sandbox.write("invalid", INVALID);
    for (command, code) in
        [("verify wrong", 1), ("solve invalid", 2), ("list invalid", 2), ("import invalid", 2)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(command).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{command}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("f", format!("{CORRIDOR}\nrRR\n\n").repeat(10_000));
    for command in ["solve f --format json", "list f --format json", "verify f --format json"] {
        let mut command = sandbox.command(command);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(first.starts_with("{\"level\":1,"), "{first}");
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_progress_and_ctrl_c_prints_the_best_so_far() {
    use std::io::{Read, Write};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let sandbox = Sandbox::new();
    sandbox.write("f", [&warehouse(), CORRIDOR].join("\n"));
    let pty = native_pty_system().openpty(PtySize { cols: 200, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new(crate::PROGRAM);
    command.args(["solve", "f", "--threads", "1", "--time-limit", "120", "--format", "json"]);
    command.cwd(sandbox.path(""));
    command.env("TERM", "xterm");
    command.env_remove("NO_COLOR");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let (mut screen, mut keys) =
        (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());

    let (mut shown, mut buffer) = (String::new(), [0; 4096]);
    let mut is_interrupted = false;
    while let Ok(length @ 1..) = screen.read(&mut buffer) {
        shown += &String::from_utf8_lossy(&buffer[..length]);
        if !is_interrupted && shown.contains("0/2") && shown.contains("Level 1: ") {
            keys.write_all(b"\x03").unwrap();
            is_interrupted = true;
        }
    }
    assert_eq!(child.wait().unwrap().exit_code(), 130, "{shown}");
    assert!(shown.contains("{\"level\":1,") && !shown.contains("\"lower_bound\":null"), "{shown}");
    assert!(shown.contains("1 not tried"), "{shown}");
}

#[test]
fn the_metric_decides_what_is_optimal_and_what_the_bound_counts() {
    let (sandbox, level) = (Sandbox::new(), case("fewest-pushes-not-moves.xsb"));
    let record = |command: &str| {
        sandbox.pipe(&level, &format!("{command} --format json")).records().remove(0)
    };
    let count = |record: &serde_json::Value, field: &str| record[field].as_u64().unwrap();
    let (by_pushes, by_moves) = (record("solve -"), record("solve - --metric moves"));
    for (record, metric) in [(&by_pushes, "pushes"), (&by_moves, "moves")] {
        assert_eq!((&record["metric"], &record["status"]), (&json!(metric), &json!("optimal")));
        assert_eq!(record["lower_bound"], record[metric]);
        assert!(count(record, "box_changes") <= count(record, "box_lines"));
    }
    assert!(count(&by_moves, "moves") < count(&by_pushes, "moves"));
    assert!(count(&by_moves, "pushes") > count(&by_pushes, "pushes"));

    let letters = |record: &serde_json::Value| record["solution"].as_str().unwrap().to_owned();
    let shortened = record(&format!("optimize - --metric moves --moves {}", letters(&by_pushes)));
    assert_eq!(
        (&shortened["status"], &shortened["moves"]),
        (&json!("optimal"), &by_moves["moves"])
    );
    let back = record(&format!("optimize - --moves {}", letters(&by_moves)));
    assert_eq!(back["pushes"], by_pushes["pushes"]);
}

#[test]
fn the_other_formats_speak_of_moves_or_refuse_them() {
    let run = |format| {
        Sandbox::new().pipe(CORRIDOR, &format!("solve - --metric moves --format {format}"))
    };
    assert!(run("text").out.contains("no fewer moves will do"));
    assert!(run("sok").out.contains("(fewest moves)"));
    run("pushes").assert_refused("--metric moves does not prove");
}
