//! The player's work, out of one home and into another: `export`, `import --as-mine` and
//! `optimize --mine`.

use std::fs;
use std::path::Path;

use crate::{CORRIDOR, Sandbox};

/// It takes three pushes, and `Rdrr` leads behind the box for a detour of five.
const ROOM: &str = "########\n#      #\n#@$  . #\n#      #\n########\n";
const DETOUR: &str = "RdrruLulldRRR";

fn desk_with_sample(version: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves").join(version);
    for file in walkdir::WalkDir::new(&sample).into_iter().flatten() {
        if file.file_type().is_file() {
            let name = file.path().strip_prefix(&sample).unwrap().display();
            sandbox.write(&format!(".home/{name}"), fs::read(file.path()).unwrap());
        }
    }
    sandbox
}

/// A new home, into which `text` is imported as the player's own.
fn desk_with(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.sok", text);
    let run = sandbox.run("import mine.sok --as-mine");
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    sandbox
}

/// What `command` prints, less the dates and origins of solutions.
fn games(sandbox: &Sandbox, command: &str) -> String {
    let is_story = |line: &&str| line.starts_with("Date: ") || line.starts_with("Origin: ");
    sandbox.run(command).out.split_inclusive('\n').filter(|line| !is_story(line)).collect()
}

/// `count` games under `title`, which walk to and fro in different ways before `ending`.
fn many_games(title: &str, ending: &str, count: usize) -> String {
    let walk = |number: usize| format!("{number:012b}").replace('0', "ud").replace('1', "du");
    (0..count).map(|number| format!("\n{title}\n{}{ending}\n", walk(number))).collect()
}

#[test]
fn an_export_restores_an_empty_home() {
    for version in ["v1", "v2", "v3"] {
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
        "Snapshot - From behind\ndrrruL",
        "SaveGame\ndrrruL",
        "Snapshot in play\n[rrr]L",
    ] {
        assert!(exported.contains(&format!("\n{game}\n")), "no {game:?} in {exported}");
    }
}

#[test]
fn a_level_that_is_only_begun_goes_out_with_its_lines_whatever_their_names() {
    let games =
        "\nSnapshot - dull\nR\nSo far.\n\nSnapshot - no solution with help\nRd\n\nSaveGame\nRu*r\n";
    let sandbox = desk_with(&format!("{ROOM}Title: Room\n{games}"));
    assert_eq!(sandbox.run("export").out, "");
    assert!(sandbox.run("export --lines").out.ends_with(&format!("Pack: mine\n{games}\n")));
    let of_release_2 = games.replace(" - ", ": ").replace("SaveGame", "Snapshot in play");
    let sandbox = desk_with(&format!("{ROOM}Title: Room\n{of_release_2}"));
    assert!(sandbox.run("export --lines").out.ends_with(&format!("{games}\n")));
}

#[test]
fn another_programs_games_are_replayed_and_never_replace_a_better_one() {
    let sandbox = desk_with(&format!("{ROOM}\nBest Solution 3/3\n3R\n\nBefore lunch\nRd*r"));
    sandbox.write(
        "more.sok",
        format!("{ROOM}\nSolution\n{DETOUR}\n\nSolution 2\nRRL\n\n{CORRIDOR}\nSolution\n[rrr]LLl"),
    );
    let run = sandbox.run("import more.sok --as-mine");
    assert!(
        run.out.ends_with("Took 2 solutions (1 new best) and 1 snapshot as yours\n"),
        "{run:?}"
    );
    assert!(run.code == 1 && run.err.contains("level 1: Solution 2 is left out"), "{run:?}");
    let exported = games(&sandbox, "export --lines");
    let both = format!("Best Solution 3/3\nRRR\n\nSolution\n{DETOUR}\n");
    assert!(exported.contains(&both), "{exported}");
    assert!(exported.contains("Snapshot - Before lunch\nRd\n") && exported.contains("\nrRR\n"));
}

#[test]
fn a_solution_keeps_its_title_and_notes_and_one_that_wins_needs_no_title() {
    let named = "The long way\nudRRR\nAuthor: Sample\nDate: 2020-01-02\n";
    let sandbox = desk_with(&format!("{ROOM}\n{named}\n{CORRIDOR}\nSaveGame\nrRR\n"));
    assert!(sandbox.run("export").out.contains(&format!("{named}Origin: imported\n")));
    assert_eq!(sandbox.run("list mine --format json").column("stars"), ["2", "2"]);
}

