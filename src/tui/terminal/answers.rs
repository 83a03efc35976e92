//! Asks the terminal whether it shows pictures, and reads its answers.

use std::time::Duration;

use super::graphics::Protocol;
use crate::store::Pixels;
use crate::tui::look::CellSize;

/// Whether it has kitty's protocol, the size of a cell, the colours that a sixel picture may have,
/// and its attributes. Every terminal answers the last, so that marks the end.
pub const QUESTIONS: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[16t\x1b[?1;1;0S\x1b[c";

/// How long the first frame waits for the answers. If they come later, pictures take over then.
pub const FIRST_FRAME_WAIT: Duration = Duration::from_millis(150);

/// What a terminal has said.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    has_kitty: bool,
    has_sixel: bool,
    sixel_colours: Option<u32>,
    pub cell: Option<CellSize>,
    /// The terminal was asked, and its last answer has not come.
    pub is_pending: bool,
    /// All that was no answer: the keys that the player has typed meanwhile.
    pub typed: Vec<u8>,
}

impl Answers {
    /// Reads the terminal until it has answered [`QUESTIONS`], which crossterm cannot do: it keeps
    /// the last answer to itself. Keys that follow the first frame come after any answer, so they
    /// end the wait too.
    #[cfg(unix)]
    pub fn listen() -> std::io::Result<Self> {
        use std::fs::File;
        use std::io::{self, IsTerminal, Read};
        use std::os::fd::AsFd;
        use std::time::Instant;

        const PATIENCE: Duration = Duration::from_secs(3);
        const GLANCE: Duration = Duration::from_millis(2);

        let mut input = match io::stdin() {
            keys if keys.is_terminal() => File::from(keys.as_fd().try_clone_to_owned()?),
            _ => File::open("/dev/tty")?,
        };
        let asked = Instant::now();
        let mut bytes = Vec::new();
        loop {
            // macOS cannot poll /dev/tty, so this counts the bytes that wait.
            let waiting = rustix::io::ioctl_fionread(&input)?;
            (&mut input).take(waiting).read_to_end(&mut bytes)?;
            let answers = Self::read(&bytes);
            let patience = if answers.typed.is_empty() { PATIENCE } else { FIRST_FRAME_WAIT };
            if !answers.is_pending || asked.elapsed() > patience {
                return Ok(answers);
            }
            std::thread::sleep(GLANCE);
        }
    }

    pub fn read(mut bytes: &[u8]) -> Self {
        let mut answers = Self { is_pending: true, ..Self::default() };
        while let [first, rest @ ..] = bytes {
            bytes = answers.take(bytes).unwrap_or_else(|| {
                answers.typed.push(*first);
                rest
            });
        }
        answers
    }

    /// Takes in the answer that `bytes` begin with, and returns what follows it.
    fn take<'a>(&mut self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        if let Some(rest) = bytes.strip_prefix(b"\x1b_G") {
            let (message, end) = rest.split_at(rest.iter().position(|&byte| byte == 0x1b)?);
            let rest = end.strip_prefix(b"\x1b\\")?;
            self.has_kitty |= message.ends_with(b";OK");
            return Some(rest);
        }
        let rest = bytes.strip_prefix(b"\x1b[")?;
        let (is_private, rest) = rest.strip_prefix(b"?").map_or((false, rest), |rest| (true, rest));
        let (parameters, rest) =
            rest.split_at(rest.iter().position(|it| !b"0123456789;".contains(it))?);
        let numbers = str::from_utf8(parameters).ok()?.split(';');
        let numbers = Vec::from_iter(numbers.map(|number| number.parse::<u32>().unwrap_or(0)));
        match (is_private, rest[0], &numbers[..]) {
            (true, b'c', [_class, attributes @ ..]) => {
                self.has_sixel = attributes.contains(&4);
                self.is_pending = false;
            }
            (true, b'S', &[1, 0, colours]) => self.sixel_colours = Some(colours),
            (false, b't', &[6, height, width]) => self.cell = CellSize::new(width, height),
            (true, b'S', _) | (false, b't', _) => {}
            _ => return None,
        }
        Some(&rest[1..])
    }

    /// The protocol to draw with. `variable` reads the environment, since iTerm2's protocol has no
    /// question. Sixel pictures are not scaled, so they need the terminal to have told its `cell`.
    pub fn protocol(
        &self,
        wanted: Pixels,
        cell: Option<CellSize>,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Option<Protocol> {
        let program = variable("TERM_PROGRAM").or_else(|| variable("LC_TERMINAL"));
        let is_iterm2 = matches!(program.as_deref(), Some("iTerm.app" | "iTerm2" | "WezTerm"));
        let has_colours = self.sixel_colours.is_none_or(|colours| colours >= 256);
        match wanted {
            Pixels::Kitty => Some(Protocol::Kitty),
            Pixels::Sixel => Some(Protocol::Sixel),
            Pixels::Iterm2 => Some(Protocol::Iterm2),
            Pixels::Auto if self.has_kitty => Some(Protocol::Kitty),
            Pixels::Auto if is_iterm2 => Some(Protocol::Iterm2),
            Pixels::Auto if self.has_sixel && has_colours && cell.is_some() => {
                Some(Protocol::Sixel)
            }
            Pixels::Auto | Pixels::Off => None,
        }
    }
}

/// tmux and screen answer for themselves, whatever the terminal outside them can show.
pub fn is_multiplexed(variable: impl Fn(&str) -> Option<String>) -> bool {
    let term = variable("TERM").unwrap_or_default();
    let is_set = |name| variable(name).is_some_and(|value| !value.is_empty());
    is_set("TMUX") || is_set("STY") || term.starts_with("tmux") || term.starts_with("screen")
}

/// Reads any `bytes` as a terminal's answers, and panics if what must always hold does not.
pub fn check_any_answers(bytes: &[u8]) {
    use super::mending::{Mender, keys_of, mend_all};

    let answers = Answers::read(bytes);
    let mut all = bytes.iter();
    assert!(
        answers.typed.iter().all(|typed| all.any(|byte| byte == typed)),
        "keys keep their order"
    );
    assert!(bytes.contains(&0x1b) || answers.typed == bytes, "plain keys are never lost");
    let ended = Answers::read(&[bytes, b"\x1b[?62;4c"].concat());
    assert!(!ended.is_pending && ended.has_sixel, "nothing hides the last answer");
    for pastes_as_keys in [false, true] {
        let keys = keys_of(&answers.typed);
        let mender = Mender { awaits_answer: true, pastes_as_keys, follows_escape: false };
        assert!(mend_all(mender, keys.clone()).len() <= keys.len(), "no key is made up");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn protocol(answers: &str, program: Option<&str>) -> Option<Protocol> {
        let answers = Answers::read(answers.as_bytes());
        let variable = |name: &str| program.filter(|_| name == "TERM_PROGRAM").map(String::from);
        answers.protocol(Pixels::Auto, answers.cell, variable)
    }

    #[test]
    fn the_protocol_is_the_best_that_the_terminal_claims() {
        for (answers, program, expected) in [
            ("\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?62;4c", None, Some(Protocol::Kitty)),
            ("\x1b_Gi=31;EINVAL\x1b\\\x1b[6;20;10t\x1b[?62;4c", None, Some(Protocol::Sixel)),
            ("\x1b[6;20;10t\x1b[?1;0;1024S\x1b[?63;1;4;22c", None, Some(Protocol::Sixel)),
            ("\x1b[?62;4c", Some("iTerm.app"), Some(Protocol::Iterm2)),
            ("\x1b[6;20;10t\x1b[?1;0;16S\x1b[?63;4c", None, None),
            ("\x1b[6;0;0t\x1b[?62;4c", None, None),
            ("\x1b[6;20;10t\x1b[?4;14;42c", None, None),
            ("", Some("Apple_Terminal"), None),
        ] {
            assert_eq!(protocol(answers, program), expected, "{answers:?}");
        }
    }

    #[test]
    fn keys_among_the_answers_are_kept() {
        let bytes = b"l\x1b[6;20;10t\x1b[A\x1b[?62c\x1b[200~rr\x1b[201~\x1b[6;2";
        let answers = Answers::read(bytes);
        assert_eq!(answers.typed, b"l\x1b[A\x1b[200~rr\x1b[201~\x1b[6;2");
        assert_eq!((answers.cell, answers.is_pending), (CellSize::new(10, 20), false));
        (0..=bytes.len()).for_each(|end| check_any_answers(&bytes[..end]));
    }
}
