//! The program in a pseudo-terminal: type at it, and read its screen.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, SlavePty, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_millis(10);

pub struct Session {
    child: Box<dyn Child + Send + Sync>,
    terminal: Box<dyn MasterPty + Send>,
    /// Kept open, or Linux may report the end of the output before its last bytes.
    _program_end: Box<dyn SlavePty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// All that the program has written, escape sequences too.
    pub transcript: String,
    /// Echo, line editing and the rest, as they were before the program started.
    first_modes: String,
}

/// The game, with its settings and progress in `home`.
pub fn sokoban(home: &Path, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_sokoban"));
    command.args(arguments);
    command.cwd(home);
    command.env_clear();
    command.env("SOKOBAN_HOME", home);
    // A copy must not reach the clipboard of whoever runs the tests.
    command.env("SSH_CONNECTION", "test");
    command.env("TERM", "xterm-256color");
    command
}

impl Session {
    pub fn start(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let terminal = pair.master;
        let first_modes = modes(&*terminal);
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, keyboard) =
            (terminal.try_clone_reader().unwrap(), terminal.take_writer().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..length].to_vec()).is_ok()
            {}
        });
        let (parser, transcript) = (vt100::Parser::default(), String::new());
        let _program_end = pair.slave;
        Self { child, terminal, _program_end, keyboard, output, parser, transcript, first_modes }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits for `text`, and clicks where it begins on the screen.
    pub fn click(&mut self, text: &str) -> &mut Self {
        self.until(text, |session| session.has_whole_frame() && session.text().contains(text));
        let found = (1..)
            .zip(self.screen().rows(0, u16::MAX))
            .find_map(|(line, row)| Some((row[..row.find(text)?].chars().count() + 1, line)));
        let (column, line) = found.unwrap_or_else(|| panic!("no {text:?} in\n{}", self.text()));
        self.send(&format!("\x1b[<0;{column};{line}M\x1b[<0;{column};{line}m"))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.terminal.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().contents()
    }

    /// Waits until the screen shows `words`, however many spaces part them there.
    pub fn sees(&mut self, words: &str) -> &mut Self {
        let words: Vec<&str> = words.split_whitespace().collect();
        self.until(&words.join(" "), |session| {
            let text = session.text();
            let shown: Vec<&str> = text.split_whitespace().collect();
            session.has_whole_frame() && shown.windows(words.len()).any(|part| part == words)
        })
    }

    /// A frame arrives in pieces, and until its end the screen mixes it with the one before.
    fn has_whole_frame(&self) -> bool {
        let (begin, end) = ("\x1b[?2026h", "\x1b[?2026l");
        self.transcript.rfind(begin) <= self.transcript.rfind(end)
    }

    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(Instant::now() < deadline, "waited in vain for {what:?} at\n{}", self.text());
            match self.output.recv_timeout(GLANCE) {
                Ok(bytes) => {
                    self.parser.process(&bytes);
                    self.transcript += &String::from_utf8_lossy(&bytes);
                }
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => thread::sleep(GLANCE),
            }
        }
        self
    }

    /// Waits until the terminal is as a shell needs it.
    pub fn is_handed_back(&mut self) -> &mut Self {
        self.until("the terminal to be restored", |session| {
            let screen = session.screen();
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && !screen.bracketed_paste()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
                && modes(&*session.terminal) == session.first_modes
        })
    }

    pub fn exit_code(&mut self) -> u32 {
        self.until("the exit", |session| session.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().exit_code()
    }
}

fn modes(terminal: &dyn MasterPty) -> String {
    format!("{:?}", terminal.get_termios().unwrap())
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal("KILL");
            _ = self.child.wait();
        }
    }
}