#[test]
fn a_walk_wins_no_level_that_starts_solved() {
    let level = "######\n#@*  #\n#    #\n######\n";
    let sandbox = Sandbox::new();
    sandbox.write("solved.sok", format!("{level}\nSolution\ndu\n"));
    assert_eq!(sandbox.run("import solved.sok --as-mine").code, 1);
    assert_eq!(sandbox.run("export").out, "");
    let run = sandbox.run("optimize solved.sok --moves RdrruL --format json");
    assert_eq!((run.code, run.column("solution")), (0, vec!["RdrruL".into()]));
}

#[test]
fn stars_survive_an_export_and_those_of_release_2_stay() {
    let solutions = [
        ("RRR\n", "3"),
        ("RRR\nOrigin: played, with pushes taken back\n\nSnapshot\nRRR\n", "2"),
        ("RdrruLulldRRR\n", "2"),
        ("RRR\nOrigin: watched, with help\n\nSnapshot with help\nRRR\n", "1"),
    ];
    for (solution, stars) in solutions {
        let first = desk_with(&format!("{ROOM}Par: 3\n\nSolution\n{solution}"));
        let second = desk_with(&first.run("export --lines").out);
        for sandbox in [first, second] {
            let run = sandbox.run("list mine --format json");
            assert_eq!(run.column("stars"), [stars], "{solution}");
            assert_eq!(run.column("watched"), [(stars == "1").to_string()]);
        }
    }
    let sandbox = desk_with(&desk_with_sample("v1").run("export").out);
    assert_eq!(sandbox.run("list mine --format json").column("stars"), ["3"]);
}

#[test]
fn list_reports_the_best_the_par_and_the_gap() {
    let sandbox = desk_with(&format!("{ROOM}Par: 3\n\nSolution\n{DETOUR}\n\n{CORRIDOR}"));
    let run = sandbox.run("list mine");
    let words = |line: usize| Vec::from_iter(run.out.lines().nth(line).unwrap().split_whitespace());
    assert_eq!(words(0)[2..6], ["Stars", "Best", "Par", "Gap"]);
    assert_eq!(words(1)[2..6], ["**", "5", "3", "2"]);
    assert_eq!(run.err, "1 of 2 solved, 2 stars, 2 pushes over par\n");
    let run = sandbox.run("list mine --format json");
    let fields = ["best_pushes", "best_moves", "par", "chapter"].map(|field| run.column(field));
    assert_eq!(fields, [["5", "null"], ["13", "null"], ["3", "null"], ["null", "null"]]);
    let first = sandbox.run("list course --format json").records().remove(0);
    assert!(first["chapter"].is_string() && first["par"].is_u64() && first["stars"] == 0);
}

#[test]
fn every_line_and_solution_of_a_level_is_imported_however_many() {
    let all = many_games("Snapshot", "R", 2100) + &many_games("Solution", "RRR", 600);
    let exported = desk_with(&format!("{ROOM}{all}")).run("export --lines").out;
    let count = |ending| exported.lines().filter(|line| line.ends_with(ending)).count();
    assert_eq!((count("R") - count("RRR"), count("RRR")), (2100, 600));
}

#[cfg(target_os = "linux")]
#[test]
fn millions_of_moves_are_taken_or_refused_within_512_mib() {
    let sandbox = Sandbox::new();
    let solution = |number| format!("\nSolution\n{}(ud)RRR\n", 4_000_000 - number);
    let solutions = String::from_iter((0..30).map(solution));
    sandbox.write("long.sok", format!("{ROOM}{solutions}\n{CORRIDOR}\nSnapshot\n1500000(rl)rR"));
    let output = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -v 524288; exec "$0" import long.sok --as-mine"#, crate::PROGRAM])
        .current_dir(sandbox.path(""))
        .env("SOKOBAN_HOME", sandbox.path(".home"))
        .output()
        .unwrap();
    let (out, err) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.code() == Some(2) && out.contains("Took 1 solution"), "{out}{err}");
    assert_eq!(err.lines().filter(|line| line.contains("is left out")).count(), 30);
}

#[test]
fn an_export_is_incomplete_as_long_as_a_damaged_record_lies_aside() {
    let sandbox = desk_with_sample("v3");
    sandbox.write(".home/progress/solved/884c74eda717e12cf7c95667989ccc79.json", "{");
    for _ in 0..2 {
        sandbox.run("export").assert_refused("the export is incomplete");
    }
}

