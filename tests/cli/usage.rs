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
