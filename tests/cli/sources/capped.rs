//! Large input on a small machine: an answer or a clear refusal, and never an abort.

use std::io::{Cursor, Write};
use std::process::Command;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{archive, gzip};
use crate::{CORRIDOR, PROGRAM, Run, Sandbox};

/// Runs `list FILE` with 512 MiB of address space.
fn list(sandbox: &Sandbox, file: &str) -> Run {
    let output = Command::new("sh")
        .args(["-c", r#"ulimit -v 524288; exec "$0" list "$1""#, PROGRAM])
        .arg(sandbox.path(file))
        .env("SOKOBAN_HOME", sandbox.path(".home"))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[track_caller]
fn assert_lists(run: &Run, levels: usize) {
    assert_eq!((run.code, &*run.err, run.out.lines().count()), (0, "", 1 + levels));
}

#[test]
fn an_archive_of_20_000_packed_files_opens() {
    let sandbox = Sandbox::new();
    let level = format!("{CORRIDOR}; {}", "x".repeat(40));
    for (end, bytes) in [("xsb", level.clone().into_bytes()), ("xsb.gz", gzip(level.as_bytes()))] {
        let names: Vec<_> =
            (0..20_000).map(|number| format!("pack/level_{number:05}.{end}")).collect();
        let files: Vec<_> = names.iter().map(|name| (&**name, &*bytes)).collect();
        sandbox.write("many.zip", archive(&files));
        assert_lists(&list(&sandbox, "many.zip"), 20_000);
    }
}

#[test]
fn an_archive_with_a_film_beside_its_level_opens_also_in_a_folder() {
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("film.mp4", &*vec![0; 65 << 20]), ("hall.xsb", CORRIDOR.as_bytes())] {
        zip.start_file(name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    let sandbox = Sandbox::new();
    sandbox.write("all/film.zip", zip.finish().unwrap().into_inner());
    assert_lists(&list(&sandbox, "all/film.zip"), 1);
    assert_lists(&list(&sandbox, "all"), 1);
}

#[test]
fn too_many_levels_or_lines_are_refused_in_every_format() {
    let sandbox = Sandbox::new();
    for (text, limit) in [
        ("#@$.#\n\n".repeat(2_400_000), "250,000 levels"),
        ("[\"SBT\"]".repeat(250_001), "250,000 levels"),
        ("<Level><L>@$.</L></Level>".repeat(250_001), "250,000 levels"),
        (format!("{CORRIDOR}{}", "x\n".repeat(4_000_000)), "4 million lines"),
    ] {
        sandbox.write("many", text);
        list(&sandbox, "many").assert_refused(limit);
    }
}

#[test]
fn a_gzip_file_that_unpacks_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("bomb.gz", gzip(&vec![b'#'; 1 << 20]).repeat(1000));
    list(&sandbox, "bomb.gz").assert_refused("past the limit of 64 MiB");
}
