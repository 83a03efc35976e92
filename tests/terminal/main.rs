//! The real game in a pseudo-terminal.
#![cfg(unix)]

mod commands;
mod editor;
mod lines;
mod pictures;
mod session;

use std::fs;
use std::io::Read;
use std::path::Path;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use session::{Session, sokoban};
use tempfile::TempDir;

/// Par is 4: right twice, then down twice. A third push to the right is fatal.
const LEVELS: &str = "
  ####
###  ##
#@$   #
#### ##
   #.#
   ###
Title: Elbow

#########
#@  $  .#
#########
Title: Corridor
";

fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("levels.sok"), LEVELS).unwrap();
    home
}

fn play(home: &TempDir, arguments: &[&str]) -> Session {
    let mut game = Session::start(sokoban(home.path(), arguments));
    game.sees("q quit");
    game
}

fn is_saved(home: &Path, text: &str) -> bool {
    let files = walkdir::WalkDir::new(home).into_iter().flatten();
    files
        .filter(|file| file.path().extension().is_some_and(|extension| extension == "json"))
        .any(|file| fs::read_to_string(file.path()).is_ok_and(|saved| saved.contains(text)))
}

#[test]
fn hint_dead_end_undo_and_auto_solve_lead_to_solved() {
    let home = home();
    let mut game = play(&home, &["levels.sok"]);
    game.sees("Pushes left 4");
    game.send(" ").sees("Push right:");
    game.send(" ").sees("Pushes left 3").sees("Pushes 1");
    game.send("\x1b[C\x1b[C").sees("Pushes left Dead end");
    game.sees("stuck in a corner: it can never move again.");
    game.send("u").sees("Pushes left 2");
    game.send("o").sees("Solved").sees("Pushes 4");
    game.send("\r").sees("Corridor");
    assert_eq!(game.send("q").is_handed_back().exit_code(), 0);
}

#[test]
fn a_new_player_gets_the_first_level() {
    play(&home(), &[]).sees("Chapter 1: First Pushes 1 / 7").sees("Walk into a box to push it.");
}

#[test]
fn a_killed_game_goes_on_where_it_was_with_its_history() {
    let home = home();
    let mut game = play(&home, &["levels.sok", "--level", "2"]);
    let is_all_saved = || ["rrR", "\"source\""].iter().all(|text| is_saved(home.path(), text));
    game.send("lll").until("the game and the place", |_| is_all_saved());
    game.signal("KILL").exit_code();
    play(&home, &[]).sees("Corridor").sees("Moves 3").send("u").sees("Moves 2");
}

#[test]
fn a_signal_saves_the_game_and_restores_the_terminal() {
    for (signal, code) in [("TERM", 143), ("HUP", 129), ("INT", 130)] {
        let home = home();
        let mut game = play(&home, &["levels.sok"]);
        game.send("ll").sees("Moves 2");
        assert_eq!(game.signal(signal).is_handed_back().exit_code(), code);
        assert!(is_saved(home.path(), "RR"), "{signal}");
    }
}

#[test]
fn the_game_ends_when_its_terminal_closes() {
    let home = home();
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut game = pair.slave.spawn_command(sokoban(home.path(), &[])).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
    drop(pair);
    assert_eq!(game.wait().unwrap().exit_code(), 129);
}

#[test]
fn the_game_ends_when_its_terminal_closes_without_a_signal() {
    let home = home();
    let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() });
    let pair = pair.unwrap();
    let mut command = sokoban(home.path(), &["levels.sok"]);
    command.set_controlling_tty(false);
    let mut game = pair.slave.spawn_command(command).unwrap();
    // A game that still draws would notice the loss when it writes.
    let mut reader = pair.master.try_clone_reader().unwrap();
    let mut seen = Vec::new();
    while !(String::from_utf8_lossy(&seen).contains("minimum") && seen.ends_with(b"\x1b[?2026l")) {
        let mut bytes = [0; 4096];
        let length = reader.read(&mut bytes).unwrap();
        seen.extend(&bytes[..length]);
    }
    drop((pair, reader));
    assert_eq!(game.wait().unwrap().exit_code(), 129);
}

#[test]
fn ctrl_z_hands_the_terminal_to_the_shell_also_under_a_script() {
    for job in [r#""$0" levels.sok"#, r#"sh -c '"$0" levels.sok; exit $?' "$0""#] {
        let home = home();
        let mut command = sokoban(home.path(), &[]);
        let script = format!("{job}; echo prompt; read line; fg");
        command.get_argv_mut().splice(..0, ["/bin/sh", "-m", "-c", &script].map(Into::into));
        let mut game = Session::start(command);
        game.sees("q quit").send("l\x1a").sees("prompt").is_handed_back();
        game.send("\r").sees("Moves 1").send("l").sees("Moves 2");
        assert_eq!(game.send("\x03").is_handed_back().exit_code(), 0);
    }
}

#[test]
fn ctrl_z_with_no_shell_to_resume_the_game_does_not_stop_it() {
    play(&home(), &["levels.sok"]).send("l\x1al").sees("Moves 2");
}

#[test]
fn escape_followed_at_once_by_an_arrow_or_the_mouse_changes_no_level() {
    let home = home();
    let mut game = play(&home, &["levels.sok", "--level", "2"]);
    game.send("ll\x1b\x1b[D").sees("Moves 3").send("\x1b\x1b[<35;10;5Ml").sees("Moves 4");
    game.sees("Corridor").send("\x1b\x1b").send("[").sees("Elbow");
}

