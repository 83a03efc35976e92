//! `import`, `remove`, `export` and `generate`.

use std::fs;
use std::path::Path;

use crate::sources::archive;
use crate::{CORRIDOR, Sandbox, UNSOLVABLE};

fn stored(sandbox: &Sandbox) -> Vec<(String, String)> {
    let file = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.unwrap();
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    let mut files: Vec<_> = fs::read_dir(sandbox.path(".home/packs")).unwrap().map(file).collect();
    files.sort();
    files
}

#[test]
fn an_imported_pack_is_found_by_name_until_it_is_removed() {
    let sandbox = Sandbox::new();
    sandbox.write("Halls.sok", format!("Title: Long Halls\n\n{CORRIDOR}Title: A"));
    sandbox.write("Halls.sol", "rrr");
    assert_eq!(sandbox.run("import Halls.sok").code, 0);
    fs::remove_file(sandbox.path("Halls.sok")).unwrap();

    let last = sandbox.run("list --format json").out.lines().last().unwrap().to_owned();
    assert_eq!(last, r#"{"name":"halls","title":"Long Halls","levels":1,"solved":0}"#);
    assert_eq!(sandbox.run("solve halls --format pushes").out, "2\n");
    assert_eq!(sandbox.run("verify Halls --format json").column("valid"), ["true"]);

    assert_eq!(sandbox.run("remove halls").code, 0);
    sandbox.run("solve halls").assert_refused("no file or pack named 'halls'");
    sandbox.run("remove first-steps").assert_refused("built in");
}

#[test]
fn a_removed_pack_is_set_aside_and_replaces_none_that_was_before() {
    let sandbox = Sandbox::new();
    for (board, place) in [(CORRIDOR, "my-levels.sok"), (UNSOLVABLE, "my-levels-2.sok")] {
        sandbox.write(".home/packs/my-levels.sok", board);
        let run = sandbox.run("remove my-levels");
        assert!(run.code == 0 && run.err.trim_end().ends_with(place), "{run:?}");
        assert_eq!(fs::read_to_string(sandbox.path(".home/removed").join(place)).unwrap(), board);
        assert_eq!(stored(&sandbox), []);
    }
}

#[test]
fn the_same_levels_imported_again_bring_only_what_is_new() {
    let sandbox = Sandbox::new();
    let import = |rest: &str| {
        sandbox.write("set.sok", format!("{CORRIDOR}{rest}"));
        sandbox.run("import set.sok").out
    };
    import("Nice.\n\nSolution\nrlrRR");
    assert!(import("Title: Hall\n\nSolution\nrRR").contains("has gained"));
    assert_eq!(import("\nSolution\nrRR"), "set is in your library already\n");
    let merged =
        format!("; Hall\n{CORRIDOR}Title: Hall\nNice.\n\nSolution\nrlrRR\n\nSolution\nrRR\n\n");
    assert_eq!(stored(&sandbox), [("set.sok".to_owned(), merged)]);
    assert!(import("Title: Another").contains("as set-2"));
}

#[cfg(unix)]
#[test]
fn an_imported_pack_has_the_mode_of_any_new_file() {
    let sandbox = Sandbox::new();
    sandbox.write("set.sok", CORRIDOR);
    sandbox.run("import set.sok");
    let mode = |name| fs::metadata(sandbox.path(name)).unwrap().permissions();
    assert_eq!(mode(".home/packs/set.sok"), mode("set.sok"));
}

#[test]
fn importing_twice_changes_nothing_and_a_clash_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a/set.xsb", CORRIDOR);
    sandbox.write("b/set.xsb", UNSOLVABLE);
    sandbox.write("first-steps.xsb", CORRIDOR);
    let paths = ["a/set.xsb", "b/set.xsb", "first-steps.xsb"];
    let import_all = || paths.map(|path| sandbox.run(&format!("import {path}")).out);
    assert!(import_all()[1].contains("as set-2"));
    let once = stored(&sandbox);
    assert!(import_all().iter().all(|out| out.contains("already")));
    assert_eq!(stored(&sandbox), once);
    let answer = |pack| sandbox.run(&format!("solve {pack} --format pushes")).out;
    assert_eq!(["set", "set-2", "first-steps-2"].map(answer), ["2\n", "-1\n", "2\n"]);
}

