//! Files, folders and archives, as `list` shows them.

#[cfg(target_os = "linux")]
mod capped;

use std::fs::File;
use std::io::{Cursor, Read, Write};

use flate2::Compression;
use flate2::read::GzEncoder;
use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{CORRIDOR, INVALID, Sandbox};

pub(crate) fn archive(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

#[test]
fn gzip_files_read_as_plain_ones_alone_in_a_folder_and_in_an_archive() {
    let [level, solution, picture] = [CORRIDOR.as_bytes(), b"3r", b"\0\0\n#@$.#"].map(gzip);
    let files: &[(&str, &[u8])] = &[
        ("cave_1.xsb.gz", &level),
        ("cave_1.sol.gz", &solution),
        ("cave_2.xsb", CORRIDOR.as_bytes()),
        ("picture.gz", &picture),
    ];
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("all/{name}"), bytes));
    sandbox.write("all.zip", archive(files));
    for (source, packs) in
        [("all", &["cave"; 2][..]), ("all.zip", &["cave"; 2]), ("all/cave_1.xsb.gz", &["cave_1"])]
    {
        assert_eq!(sandbox.run(&format!("list {source} --format json")).column("pack"), packs);
        assert_eq!(
            sandbox.run(&format!("verify {source} --format json")).column("valid"),
            ["true"]
        );
    }
    sandbox.write("all/cut.gz", &level[..20]);
    sandbox.run("list all").assert_refused("cut.gz: it cannot be unpacked");
}

#[test]
fn a_damaged_file_in_an_archive_is_named() {
    let mut zip = archive(&[("a.xsb", CORRIDOR.as_bytes()), ("b.xsb", CORRIDOR.as_bytes())]);
    // The checksum of an entry stands 16 bytes into its record in the archive's directory.
    let record = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[record + 16] ^= 1;
    let run = Sandbox::new().pipe(zip, "list - --format json");
    run.assert_refused("a.xsb: the archive cannot be unpacked");
    assert_eq!(run.column("file"), ["<stdin>/b.xsb"]);
}

#[test]
fn list_gives_the_facts_of_each_level() {
    let run =
        Sandbox::new().pipe(format!("{CORRIDOR}Title: Hall\nAuthor: Us"), "list - --format json");
    let expected = json!({"level": 1, "title": "Hall", "author": "Us", "width": 7, "height": 3,
        "boxes": 1, "error": null, "same_as": null, "stars": 0, "watched": false, "best_pushes": null,
        "best_moves": null, "par": null, "chapter": null, "pack": "stdin", "file": "<stdin>"});
    assert_eq!((run.code, run.records()), (0, vec![expected]));
}

#[test]
fn wide_titles_keep_the_columns_and_no_control_character_gets_out() {
    let text = format!("; 倉庫番\n{CORRIDOR}\n; a\x1b[2J\u{9b}\n{CORRIDOR}\n{INVALID}\n#@$. ");
    let run = Sandbox::new().pipe(text, "list -");
    let expected = [
        " Level  Title      Size  Boxes  Author",
        "     1  倉庫番      7x3      1",
        "     2  a[2J        7x3      1  (same as level 1)",
        "     3  3       invalid: <stdin>:11: there are no boxes",
        "     4  4           4x1      1",
    ];
    assert_eq!(run.out.lines().collect::<Vec<_>>(), expected);
    run.assert_refused("warning: <stdin>:15: the walls do not close the level");
}

#[test]
fn a_folder_and_its_archive_give_packs_in_natural_order() {
    let two = [CORRIDOR, CORRIDOR].join("\n");
    let files: &[(&str, &[u8])] = &[
        ("cave_10.sok", CORRIDOR.as_bytes()),
        ("cave_9.sok", CORRIDOR.as_bytes()),
        ("cave_9.sol", b"3r"),
        ("Deep/001.txt", CORRIDOR.as_bytes()),
        ("set 10.xsb", two.as_bytes()),
        ("set 2.xsb", two.as_bytes()),
        ("README", b"Wall # Player @"),
        ("picture.png", b"\x89PNG\0\0\0\n#@$.#\n"),
        (".hidden/old.sok", CORRIDOR.as_bytes()),
    ];
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("all/{name}"), bytes));
    sandbox.write("zipped/all.zip", archive(files));
    for source in ["all", "zipped/all.zip", "zipped", "-"] {
        let run = sandbox.pipe(archive(files), &format!("list {source} --format json"));
        assert_eq!((run.code, &*run.err), (0, ""));
        assert_eq!(
            run.column("pack"),
            ["cave", "cave", "deep", "set-2", "set-2", "set-10", "set-10"]
        );
        assert_eq!(run.column("title"), ["1", "2", "1", "1", "2", "1", "2"]);
        assert_eq!(run.column("level"), ["1", "2", "3", "4", "5", "6", "7"]);
        assert!(run.column("file")[0].ends_with("cave_9.sok"));
    }
    for source in ["all", "zipped/all.zip", "all/cave_9.sok"] {
        assert_eq!(
            sandbox.run(&format!("verify {source}")).out,
            "Level 1: right: 2 pushes, 3 moves\n"
        );
    }
}