#[test]
fn under_tmux_a_copy_goes_to_its_buffer() {
    let home = home();
    // A program that was just written cannot be run while another test's fork holds it open. So
    // this tmux is the shell, which takes its first argument for a script.
    std::os::unix::fs::symlink("/bin/sh", home.path().join("tmux")).unwrap();
    let script = r#"{ echo "$0" "$@"; /bin/cat; } > buffer"#;
    fs::write(home.path().join("load-buffer"), script).unwrap();
    let mut command = sokoban(home.path(), &["levels.sok"]);
    command.env("TMUX", "1");
    command.env("PATH", home.path());
    Session::start(command).sees("q quit").send("Y").sees("Asked the terminal to copy the level");
    let buffer = fs::read_to_string(home.path().join("buffer")).unwrap();
    assert!(
        buffer.starts_with("load-buffer -w -\n") && buffer.contains("Title: Elbow"),
        "{buffer}"
    );
}

#[test]
fn clicks_push_a_box_to_its_goal() {
    let home = home();
    fs::write(home.path().join("settings.toml"), "ascii = true").unwrap();
    let mut game = play(&home, &["levels.sok"]);
    game.send("I").sees("##()##").click("[]").sees("Click a marked square");
    game.click("(.").sees("Solved").sees("Pushes 4");
    game.click("Enter next").sees("Corridor");
}

#[test]
fn no_key_of_a_burst_is_lost() {
    let home = home();
    play(&home, &["levels.sok", "--level", "2"]).send(&"lh".repeat(1500)).sees("Moves 3000");
}

#[test]
fn a_paste_opens_a_level_and_a_copy_reaches_the_terminal() {
    let home = home();
    let mut game = play(&home, &[]);
    game.send("\x1b[200~#####\r#@$.#\r#####\rTitle: Snippet\r\x1b[201~").sees("Snippet");
    game.send("Y").until("OSC 52", |game| game.transcript.contains("\x1b]52;c;"));
    game.send("q").exit_code();
    play(&home, &[]).sees("Snippet");
}

#[test]
fn a_level_can_come_from_a_pipe() {
    let home = home();
    let mut command = sokoban(home.path(), &[]);
    let script = r#"echo '[["S","B",".","T"]]' | "$0" -"#;
    command.get_argv_mut().splice(..0, ["/bin/sh", "-c", script].map(Into::into));
    Session::start(command).sees("Pushes left 2").send("ll").sees("Solved").send("q").exit_code();
}

#[test]
fn the_game_follows_the_size_of_its_window() {
    let home = home();
    let mut game = play(&home, &["levels.sok"]);
    game.sees("Boxes home 0 / 1").resize(36, 12).sees("Pushes left 4 Pushes 0 Moves 0");
}

#[test]
fn an_invalid_level_reads_as_on_the_command_line() {
    let home = home();
    fs::write(home.path().join("bad.sok"), "######\n#@$$.#\n######\n\n#####\n#@$.#\n#####\n")
        .unwrap();
    let mut solve = assert_cmd::cargo::cargo_bin_cmd!();
    let said = solve.current_dir(&home).args(["solve", "bad.sok"]).output().unwrap();
    let said = String::from_utf8([said.stdout, said.stderr].concat()).unwrap();
    let diagnostic = said[said.find("bad.sok:").unwrap()..].lines().next().unwrap();
    play(&home, &["bad.sok"]).sees("2 / 2").sees(diagnostic);
}

#[test]
fn each_mistake_in_the_settings_is_told_with_its_line_and_the_rest_holds() {
    let home = home();
    let settings = "speed = 3\ntheme = \"pink\"\nsped = 1\n[keys]\nundo = \"Ctrl+U\"";
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    let mut game = play(&home, &[]);
    game.sees("line 2:").send("\x1b").sees("line 3:");
    game.send("j").sees("Moves 1").send("\x15").sees("Moves 0");
}

#[test]
fn a_setting_changed_in_the_game_is_remembered_and_comments_stay() {
    let (home, comment) = (home(), "# No spoilers for me.\n");
    let settings = home.path().join("settings.toml");
    fs::write(&settings, format!("{comment}coach = \"warnings\"\n")).unwrap();
    play(&home, &[]).send("cq").exit_code();
    assert!(fs::read_to_string(settings).unwrap().starts_with(comment));
    play(&home, &[]).sees("coach: off");
}

#[test]
fn the_game_goes_on_when_it_cannot_save() {
    let home = home();
    fs::write(home.path().join("progress"), "a file in the place of the folder").unwrap();
    let mut game = play(&home, &["levels.sok"]);
    game.send("l").sees("Problem").send("l").sees("Moves 2");
    game.send("q").is_handed_back().sees("Your latest progress is not saved. Cannot save");
    let path = home.path().join("progress").display().to_string();
    game.until("the path", |game| game.text().replace('\n', "").contains(&path));
}

#[test]
fn without_a_terminal_the_game_points_to_solve() {
    let home = home();
    let run = assert_cmd::cargo::cargo_bin_cmd!().env("SOKOBAN_HOME", home.path()).assert();
    assert!(String::from_utf8_lossy(&run.code(2).get_output().stderr).contains("sokoban solve"));
}

/// Runs itself in a pseudo-terminal, as no input makes the game panic.
#[test]
fn a_panic_restores_the_terminal_and_can_be_read() {
    const INNER: &str = "SOKOBAN_TEST_PANIC";
    if std::env::var_os(INNER).is_some() {
        let _terminal = sokoban::internals::Terminal::open(true, Default::default()).unwrap();
        panic!("on purpose");
    }
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores", "--nocapture"]);
    command.env(INNER, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut test = Session::start(command);
    test.sees("on purpose").sees("FAILED.").is_handed_back();
    assert!(test.transcript.contains("\x1b[?1049h"));
}
