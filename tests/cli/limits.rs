//! A search at its limits, and within a limit on address space.

use crate::{CORRIDOR, Desk, warehouse};

#[test]
fn a_search_that_stops_names_its_limit() {
    let desk = Desk::new();
    desk.write("hall.sok", warehouse());
    for (flag, name, words) in [
        ("--time-limit 0", "time", "; stopped by the time limit\n"),
        ("--node-limit 1", "nodes", "; stopped by the node limit\n"),
    ] {
        let run = |format| desk.run(&format!("solve hall.sok {flag} --format {format}"));
        assert_eq!(run("json").column("stopped_by"), [name]);
        assert!(run("text").out.ends_with(words));
    }
    assert_eq!(desk.pipe(CORRIDOR, "solve - --format json").column("stopped_by"), ["null"]);
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn only_a_memory_limit_tunes_the_allocator_and_piped_input_survives_the_restart() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let desk = Desk::new();
    for (flag, is_tuned) in
        [("--memory-limit 64", true), ("--memory-limit=64", true), ("--threads 1", false)]
    {
        let mut command = Command::new(crate::PROGRAM);
        command.args(["solve", "-", "--format", "pushes"]).args(flag.split(' '));
        command.env_clear().env("SOKOBAN_HOME", desk.path(".home"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        // More than a pipe holds, so that the program is past its start when this returns.
        let input = format!("#####\n#@$.#\n#####{}", "\n".repeat(100_000));
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let environment = std::fs::read_to_string(format!("/proc/{}/environ", child.id())).unwrap();
        assert_eq!(child.wait_with_output().unwrap().stdout, b"1\n", "{flag}");
        assert_eq!(environment.contains("MALLOC_MMAP_THRESHOLD_=131072"), is_tuned, "{flag}");
    }
}

/// An empty room of the largest size, with ten boxes far from their goals.
#[cfg(target_os = "linux")]
fn vast_room() -> String {
    let sign = |row: usize, column: usize| match (row, column) {
        (0 | 255, _) | (_, 0 | 255) => '#',
        (128, 128) => '@',
        (20, 100..120) if column.is_multiple_of(2) => '$',
        (230, 10..20) => '.',
        _ => ' ',
    };
    (0..256).flat_map(|row| (0..256).map(move |column| sign(row, column)).chain(['\n'])).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn every_thread_starts_within_512_mib_of_address_space() {
    let desk = Desk::new();
    desk.write("one.sok", vast_room());
    desk.write("two.sok", [vast_room(), warehouse()].join("\n"));
    for (flags, levels) in
        [("one.sok --threads 1", 1), ("two.sok --threads 2 --memory-limit 4096", 2)]
    {
        let script =
            format!("ulimit -v 524288 && exec \"$0\" solve {flags} --time-limit 3 --format json");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, crate::PROGRAM]).current_dir(desk.path(""));
        let output = shell.env("SOKOBAN_HOME", desk.path(".home")).output().unwrap();
        let out = String::from_utf8_lossy(&output.stdout);
        assert!(matches!(output.status.code(), Some(0 | 3)), "{output:?}");
        assert!(out.lines().count() == levels && !out.contains("threads"), "{out}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn levels_are_generated_when_the_system_gives_no_thread() {
    let (desk, generate) = (Desk::new(), "generate --difficulty easy --count 2 --seed 1");
    let script = format!("ulimit -v 1000000 && RUST_MIN_STACK=2000000000 exec \"$0\" {generate}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, crate::PROGRAM]).env("SOKOBAN_HOME", desk.path(".home"));
    let output = shell.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), desk.run(generate).out, "{output:?}");
}