#[test]
fn a_backup_restores_an_empty_home_and_merges_into_a_used_one_once() {
    let sandbox = desk_with_sample("v3");
    sandbox.write("set.sok", format!("Title: A Set\nAuthor: Sample\n\n{ROOM}\nSolution\n{DETOUR}"));
    sandbox.write(".home/packs/my-levels.sok", format!("Title: My levels\n\n{CORRIDOR}"));
    sandbox.run("import set.sok --as-mine");
    let backup_of = |sandbox: &Sandbox| {
        assert_eq!(sandbox.run("export --output backup.zip").code, 0);
        fs::read(sandbox.path("backup.zip")).unwrap()
    };
    let backup = backup_of(&sandbox);
    let restore = |sandbox: &Sandbox| {
        sandbox.write("old.zip", &backup);
        let run = sandbox.run("import old.zip --as-mine");
        assert_eq!((run.code, run.err.as_str()), (0, ""));
        backup_of(sandbox)
    };
    let empty = Sandbox::new();
    assert_eq!(restore(&empty), backup);
    for command in ["list", "list set", "export --lines"] {
        assert_eq!(empty.run(command).out, sandbox.run(command).out);
    }

    let used = desk_with(&format!("{ROOM}\nSolution\nRRR"));
    used.write(".home/packs/my-levels.sok", ROOM);
    assert_eq!(restore(&used), restore(&used));
    let names = used.run("list --format json").column("name");
    assert_eq!(names[names.len() - 4..], ["mine", "my-levels", "my-levels-2", "set"]);
    assert!(games(&used, "export set").contains(&format!("RRR\n\nSolution\n{DETOUR}\n")));
}

#[test]
fn a_backup_that_is_piped_or_unpacked_is_not_taken_without_its_progress() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.sok", format!("{CORRIDOR}\nSolution\nrRR\n"));
    assert_eq!(sandbox.run("import hall.sok --as-mine").code, 0);
    assert_eq!(sandbox.run("export --output all.zip").code, 0);
    let zip = std::fs::read(sandbox.path("all.zip")).unwrap();
    sandbox.pipe(&zip, "import - --as-mine").assert_refused("the zip file itself");
    zip::ZipArchive::new(std::io::Cursor::new(zip)).unwrap().extract(sandbox.path("all")).unwrap();
    sandbox.run("import all --as-mine").assert_refused("the zip file itself");
    assert_eq!(sandbox.run("import all").code, 0);
}

#[test]
fn a_backup_overwrites_nothing_that_it_does_not_hold() {
    let sandbox = desk_with(&format!("{ROOM}\nSolution\nRRR"));
    sandbox.run("export --output backup.zip");
    sandbox.write("other.zip", ROOM);
    fs::remove_dir_all(sandbox.path(".home")).unwrap();
    for name in ["backup.zip", "other.zip"] {
        sandbox.run(&format!("export --output {name}")).assert_refused("choose another name");
    }
    sandbox.run("export --output mine.sok").assert_refused("must end in .zip");
    assert!(sandbox.run("import backup.zip").out.contains("add --as-mine"));
    assert_eq!(sandbox.run("list mine --format json").column("stars"), ["0"]);
}

#[test]
fn a_files_par_is_proven_again_and_not_believed() {
    let sandbox = desk_with(&format!("{ROOM}Title: Room\nPar: 5\n\nSolution\n{DETOUR}"));
    assert!(sandbox.run("export").out.contains("\nPar: 3\n"));
}

#[test]
fn an_import_that_cannot_be_saved_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write(".home/progress", "");
    sandbox.write("mine.sok", format!("{ROOM}\nSolution\nRRR"));
    sandbox.run("import mine.sok --as-mine").assert_refused("the import is incomplete");
}

#[test]
fn optimize_mine_adds_a_shorter_solution_as_help_and_keeps_the_original() {
    let sandbox = desk_with(&format!("{CORRIDOR}\n{ROOM}\nSolution\n{DETOUR}"));
    for _ in 0..2 {
        let run = sandbox.run("optimize mine --mine --format json");
        assert_eq!(
            (run.column("level"), run.column("solution")),
            (vec!["2".into()], vec!["RRR".into()])
        );
        let both = format!("\nSolution\n{DETOUR}\n\nSolution with help\nRRR\n\n");
        assert!(games(&sandbox, "export").ends_with(&both));
    }
    sandbox
        .run("optimize mine --mine --level 1")
        .assert_refused("no level here has a solution of yours");
}

#[test]
fn optimize_mine_needs_no_source_prints_only_gains_and_keeps_the_pars() {
    let sandbox = desk_with(&format!("{CORRIDOR}\nSolution\nrRR\n\n{ROOM}\nSolution\n{DETOUR}"));
    assert_eq!(
        sandbox.run("optimize --mine").out,
        "mine, 2: 3 pushes, 3 moves (was 5 pushes, 13 moves)\n\
         Shortened 1 of 2 levels: 2 pushes fewer, 10 moves fewer\n"
    );
    assert_eq!(sandbox.run("optimize --mine").out, "Shortened 0 of 2 levels\n");
    let run = sandbox.run("list mine --format json");
    assert_eq!([run.column("par"), run.column("stars")], [["2", "3"], ["3", "2"]]);
    assert!(sandbox.run("export").out.contains("Origin: shortened, with help"));
}

