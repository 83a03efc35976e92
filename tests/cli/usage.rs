//! Help, the manual, and what a slip of the fingers gets.

use crate::{CORRIDOR, Sandbox};

#[test]
fn a_slip_gets_a_suggestion_or_the_valid_range() {
    let sandbox = Sandbox::new();
    sandbox.write("two", [CORRIDOR, CORRIDOR].join("\n"));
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
        sandbox.run(arguments).assert_refused(words);
    }
    assert_eq!(sandbox.run("solve two --time-limit 1e300").code, 0);
}

#[test]
fn help_manual_and_completions_know_the_commands() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("--version", concat!("sokoban ", env!("CARGO_PKG_VERSION"))),
        ("--help", "Exit codes:"),
        ("optimize --help", "sokoban optimize solved.sok"),
        ("man", r"\-\-memory\-limit"),
        ("man", ".SH \"EXIT CODES\""),
        ("completions bash", "--memory-limit"),
        ("completions zsh", "#compdef sokoban"),
    ] {
        let run = sandbox.run(arguments);
        assert!(run.code == 0 && run.out.contains(words), "{arguments}: {run:?}");
    }
}

#[test]
fn the_lines_that_the_manual_page_keeps_fit_80_columns() {
    let page = Sandbox::new().run("man").out;
    let plain = page.replace(r"\-", "-").replace(r"\(aq", "'").replace(r"\e", r"\");
    let kept = Vec::from_iter(plain.lines().filter_map(|line| line.strip_prefix(r"\&")));
    assert!(kept.len() > 100);
    for line in kept {
        assert!(7 + line.chars().count() <= 78, "{line}");
    }
}

#[test]
fn ordinary_spellings_are_understood() {
    let sandbox = Sandbox::new();
    sandbox.write("five", [CORRIDOR; 5].join("\n"));
    let limits = "--memory-limit 2G --time-limit 2m --node-limit 1e6";
    for (levels, expected) in
        [("3,1", &["1", "3"][..]), ("4-", &["4", "5"]), ("1-2,2,5", &["1", "2", "5"])]
    {
        let run = sandbox.run(&format!("solve five --level {levels} {limits} --format JSON"));
        assert_eq!(run.column("level"), expected, "{run:?}");
    }
    let run = sandbox.run("solve five --level 1 --metric Moves --format json");
    assert_eq!(run.column("metric"), ["moves"]);
    sandbox.run("solve five --level 1,6-").assert_refused("there is no level 6");
    sandbox.run("play five --level 6").assert_refused("the levels are 1 to 5");
}

#[test]
fn moves_may_come_from_standard_input_as_solve_prints_them() {
    let sandbox = Sandbox::new();
    sandbox.write("hall", CORRIDOR);
    for moves in ["rRR\r\n", &sandbox.run("solve hall").out] {
        assert_eq!(
            sandbox.pipe(moves, "verify hall --moves -").out,
            "Level 1: right: 2 pushes, 3 moves\n"
        );
    }
    sandbox.pipe(CORRIDOR, "verify - --moves -").assert_refused("but not both");
}

#[test]
fn a_board_is_a_source_unless_a_file_has_its_name() {
    let sandbox = Sandbox::new();
    let long = format!("{}|#@$-.#", "#-".repeat(128));
    for board in ["7#|#@-$-.#|7#", r#"[["S","B",".","T"]]"#, "SB.T", &long] {
        assert_eq!(sandbox.run(&format!("solve {board} --format pushes")).out, "2\n", "{board}");
    }
    sandbox.run("solve pb.").assert_refused("no file or pack");
    sandbox.write("SB.T", "SBT");
    assert_eq!(sandbox.run("solve SB.T --format pushes").out, "1\n");
}
