//! Help, the manual, and what a slip of the fingers gets.

use crate::{CORRIDOR, Desk};

#[test]
fn a_slip_gets_a_suggestion_or_the_valid_range() {
    let desk = Desk::new();
    desk.write("two", [CORRIDOR, CORRIDOR].join("\n"));
    for (arguments, words) in [
        ("solve frist-steps", "did you mean 'first-steps'?"),
        ("first", "did you mean 'first-steps'?"),
        ("list zzz", "`sokoban list` shows the packs"),
        ("slove two", "did you mean `sokoban solve`?"),
        ("lsit", "did you mean `sokoban list`?"),
        ("two --level 3", "there is no level 3: the levels are 1 to 2"),
        ("solve two --level 0", "there is no level 0: the levels are 1 to 2"),
        ("solve two --level 2-9", "there is no level 9"),
        ("solve two --level 2-1", "from the lower number to the higher"),
        ("solve two --level x", "such as 1-10"),
        ("solve two --time-limit -1", "a number of seconds"),
        ("solve two --time-limit NaN", "a number of seconds"),
        ("solve two --threads 0", "--threads"),
        ("solve two --format jsno", "json"),
    ] {
        desk.run(arguments).assert_refused(words);
    }
    assert_eq!(desk.run("solve two --time-limit 1e300").code, 0);
}

#[test]
fn help_manual_and_completions_know_the_commands() {
    let desk = Desk::new();
    for (arguments, words) in [
        ("--version", concat!("sokoban ", env!("CARGO_PKG_VERSION"))),
        ("--help", "Exit codes:"),
        ("optimize --help", "sokoban optimize solved.sok"),
        ("man", r"\-\-memory\-limit"),
        ("man", ".SH \"EXIT CODES\""),
        ("completions bash", "--memory-limit"),
        ("completions zsh", "#compdef sokoban"),
    ] {
        let run = desk.run(arguments);
        assert!(run.code == 0 && run.out.contains(words), "{arguments}: {run:?}");
    }
}

#[test]
fn ordinary_spellings_are_understood() {
    let desk = Desk::new();
    desk.write("five", [CORRIDOR; 5].join("\n"));
    let limits = "--memory-limit 2G --time-limit 2m --node-limit 1e6";
    for (levels, expected) in
        [("3,1", &["1", "3"][..]), ("4-", &["4", "5"]), ("1-2,2,5", &["1", "2", "5"])]
    {
        let run = desk.run(&format!("solve five --level {levels} {limits} --format JSON"));
        assert_eq!(run.column("level"), expected, "{run:?}");
    }
    let run = desk.run("solve five --level 1 --metric Moves --format json");
    assert_eq!(run.column("metric"), ["moves"]);
    desk.run("solve five --level 1,6-").assert_refused("there is no level 6");
    desk.run("play five --level 6").assert_refused("the levels are 1 to 5");
}

#[test]
fn moves_may_come_from_standard_input_as_solve_prints_them() {
    let desk = Desk::new();
    desk.write("hall", CORRIDOR);
    for moves in ["rRR\r\n", &desk.run("solve hall").out] {
        assert_eq!(
            desk.pipe(moves, "verify hall --moves -").out,
            "Level 1: right: 2 pushes, 3 moves\n"
        );
    }
    desk.pipe(CORRIDOR, "verify - --moves -").assert_refused("but not both");
}

#[test]
fn a_board_is_a_source_unless_a_file_has_its_name() {
    let desk = Desk::new();
    let long = format!("{}|#@$-.#", "#-".repeat(128));
    for board in ["7#|#@-$-.#|7#", r#"[["S","B",".","T"]]"#, "SB.T", &long] {
        assert_eq!(desk.run(&format!("solve {board} --format pushes")).out, "2\n", "{board}");
    }
    desk.run("solve pb.").assert_refused("no file or pack");
    desk.write("SB.T", "SBT");
    assert_eq!(desk.run("solve SB.T --format pushes").out, "1\n");
}
