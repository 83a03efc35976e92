//! `import`, `remove`, `export` and `generate`.

use std::fs;
use std::path::Path;

use crate::sources::archive;
use crate::{CORRIDOR, Desk, UNSOLVABLE};

fn stored(desk: &Desk) -> Vec<(String, String)> {
    let file = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.unwrap();
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    let mut files: Vec<_> = fs::read_dir(desk.path(".home/packs")).unwrap().map(file).collect();
    files.sort();
    files
}

#[test]
fn an_imported_pack_is_found_by_name_until_it_is_removed() {
    let desk = Desk::new();
    desk.write("Halls.sok", format!("Title: Long Halls\n\n{CORRIDOR}Title: A"));
    desk.write("Halls.sol", "rrr");
    assert_eq!(desk.run("import Halls.sok").code, 0);
    fs::remove_file(desk.path("Halls.sok")).unwrap();

    let last = desk.run("list --format json").out.lines().last().unwrap().to_owned();
    assert_eq!(last, r#"{"name":"halls","title":"Long Halls","levels":1,"solved":0}"#);
    assert_eq!(desk.run("solve halls --format pushes").out, "2\n");
    assert_eq!(desk.run("verify Halls --format json").column("valid"), ["true"]);

    assert_eq!(desk.run("remove halls").code, 0);
    desk.run("solve halls").assert_refused("no file or pack named 'halls'");
    desk.run("remove first-steps").assert_refused("built in");
}

#[test]
fn the_levels_that_the_player_made_are_not_removed() {
    let desk = Desk::new();
    desk.write(".home/packs/my-levels.sok", format!("Collection: My levels\n\n{CORRIDOR}"));
    desk.run("remove my-levels").assert_refused("levels that you made");
    assert_eq!(stored(&desk).len(), 1);

    desk.write(".home/packs/my-levels.sok", format!("Collection: Imported\n\n{CORRIDOR}"));
    assert_eq!(desk.run("remove my-levels").code, 0);
}

#[test]
fn importing_twice_changes_nothing_and_a_clash_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("a/set.xsb", CORRIDOR);
    desk.write("b/set.xsb", UNSOLVABLE);
    desk.write("first-steps.xsb", CORRIDOR);
    let paths = ["a/set.xsb", "b/set.xsb", "first-steps.xsb"];
    let import_all = || paths.map(|path| desk.run(&format!("import {path}")).out);
    assert!(import_all()[1].contains("as set-2"));
    let once = stored(&desk);
    assert!(import_all().iter().all(|out| out.contains("already")));
    assert_eq!(stored(&desk), once);
    let answer = |pack| desk.run(&format!("solve {pack} --format pushes")).out;
    assert_eq!(["set", "set-2", "first-steps-2"].map(answer), ["2\n", "-1\n", "2\n"]);
}

#[test]
fn a_pack_imported_before_its_name_was_built_in_keeps_the_name() {
    let desk = Desk::new();
    desk.write(".home/packs/school.sok", CORRIDOR);
    assert_eq!(desk.run("solve school --format pushes").out, "2\n");
    assert_eq!(desk.run("list --format json").out.matches(r#""name":"school""#).count(), 1);
    assert_eq!(desk.run("remove school").code, 0);
    desk.run("remove school").assert_refused("built in");
}

#[test]
fn a_pack_that_the_first_release_imported_is_known_again() {
    let desk = Desk::new();
    desk.write(
        ".home/packs/set.sok",
        format!("Title: Set\nCollection: Set\n\n{CORRIDOR}Title: 1\n\n"),
    );
    desk.write("set.xsb", format!("Collection: Set\n\n{CORRIDOR}"));
    assert_eq!(desk.run("import set.xsb").out, "set is in your library already\n");
}

#[test]
fn a_pack_may_have_the_name_of_a_command() {
    let desk = Desk::new();
    desk.write("export.sok", CORRIDOR);
    assert!(desk.run("import export.sok").out.ends_with("to play: sokoban -- export\n"));
    desk.run("--level 2 -- export").assert_refused("the only level is 1");
}

#[test]
fn names_never_become_paths() {
    let desk = Desk::new();
    let outside = desk.path("absolute.xsb");
    let names = ["../../up.xsb", outside.to_str().unwrap(), "..\\back.xsb", "$(odd) \x1b.xsb"];
    desk.write("odd.zip", archive(&names.map(|name| (name, CORRIDOR.as_bytes()))));
    assert_eq!(desk.run("import odd.zip").code, 0);
    let files: Vec<_> = stored(&desk).into_iter().map(|(name, _)| name).collect();
    assert_eq!(files, ["absolute.sok", "back.sok", "odd.sok", "up.sok"]);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);

    desk.write(".home/precious.sok", CORRIDOR);
    desk.run("remove ../precious").assert_refused("no file or pack");
    assert!(desk.path(".home/precious.sok").exists());
}

#[test]
fn export_prints_the_solutions_of_a_board_under_any_name() {
    let desk = Desk::new();
    assert_eq!(desk.run("export").out, "");
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/v1/progress/results");
    for file in fs::read_dir(sample).unwrap().map(Result::unwrap) {
        let name = format!(".home/progress/results/{}", file.file_name().display());
        desk.write(&name, fs::read(file.path()).unwrap());
    }
    let hall = "########\n#@ $ . #\n#      #\n########\n";
    let solutions = "\nSolution\ndurRR\n\nSolution with help\nrRR\n\n";
    assert_eq!(
        desk.run("export").out,
        format!("; Hall\n{hall}Title: Hall\nPack: Sample\n{solutions}")
    );

    desk.write("set.sok", format!("{CORRIDOR}\n; Renamed\n{hall}\nlrRR"));
    assert_eq!(
        desk.run("export set.sok").out,
        format!("; Renamed\n{hall}Title: Renamed\n{solutions}")
    );
    desk.run("import set.sok");
    assert_eq!(desk.run("list --format json").column("solved").last().unwrap(), "1");
}

/// A link to itself is unreadable for every user, which a folder without permissions is not.
#[cfg(unix)]
#[test]
fn an_export_that_cannot_read_all_progress_says_that_it_is_incomplete() {
    for unreadable in ["results", "results/884c74eda717e12cf7c95667989ccc79.json"] {
        let desk = Desk::new();
        let path = desk.path(".home/progress").join(unreadable);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(&path, &path).unwrap();
        desk.run("export").assert_refused("the export is incomplete");
        desk.run("export").assert_refused(unreadable);
    }
}

#[test]
fn generated_levels_follow_the_seed_and_state_their_par() {
    let desk = Desk::new();
    let generate = || desk.run("generate --difficulty easy --count 2 --seed 5").out;
    let text = generate();
    let pars: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("Par: ")).collect();
    assert_eq!(desk.pipe(&text, "solve - --format json").column("pushes"), pars);
    assert_eq!((pars.len(), &generate()), (2, &text));
    assert_eq!(desk.run("generate --style rooms --difficulty easy --count 2 --seed 5").out, text);
}

#[test]
fn a_style_is_named_in_the_titles() {
    let desk = Desk::new();
    let text = desk.run("generate --style maze --difficulty easy --seed 5").out;
    assert!(text.contains("Title: easy maze 5-1"), "{text}");
    assert_eq!(text.matches('$').count(), 1, "{text}");
    desk.run("generate --style cave").assert_refused("depot");
}
