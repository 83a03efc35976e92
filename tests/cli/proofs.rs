//! `solve --proof` and `verify --proof`.

use std::fs;

use serde_json::json;

use crate::{CORRIDOR, INVALID, Run, Sandbox, UNSOLVABLE, warehouse};

fn verdict(run: &Run) -> serde_json::Value {
    let record = &run.records()[0];
    json!([run.code, record["valid"], record["lower_bound"], record["pushes"], record["error"]])
}

#[test]
fn a_minimum_is_proven_and_checked() {
    let sandbox = Sandbox::new();
    let solved = sandbox.run("solve workshop --level 30 --proof p --format json");
    assert_eq!((solved.code, solved.column("status")), (0, vec!["optimal".to_owned()]));
    let pushes = &solved.records()[0]["pushes"];
    let checked = sandbox.run("verify workshop --level 30 --proof p --format json");
    assert_eq!(verdict(&checked), json!([0, true, pushes, pushes, null]));
    assert_eq!(checked.column("level"), ["30"]);
    let other = sandbox.run("verify workshop --level 29 --proof p");
    assert!(other.code == 1 && other.out.contains("for another position"), "{other:?}");
}

#[test]
fn a_proof_is_for_the_position_after_the_moves() {
    let sandbox = Sandbox::new();
    sandbox.write("hall", CORRIDOR);
    assert_eq!(sandbox.run("solve hall --after rR --proof p").code, 0);
    assert_eq!(
        sandbox.run("verify hall --after rR --proof p").out,
        "Level 1: right: 1 push; no fewer will do\n"
    );
    let error = "line 3: the proof is for another position";
    let at_start = sandbox.run("verify hall --proof p --format json");
    assert_eq!(verdict(&at_start), json!([1, false, null, null, error]));
}

#[test]
fn a_dead_end_is_proven_and_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("stuck", UNSOLVABLE);
    assert_eq!(sandbox.run("solve stuck --proof p").code, 1);
    let checked = sandbox.run("verify stuck --proof p --format json");
    assert_eq!(verdict(&checked), json!([0, true, null, null, null]));
}

#[test]
fn without_a_proof_it_says_so_and_leaves_the_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("hall", warehouse());
    sandbox.write("old", "kept");
    for name in ["new", "old"] {
        let run = sandbox.run(&format!("solve hall --time-limit 0.05 --proof {name}"));
        assert!(run.code == 3 && run.err.contains("no proof"), "{run:?}");
    }
    assert!(!sandbox.path("new").exists());
    assert_eq!(fs::read(sandbox.path("old")).unwrap(), b"kept");
}

#[test]
fn a_slip_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("hall", CORRIDOR);
    sandbox.write("bad", INVALID);
    for (arguments, words) in [
        ("solve porch --proof p", "say which with --level N"),
        ("verify porch --level 1-2 --proof p", "say which with --level N"),
        ("solve hall --any --proof p", "cannot be used with"),
        ("solve hall --metric moves --proof p", "--metric moves"),
        ("solve hall --proof ./hall", "would overwrite"),
        ("solve SB.T --proof hall", "would overwrite"),
        ("solve hall --proof nowhere/p", "cannot write"),
        ("solve hall --proof .", "cannot write"),
        ("solve bad --proof p", "level 1"),
        ("verify bad --proof hall", "level 1"),
        ("verify hall --proof p", "cannot read p"),
        ("verify hall --proof hall --after l", "--after: move 1"),
        ("verify hall --after r", "--proof"),
        ("verify hall --proof p --moves r", "cannot be used with"),
    ] {
        sandbox.run(arguments).assert_refused(words);
    }
    assert_eq!(fs::read_to_string(sandbox.path("hall")).unwrap(), CORRIDOR);
}
