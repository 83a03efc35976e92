//! The player's work, out of one home and into another: `export`, `import --as-mine` and
//! `optimize --mine`.

use std::fs;
use std::path::Path;

use crate::{CORRIDOR, Desk};

/// It takes three pushes, and `Rdrr` leads behind the box for a detour of five.
const ROOM: &str = "########\n#      #\n#@$  . #\n#      #\n########\n";
const DETOUR: &str = "RdrruLulldRRR";

fn desk_with_sample(version: &str) -> Desk {
    let desk = Desk::new();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves").join(version);
    for file in walkdir::WalkDir::new(&sample).into_iter().flatten() {
        if file.file_type().is_file() {
            let name = file.path().strip_prefix(&sample).unwrap().display();
            desk.write(&format!(".home/{name}"), fs::read(file.path()).unwrap());
        }
    }
    desk
}

/// A new home, into which `text` is imported as the player's own.
fn desk_with(text: &str) -> Desk {
    let desk = Desk::new();
    desk.write("mine.sok", text);
    let run = desk.run("import mine.sok --as-mine");
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    desk
}

#[test]
fn an_export_restores_an_empty_home() {
    for version in ["v1", "v2"] {
        for command in ["export", "export --lines"] {
            let exported = desk_with_sample(version).run(command).out;
            assert_eq!(desk_with(&exported).run(command).out, exported, "{command} of {version}");
        }
    }
    assert!(desk_with_sample("v1").run("export").out.contains("\nPar: 2\n"));
    let exported = desk_with_sample("v2").run("export --lines").out;
    for game in [
        "Solution\ndudurRR",
        "Snapshot with help\nrR",
        "Snapshot: From behind\ndrrruL",
        "Snapshot in play\n[rrr]L",
    ] {
        assert!(exported.contains(&format!("\n{game}\n")), "no {game:?} in {exported}");
    }
}

#[test]
fn a_level_that_is_only_begun_goes_out_with_its_lines_whatever_their_names() {
    let games =
        "\nSnapshot: dull\nR\n\nSnapshot: no solution with help\nRd\n\nSnapshot in play\nRu*r\n";
    let desk = desk_with(&format!("{ROOM}Title: Room\n{games}"));
    assert_eq!(desk.run("export").out, "");
    assert!(desk.run("export --lines").out.ends_with(&format!("Pack: mine\n{games}\n")));
}

#[test]
fn another_programs_games_are_replayed_and_never_replace_a_better_one() {
    let desk = desk_with(&format!("{ROOM}\nBest Solution 3/3\n3R\n\nSavegame 2/1\nRd*r"));
    desk.write(
        "more.sok",
        format!("{ROOM}\nSolution\n{DETOUR}\n\nSolution 2\nRRL\n\n{CORRIDOR}\nSolution\n[rrr]LLl"),
    );
    let run = desk.run("import more.sok --as-mine");
    assert!(
        run.out.ends_with("Took 2 solutions (1 new best) and 1 snapshot as yours\n"),
        "{run:?}"
    );
    assert!(run.code == 1 && run.err.contains("level 1: Solution 2 is left out"), "{run:?}");
    let exported = desk.run("export --lines").out;
    assert!(exported.contains(&format!("Solution\nRRR\n\nSolution\n{DETOUR}\n")), "{exported}");
    assert!(exported.contains("Snapshot: Savegame 2/1\nRd\n") && exported.contains("\nrRR\n"));
}

#[test]
fn a_files_par_is_proven_again_and_not_believed() {
    let desk = desk_with(&format!("{ROOM}Title: Room\nPar: 5\n\nSolution\n{DETOUR}"));
    assert!(desk.run("export").out.contains("\nPar: 3\n"));
}

#[test]
fn an_import_that_cannot_be_saved_says_so() {
    let desk = Desk::new();
    desk.write(".home/progress", "");
    desk.write("mine.sok", format!("{ROOM}\nSolution\nRRR"));
    desk.run("import mine.sok --as-mine").assert_refused("the import is incomplete");
}

#[test]
fn optimize_mine_adds_a_shorter_solution_as_help_and_keeps_the_original() {
    let desk = desk_with(&format!("{CORRIDOR}\n{ROOM}\nSolution\n{DETOUR}"));
    for _ in 0..2 {
        let run = desk.run("optimize mine --mine --format json");
        assert_eq!(
            (run.column("level"), run.column("solution")),
            (vec!["2".into()], vec!["RRR".into()])
        );
        let games = format!("\nSolution\n{DETOUR}\n\nSolution with help\nRRR\n\n");
        assert!(desk.run("export").out.ends_with(&games));
    }
    desk.run("optimize mine --mine --level 1").assert_refused("you have solved none");
}
