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

use crate::{CORRIDOR, Desk, INVALID};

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
    let desk = Desk::new();
    files.iter().for_each(|(name, bytes)| desk.write(&format!("all/{name}"), bytes));
    desk.write("all.zip", archive(files));
    for (source, packs) in
        [("all", &["cave"; 2][..]), ("all.zip", &["cave"; 2]), ("all/cave_1.xsb.gz", &["cave_1"])]
    {
        assert_eq!(desk.run(&format!("list {source} --format json")).column("pack"), packs);
        assert_eq!(desk.run(&format!("verify {source} --format json")).column("valid"), ["true"]);
    }
    desk.write("all/cut.gz", &level[..20]);
    desk.run("list all").assert_refused("cut.gz: it cannot be unpacked");
}

#[test]
fn a_damaged_file_in_an_archive_is_named() {
    let mut zip = archive(&[("a.xsb", CORRIDOR.as_bytes()), ("b.xsb", CORRIDOR.as_bytes())]);
    // The checksum of an entry stands 16 bytes into its record in the archive's directory.
    let record = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[record + 16] ^= 1;
    let run = Desk::new().pipe(zip, "list - --format json");
    run.assert_refused("a.xsb: the archive cannot be unpacked");
    assert_eq!(run.column("file"), ["<stdin>/b.xsb"]);
}

#[test]
fn list_gives_the_facts_of_each_level() {
    let run =
        Desk::new().pipe(format!("{CORRIDOR}Title: Hall\nAuthor: Us"), "list - --format json");
    let expected = json!({"level": 1, "title": "Hall", "author": "Us", "width": 7, "height": 3,
        "boxes": 1, "error": null, "pack": "stdin", "file": "<stdin>"});
    assert_eq!((run.code, run.records()), (0, vec![expected]));
}

#[test]
fn wide_titles_keep_the_columns_and_no_control_character_gets_out() {
    let text = format!("; 倉庫番\n{CORRIDOR}\n; a\x1b[2J\u{9b}\n{CORRIDOR}\n{INVALID}\n#@$. ");
    let run = Desk::new().pipe(text, "list -");
    let expected = [
        " Level  Title      Size  Boxes  Author",
        "     1  倉庫番      7x3      1",
        "     2  a[2J        7x3      1",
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
    let desk = Desk::new();
    files.iter().for_each(|(name, bytes)| desk.write(&format!("all/{name}"), bytes));
    desk.write("zipped/all.zip", archive(files));
    for source in ["all", "zipped/all.zip", "zipped", "-"] {
        let run = desk.pipe(archive(files), &format!("list {source} --format json"));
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
            desk.run(&format!("verify {source}")).out,
            "Level 1: right: 2 pushes, 3 moves\n"
        );
    }
}

#[test]
fn a_bad_file_in_a_folder_is_reported_and_the_rest_goes_on() {
    let desk = Desk::new();
    desk.write("all/a.zip", b"PK\x03\x04 cut short");
    desk.write("all/b.xsb", CORRIDOR);
    desk.write("all/b.sol", "lost");
    let run = desk.run("solve all --format pushes");
    assert_eq!(run.out, "2\n");
    run.assert_refused("a.zip: the archive cannot be unpacked");
    run.assert_refused("b.sol: this is not one solution for each level");
    assert_eq!(desk.run("solve all/b.xsb").code, 0);
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    const PAST: u32 = (64 << 20) + 1;
    let desk = Desk::new();
    File::create(desk.path("large")).unwrap().set_len(PAST.into()).unwrap();
    desk.run("list large").assert_refused("past the limit of 64 MiB");

    // The size of an entry stands 24 bytes into its record in the archive's directory.
    let mut zip = archive(&[("a.xsb", CORRIDOR.as_bytes())]);
    let record = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[record + 24..record + 28].copy_from_slice(&PAST.to_le_bytes());
    desk.pipe(zip, "list -").assert_refused("past the limit of 64 MiB");

    for name in ["all/a", "all/b"] {
        desk.write(name, format!("{CORRIDOR}{}", "\n9999999r\n".repeat(14)));
    }
    assert_eq!(desk.run("list all/a").code, 0);
    desk.run("list all").assert_refused("past the limit of 256 MiB");
}

#[test]
fn no_levels_is_an_error() {
    let desk = Desk::new();
    desk.write("empty/notes.txt", "none yet");
    desk.run("list empty").assert_refused("empty: there are no levels");
    desk.run("solve -").assert_refused("<stdin>: there are no levels");
    desk.run("solve absent/file").assert_refused("absent/file: ");
}