#[test]
fn a_pack_imported_before_its_name_was_built_in_keeps_the_name() {
    let sandbox = Sandbox::new();
    sandbox.write(".home/packs/school.sok", CORRIDOR);
    assert_eq!(sandbox.run("solve school --format pushes").out, "2\n");
    assert_eq!(sandbox.run("list --format json").out.matches(r#""name":"school""#).count(), 1);
    assert_eq!(sandbox.run("remove school").code, 0);
    sandbox.run("remove school").assert_refused("built in");
}

#[test]
fn a_pack_that_the_first_release_imported_is_known_again() {
    let sandbox = Sandbox::new();
    sandbox.write(
        ".home/packs/set.sok",
        format!("Title: Set\nCollection: Set\n\n{CORRIDOR}Title: 1\n\n"),
    );
    sandbox.write("set.xsb", format!("Collection: Set\n\n{CORRIDOR}"));
    assert_eq!(sandbox.run("import set.xsb").out, "set is in your library already\n");
}

#[test]
fn a_pack_may_have_the_name_of_a_command() {
    let sandbox = Sandbox::new();
    sandbox.write("export.sok", CORRIDOR);
    assert!(sandbox.run("import export.sok").out.ends_with("to play: sokoban -- export\n"));
    sandbox.run("--level 2 -- export").assert_refused("the only level is 1");
}

#[test]
fn a_pack_with_the_name_of_a_windows_device_is_kept() {
    let sandbox = Sandbox::new();
    let names = ["CON.xsb", "nul.xsb", "com1.xsb"];
    sandbox.write("odd.zip", archive(&names.map(|name| (name, CORRIDOR.as_bytes()))));
    assert_eq!(sandbox.run("import odd.zip").code, 0);
    assert_eq!(stored(&sandbox).len(), names.len());
}

#[test]
fn names_never_become_paths() {
    let sandbox = Sandbox::new();
    let outside = sandbox.path("absolute.xsb");
    let names = ["../../up.xsb", outside.to_str().unwrap(), "..\\back.xsb", "$(odd) \x1b.xsb"];
    sandbox.write("odd.zip", archive(&names.map(|name| (name, CORRIDOR.as_bytes()))));
    assert_eq!(sandbox.run("import odd.zip").code, 0);
    let files: Vec<_> = stored(&sandbox).into_iter().map(|(name, _)| name).collect();
    assert_eq!(files, ["absolute.sok", "back.sok", "odd.sok", "up.sok"]);
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2);

    sandbox.write(".home/precious.sok", CORRIDOR);
    sandbox.run("remove ../precious").assert_refused("no file or pack");
    assert!(sandbox.path(".home/precious.sok").exists());
}

#[test]
fn export_prints_the_solutions_of_a_board_under_any_name() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("export").out, "");
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/v1/progress/results");
    for file in fs::read_dir(sample).unwrap().map(Result::unwrap) {
        let name = format!(".home/progress/results/{}", file.file_name().display());
        sandbox.write(&name, fs::read(file.path()).unwrap());
    }
    let hall = "########\n#@ $ . #\n#      #\n########\n";
    let solutions = "\nSolution\ndurRR\nOrigin: unknown\n\nSolution with help\nrRR\nOrigin: unknown, with help\n\n";
    assert_eq!(
        sandbox.run("export").out,
        format!("; Hall\n{hall}Title: Hall\nPack: Sample\n{solutions}")
    );

    sandbox.write("set.sok", format!("{CORRIDOR}\n; Renamed\n{hall}\nlrRR"));
    assert_eq!(
        sandbox.run("export set.sok").out,
        format!("; Renamed\n{hall}Title: Renamed\n{solutions}")
    );
    sandbox.run("import set.sok");
    assert_eq!(sandbox.run("list --format json").column("solved").last().unwrap(), "1");
}

/// A link to itself is unreadable for every user, which a folder without permissions is not.
#[cfg(unix)]
#[test]
fn an_export_that_cannot_read_all_progress_says_that_it_is_incomplete() {
    for unreadable in ["results", "results/884c74eda717e12cf7c95667989ccc79.json"] {
        let sandbox = Sandbox::new();
        let path = sandbox.path(".home/progress").join(unreadable);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(&path, &path).unwrap();
        sandbox.run("export").assert_refused("the export is incomplete");
        sandbox.run("export").assert_refused(unreadable);
    }
}

#[test]
fn generated_levels_follow_the_seed_and_state_their_par() {
    let sandbox = Sandbox::new();
    let generate = || sandbox.run("generate --difficulty easy --count 2 --seed 5").out;
    let text = generate();
    let pars: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("Par: ")).collect();
    assert_eq!(sandbox.pipe(&text, "solve - --format json").column("pushes"), pars);
    assert_eq!((pars.len(), &generate()), (2, &text));
    assert_eq!(
        sandbox.run("generate --style rooms --difficulty easy --count 2 --seed 5").out,
        text
    );
}

#[test]
fn a_style_is_named_in_the_titles() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("generate --style maze --difficulty easy --seed 5").out;
    assert!(text.contains("Title: easy maze 5-1"), "{text}");
    assert_eq!(text.matches('$').count(), 1, "{text}");
    sandbox.run("generate --style cave").assert_refused("depot");
}