#[test]
fn a_backup_is_not_replaced_by_one_with_the_same_names_and_other_work() {
    let level = |row: &str, moves: &str| format!("#######\n{row}\n#######\nSolution\n{moves}\n");
    let first = Sandbox::new();
    first.write("set.sok", level("# @$ .#", "RR"));
    assert_eq!(first.run("import set.sok --as-mine").code, 0);
    assert_eq!(first.run("export --output all.zip").code, 0);
    let backup = fs::read(first.path("all.zip")).unwrap();
    for (row, moves) in [("# @$ .#", "lrRR"), ("#@ $ .#", "rRR")] {
        let second = Sandbox::new();
        second.write("set.sok", level(row, moves));
        assert_eq!(second.run("import set.sok --as-mine").code, 0);
        second.write("all.zip", &backup);
        second.run("export --output all.zip").assert_refused("choose another name");
        assert_eq!(fs::read(second.path("all.zip")).unwrap(), backup);
    }
    first.write("set.sok", level("# @$ .#", "lrRR"));
    assert_eq!(first.run("import set.sok --as-mine").code, 0);
    assert_eq!(first.run("export --output all.zip").code, 0);
}

#[test]
fn a_backup_is_not_replaced_by_one_that_lacks_a_line_or_a_game_of_a_pack() {
    let solved = format!("{ROOM}\nSolution\nRRR\n");
    for as_mine in [true, false] {
        let first = desk_with(&solved);
        first.write("mine.sok", format!("{solved}\nSnapshot - Behind it\nRdrr\n"));
        first.run(if as_mine { "import mine.sok --as-mine" } else { "import mine.sok" });
        assert_eq!(first.run("export --output all.zip").code, 0);
        let second = desk_with(&solved);
        if as_mine {
            second.write(
                ".home/packs/mine.sok",
                fs::read(first.path(".home/packs/mine.sok")).unwrap(),
            );
        }
        second.write("all.zip", fs::read(first.path("all.zip")).unwrap());
        second.run("export --output all.zip").assert_refused("choose another name");
    }
}

#[test]
fn games_that_the_editor_set_aside_survive_an_import_and_a_restore() {
    let hidden = format!("{ROOM}\n:: Solution\n:: uRRR\n");
    let (first, second) = (Sandbox::new(), Sandbox::new());
    first.write(".home/packs/set.sok", &hidden);
    first.write("set.sok", format!("{ROOM}\nSolution\nRRR\n"));
    assert_eq!(first.run("import set.sok").code, 0);
    assert_eq!(first.run("export set --output all.zip").code, 0);
    second.write(".home/packs/set.sok", CORRIDOR);
    second.write("all.zip", fs::read(first.path("all.zip")).unwrap());
    assert_eq!(second.run("import all.zip").code, 0);
    assert_eq!(fs::read_to_string(second.path(".home/packs/set-2.sok")).unwrap(), hidden);
}

#[test]
fn a_backup_of_a_file_hides_no_built_in_pack() {
    let sandbox = Sandbox::new();
    let school = sandbox.run("list school").out;
    sandbox.write("school.sok", ROOM);
    sandbox.run("export school.sok --output all.zip");
    assert!(sandbox.run("import all.zip").out.contains("school-2 is in your library"));
    assert_eq!(sandbox.run("list school").out, school);
}

#[test]
fn a_saved_par_that_a_solution_beats_is_dropped() {
    let sandbox = desk_with(&format!("{ROOM}Par: 3\n\nSolution\n{DETOUR}"));
    let file = fs::read_dir(sandbox.path(".home/progress/solved")).unwrap().next().unwrap();
    let file = file.unwrap().path();
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("\"par\": 3", "\"par\": 9"))
        .unwrap();
    assert!(!sandbox.run("export").out.contains("Par: "));
}

#[test]
fn one_damaged_level_among_those_kept_costs_no_other() {
    let sandbox = Sandbox::new();
    let level = |row| format!(r#"{{"series": "pasted", "title": "Row", "board": ["{row}"]}}"#);
    let (good, bad) = (level("@$."), level("@$?"));
    sandbox.write(
        ".home/progress/kept.json",
        format!(r#"{{"version": 3, "levels": [{bad}, {good}]}}"#),
    );
    for _ in 0..2 {
        sandbox.run("export --output all.zip").assert_refused("the export is incomplete");
    }
    assert!(fs::read_to_string(sandbox.path(".home/progress/kept.json")).unwrap().contains("@$."));
}
