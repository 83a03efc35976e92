//! A search at its limits, and within those that `ulimit` sets.

use crate::{CORRIDOR, Sandbox, warehouse};

#[test]
fn a_search_that_stops_names_its_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.sok", warehouse());
    for (flag, name, words) in [
        ("--time-limit 0", "time", "; stopped by the time limit\n"),
        ("--node-limit 1", "nodes", "; stopped by the node limit\n"),
    ] {
        let run = |format| sandbox.run(&format!("solve hall.sok {flag} --format {format}"));
        assert_eq!(run("json").column("stopped_by"), [name]);
        assert!(run("text").out.ends_with(words));
    }
    assert_eq!(sandbox.pipe(CORRIDOR, "solve - --format json").column("stopped_by"), ["null"]);
}

/// The program with these `arguments`, under `ulimit` with these.
#[cfg(target_os = "linux")]
fn under_ulimit(sandbox: &Sandbox, ulimit: &str, arguments: &str) -> std::process::Command {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("ulimit {ulimit} && exec \"$0\" {arguments}"), crate::PROGRAM]);
    shell.current_dir(sandbox.path("")).env("SOKOBAN_HOME", sandbox.path(".home"));
    shell
}

/// Runs `command` to its end, and tells the most MiB that it held.
#[cfg(target_os = "linux")]
fn peak_mebibytes(mut command: std::process::Command) -> usize {
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    let status = format!("/proc/{}/status", child.id());
    let kibibytes = || {
        let status = std::fs::read_to_string(&status).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<usize>().ok()
    };
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(kibibytes());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    peak.unwrap() / 1024
}

#[cfg(target_os = "linux")]
#[test]
fn the_process_stays_within_a_few_mebibytes_of_its_memory_limit_given_or_not() {
    let sandbox = Sandbox::new();
    sandbox.write("room.sok", vast_room());
    let solve = "solve room.sok --threads 1 --time-limit 5";
    let given = sandbox.command(&format!("{solve} --memory-limit 48"));
    // The default is a quarter of what `ulimit` allows.
    let default = under_ulimit(&sandbox, "-v 196608", solve);
    for peak in [given, default].map(peak_mebibytes) {
        assert!(peak <= 54, "{peak} MiB");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn under_a_tight_ulimit_a_search_answers_or_stops_at_a_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("three.sok", [vast_room(), warehouse(), CORRIDOR.into()].join("\n"));
    for ulimit in ["-v 80000", "-d 80000", "-d 30000"] {
        let solve = "solve three.sok --time-limit 1 --memory-limit 4G --format json";
        let output = under_ulimit(&sandbox, ulimit, solve).output().unwrap();
        let out = String::from_utf8_lossy(&output.stdout);
        assert!(matches!(output.status.code(), Some(0 | 3)), "{ulimit}: {output:?}");
        assert!(out.contains("rRR") && !out.contains("threads"), "{ulimit}: {out}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn input_that_the_system_has_no_memory_for_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("many.sok", [CORRIDOR; 60_000].join("\n"));
    let output = under_ulimit(&sandbox, "-d 6000", "solve many.sok").output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("out of memory"), "{output:?}");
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
    let sandbox = Sandbox::new();
    sandbox.write("one.sok", vast_room());
    sandbox.write("two.sok", [vast_room(), warehouse()].join("\n"));
    for (flags, levels) in
        [("one.sok --threads 1", 1), ("two.sok --threads 2 --memory-limit 4096", 2)]
    {
        let solve = format!("solve {flags} --time-limit 3 --format json");
        let output = under_ulimit(&sandbox, "-v 524288", &solve).output().unwrap();
        let out = String::from_utf8_lossy(&output.stdout);
        assert!(matches!(output.status.code(), Some(0 | 3)), "{output:?}");
        assert!(out.lines().count() == levels && !out.contains("threads"), "{out}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn levels_are_generated_when_the_system_gives_no_thread() {
    let (sandbox, generate) = (Sandbox::new(), "generate --difficulty easy --count 2 --seed 1");
    let mut command = under_ulimit(&sandbox, "-v 1000000", generate);
    let output = command.env("RUST_MIN_STACK", "2000000000").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), sandbox.run(generate).out, "{output:?}");
}
