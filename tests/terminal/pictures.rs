//! Asking the terminal about pictures, and cleaning up after them.

use std::io::Write;
use std::thread;
use std::time::Duration;

use super::*;

const ASKED: &str = "\x1b[c";
const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?62c";
const SIXEL: &str = "\x1b[6;20;10t\x1b[?1;0;256S\x1b[?62;4c";
const KITTY_PICTURE: &str = "\x1b_Ga=T";
const SIXEL_PICTURE: &str = "\x1bP0;1q";

impl Session {
    fn is_sent(&mut self, bytes: &str) -> &mut Self {
        self.until(bytes, |game| game.transcript.contains(bytes))
    }
}

#[test]
fn a_terminal_gets_the_pictures_that_it_claims_even_after_the_first_frame() {
    for (answer, picture) in [(KITTY, KITTY_PICTURE), (SIXEL, SIXEL_PICTURE)] {
        let home = home();
        let mut game = Session::start(sokoban(home.path(), &["levels.sok"]));
        game.is_sent(ASKED).is_sent("\x1b[?2026l").send(answer).is_sent(picture);
        game.send("l").sees("Moves 1").sees("Elbow");
    }
}

#[test]
fn an_answer_that_comes_too_late_is_no_keys() {
    let home = home();
    let mut game = play(&home, &["levels.sok"]);
    game.send("l").sees("Moves 1").send(KITTY).send(SIXEL).send("l").sees("Moves 2");
    game.sees("Pushes left 2").sees("Elbow");
    assert!(!game.transcript.contains(KITTY_PICTURE));
}

#[test]
fn kittys_pictures_are_deleted_however_the_game_ends() {
    for end in [(|game| _ = game.send("q")) as fn(&mut Session), |game| _ = game.signal("TERM")] {
        let home = home();
        fs::write(home.path().join("settings.toml"), "pixels = \"kitty\"").unwrap();
        let mut game = play(&home, &["levels.sok"]);
        end(game.is_sent(KITTY_PICTURE));
        let sent = &game.is_handed_back().transcript;
        assert!(sent.rfind(KITTY_PICTURE) < sent.rfind("\x1b_Ga=d,d=A"));
    }
}

#[test]
fn the_terminal_is_not_asked_where_pictures_are_off() {
    let cases = [
        ("TMUX", ""),
        ("STY", ""),
        ("NO_COLOR", ""),
        ("A", "ascii = true"),
        ("A", "pixels = \"off\""),
    ];
    for (variable, settings) in cases {
        let home = home();
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        let mut command = sokoban(home.path(), &["levels.sok"]);
        command.env(variable, "1");
        let mut game = Session::start(command);
        assert!(!game.sees("Elbow").transcript.contains(ASKED), "{variable} {settings}");
    }
}

#[test]
fn keys_never_wait_for_a_terminal_that_takes_no_frames() {
    let home = home();
    fs::write(home.path().join("settings.toml"), "pixels = \"sixel\"").unwrap();
    let size = PtySize { rows: 60, cols: 200, ..PtySize::default() };
    let pair = native_pty_system().openpty(size).unwrap();
    let mut game = pair.slave.spawn_command(sokoban(home.path(), &["levels.sok"])).unwrap();
    // The first frame has begun, and is far longer than the terminal's buffer.
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 1000]).unwrap();
    let mut keyboard = pair.master.take_writer().unwrap();
    keyboard.write_all(b"llkl").unwrap();
    let is_played = (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        is_saved(home.path(), "RRur")
    });
    game.kill().unwrap();
    assert!(is_played);
}