#[test]
fn a_bad_file_in_a_folder_is_reported_and_the_rest_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.zip", b"PK\x03\x04 cut short");
    sandbox.write("all/b.xsb", CORRIDOR);
    sandbox.write("all/b.sol", "lost");
    let run = sandbox.run("solve all --format pushes");
    assert_eq!(run.out, "2\n");
    run.assert_refused("a.zip: the archive cannot be unpacked");
    run.assert_refused("b.sol: this is not one solution for each level");
    assert_eq!(sandbox.run("solve all/b.xsb").code, 0);
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    const PAST: u32 = (64 << 20) + 1;
    let sandbox = Sandbox::new();
    File::create(sandbox.path("large")).unwrap().set_len(PAST.into()).unwrap();
    sandbox.run("list large").assert_refused("past the limit of 64 MiB");

    // The size of an entry stands 24 bytes into its record in the archive's directory.
    let mut zip = archive(&[("a.xsb", CORRIDOR.as_bytes())]);
    let record = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[record + 24..record + 28].copy_from_slice(&PAST.to_le_bytes());
    sandbox.pipe(zip, "list -").assert_refused("past the limit of 64 MiB");

    for name in ["all/a", "all/b"] {
        sandbox.write(name, format!("{CORRIDOR}{}", "\n9999999r\n".repeat(14)));
    }
    assert_eq!(sandbox.run("list all/a").code, 0);
    sandbox.run("list all").assert_refused("past the limit of 256 MiB");
}

#[test]
fn no_levels_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("empty/notes.txt", "none yet");
    sandbox.run("list empty").assert_refused("empty: there are no levels");
    sandbox.run("solve -").assert_refused("<stdin>: there are no levels");
    sandbox.run("solve absent/file").assert_refused("absent/file: ");
}

#[test]
fn a_level_that_repeats_an_earlier_one_names_the_first() {
    let text = format!("{CORRIDOR}\n#@$.#\n\n{INVALID}\n.|-|$|-|@\n\n{CORRIDOR}\n{INVALID}");
    let same_as = Sandbox::new().pipe(text, "list - --format json").column("same_as");
    assert_eq!(same_as, ["null", "null", "null", "1", "1", "null"]);
}

#[test]
fn a_tar_archive_gives_the_levels_of_its_files() {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, text) in
        [("set/b.xsb", CORRIDOR), ("set/b.sol", "rRR"), ("set/a.xsb", "5#|#@$.#|5#")]
    {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    let tar = tar.into_inner().unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("set.tar", &tar);
    sandbox.write("all/set.tar.gz", gzip(&tar));
    for source in ["set.tar", "all/set.tar.gz", "all"] {
        let run = sandbox.run(&format!("list {source} --format json"));
        assert_eq!((run.column("width"), &*run.err), (vec!["5".into(), "7".into()], ""));
        assert_eq!(sandbox.run(&format!("verify {source} --format json")).column("level"), ["2"]);
    }
    sandbox.pipe(&tar[..530], "list -").assert_refused("the archive cannot be unpacked");
}

#[test]
fn an_archive_with_one_name_twice_gives_both_files() {
    let mut zip = archive(&[("one.xsb", b"#@$.#"), ("two.xsb", CORRIDOR.as_bytes())]);
    while let Some(name) = zip.windows(4).position(|bytes| bytes == b"two.") {
        zip[name..name + 3].copy_from_slice(b"one");
    }
    assert_eq!(Sandbox::new().pipe(zip, "list - --format json").column("width"), ["5", "7"]);
}

#[test]
fn a_solutions_file_that_fits_no_level_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.xsb", CORRIDOR);
    sandbox.write("all/a.sol", "rR");
    sandbox.write("all/b.sol", "rRR");
    let run = sandbox.run("import all");
    assert!(
        run.code == 0 && run.err.contains("a.sol is stale: it has 1 wrong solution"),
        "{run:?}"
    );
    assert!(run.err.contains("b.sol: there is no level file"), "{run:?}");
    assert_eq!(sandbox.run("verify all/a.xsb").code, 1);
    sandbox.run("solve all/b.sol").assert_refused("only moves");
}

#[test]
fn no_message_passes_on_an_escape_in_a_name() {
    let sandbox = Sandbox::new();
    sandbox.write("hall", CORRIDOR);
    for command in ["verify hall --proof", "picture hall -o", "edit --level 3", "list hall"] {
        let run = sandbox.run(&format!("{command} red\x1b[31m/x.png"));
        assert!(run.code == 2 && run.err.contains("red") && !run.err.contains('\x1b'), "{run:?}");
    }
}
