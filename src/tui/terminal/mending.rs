//! Mends the input that reaches crossterm as typed keys, which would be commands of the game.
//!
//! - crossterm reads `ESC ESC` as one Esc. So when Esc is followed at once by an arrow or a mouse
//!   report, the rest of that arrives as signs, such as `[` and `D`. A sequence that is split after
//!   its `ESC` arrives in the same way.
//! - A terminal may answer the game's questions after the game has stopped waiting.
//! - Windows has no paste events, and sends the text as a burst of keys.

use std::iter;
use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

/// No person types two keys within this time.
const MOMENT: Duration = Duration::from_millis(25);
/// How long the rest of a sequence that has plainly begun may take.
const PATIENCE: Duration = Duration::from_millis(500);
/// Two keys may arrive together over a slow link, so a paste needs more.
const SHORTEST_BURST: usize = 3;

/// Gives the next event, if it comes within the time.
pub trait EventSource: FnMut(Duration) -> Option<Event> {}
impl<T: FnMut(Duration) -> Option<Event>> EventSource for T {}

#[derive(Default)]
pub struct Mender {
    /// Whether the terminal has yet to answer. An Esc then waits a moment, as it may begin the answer.
    pub awaits_answer: bool,
    pub pastes_as_keys: bool,
    pub follows_escape: bool,
}

impl Mender {
    /// What `first` stands for, together with the events that belong to it.
    pub fn mend(&mut self, first: Event, next: &mut impl EventSource) -> Vec<Event> {
        let escape = Event::Key(KeyCode::Esc.into());
        let events = if first == with_alt('_') {
            skip_string(None, next)
        } else if self.follows_escape {
            after_escape(first, next)
        } else if first == escape && self.awaits_answer {
            match next(MOMENT).map(|second| after_escape(second, next)) {
                Some(rest) if rest.is_empty() => rest,
                rest => iter::once(first).chain(rest.into_iter().flatten()).collect(),
            }
        } else if self.pastes_as_keys {
            burst(first, next)
        } else {
            vec![first]
        };
        self.follows_escape = events.last() == Some(&escape);
        events
    }
}

/// The keys of `bytes` that were read from the terminal before crossterm began to. Their sequences
/// come out in pieces, for a [`Mender`] to join.
pub fn keys_of(bytes: &[u8]) -> Vec<Event> {
    let key = |sign: char| match sign {
        '\x1b' => KeyCode::Esc.into(),
        '\r' => KeyCode::Enter.into(),
        '\t' => KeyCode::Tab.into(),
        '\x7f' => KeyCode::Backspace.into(),
        '\0'..='\x1f' => {
            KeyEvent::new(KeyCode::Char((sign as u8 + 0x60).into()), KeyModifiers::CONTROL)
        }
        _ => KeyCode::Char(sign).into(),
    };
    String::from_utf8_lossy(bytes).chars().map(key).map(Event::Key).collect()
}

/// What `first`, the event after an Esc, stands for.
fn after_escape(first: Event, next: &mut impl EventSource) -> Vec<Event> {
    match sign(&first) {
        Some('[' | 'O') => {}
        Some('_') => return skip_string(Some(first), next),
        _ => return vec![first],
    }
    let mut typed = vec![first];
    let mut parameters = String::new();
    while let Some(event) = next(if parameters.is_empty() { MOMENT } else { PATIENCE }) {
        let sign = sign(&event);
        typed.push(event);
        match sign {
            Some(sign @ ('0'..='9' | ';' | '<' | '?')) => parameters.push(sign),
            Some('~') if parameters == "200" => return vec![bracketed_paste(next)],
            Some(last) if key(&parameters, last).is_some() || !parameters.is_empty() => {
                let key = key(&parameters, last).map(Event::Key);
                return Vec::from_iter(key.or_else(|| mouse(&parameters, last).map(Event::Mouse)));
            }
            _ => break,
        }
    }
    typed
}

/// Passes over kitty's answer, `ESC _ G ... ESC \`, of which `ESC _` has been read. If it is
/// no answer, the key that was `typed` stands.
fn skip_string(typed: Option<Event>, next: &mut impl EventSource) -> Vec<Event> {
    match next(MOMENT) {
        Some(event) if sign(&event) == Some('G') => {}
        other => return typed.into_iter().chain(other).collect(),
    }
    let rest = iter::from_fn(|| next(PATIENCE)).take_while(|event| sign(event) != Some('\\'));
    rest.filter(|event| !event.is_key()).collect()
}

/// crossterm drops the mark that ends a paste, so without one the paste is all that follows at once.
fn bracketed_paste(next: &mut impl EventSource) -> Event {
    let mut text = String::new();
    for event in iter::from_fn(|| next(MOMENT)).filter(Event::is_key) {
        // A line feed arrives as Ctrl-J, and the mark's Esc becomes one too.
        text.push(text_of(&event).unwrap_or('\n'));
        if let Some(pasted) = text.strip_suffix("\n[201~") {
            return Event::Paste(pasted.to_owned());
        }
    }
    Event::Paste(text)
}

/// A paste, if `first` and the keys that are already waiting behind it are text. A typed key does
/// not wait for more.
fn burst(first: Event, next: &mut impl EventSource) -> Vec<Event> {
    let mut events = Vec::new();
    let mut following = Some(first);
    while let Some(event) = following.take_if(|it| it.is_key_release() || text_of(it).is_some()) {
        events.extend((!event.is_key_release()).then_some(event));
        following = next(if events.len() < SHORTEST_BURST { Duration::ZERO } else { MOMENT });
    }
    if events.len() >= SHORTEST_BURST {
        events = vec![Event::Paste(events.iter().filter_map(text_of).collect())];
    }
    events.extend(following);
    events
}

fn with_alt(sign: char) -> Event {
    Event::Key(KeyEvent::new(KeyCode::Char(sign), KeyModifiers::ALT))
}

/// Windows reports a sign that is typed with AltGr as held with Ctrl and Alt.
fn sign(event: &Event) -> Option<char> {
    let key = event.as_key_event()?;
    let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    key.code.as_char().filter(|_| held != KeyModifiers::CONTROL)
}

fn text_of(event: &Event) -> Option<char> {
    match event.as_key_event()?.code {
        KeyCode::Tab => Some('\t'),
        KeyCode::Enter => Some('\n'),
        _ => sign(event),
    }
}

/// The key of a sequence. Answers and rare keys have none, and are dropped.
fn key(parameters: &str, last: char) -> Option<KeyEvent> {
    let (number, held) = parameters.split_once(';').unwrap_or((parameters, "1"));
    let code = match (number, last) {
        _ if number.starts_with('?') => return None,
        (_, 'A') => KeyCode::Up,
        (_, 'B') => KeyCode::Down,
        (_, 'C') => KeyCode::Right,
        (_, 'D') => KeyCode::Left,
        (_, 'H') | ("1" | "7", '~') => KeyCode::Home,
        (_, 'F') | ("4" | "8", '~') => KeyCode::End,
        (_, 'Z') => KeyCode::BackTab,
        (_, 'P'..='S') => KeyCode::F(1 + last as u8 - b'P'),
        ("3", '~') => KeyCode::Delete,
        ("5", '~') => KeyCode::PageUp,
        ("6", '~') => KeyCode::PageDown,
        _ => return None,
    };
    let bits = held.parse::<u8>().ok()?.checked_sub(1)?;
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, bits & 1 != 0);
    modifiers.set(KeyModifiers::CONTROL, bits & 4 != 0);
    Some(KeyEvent::new(code, modifiers))
}

/// A press, drag or release of a button, or a turn of the wheel.
fn mouse(parameters: &str, last: char) -> Option<MouseEvent> {
    let numbers = parameters.strip_prefix('<')?.split(';').map(|it| it.parse::<u16>().ok());
    let [button, column, row] = numbers.collect::<Option<Vec<_>>>()?[..] else { return None };
    let kind = match (button, last) {
        (0, 'M') => MouseEventKind::Down(MouseButton::Left),
        (0, 'm') => MouseEventKind::Up(MouseButton::Left),
        (2, 'M') => MouseEventKind::Down(MouseButton::Right),
        (32, 'M') => MouseEventKind::Drag(MouseButton::Left),
        (64, 'M') => MouseEventKind::ScrollUp,
        (65, 'M') => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let (column, row) = (column.checked_sub(1)?, row.checked_sub(1)?);
    Some(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
}

/// All that `mender` makes of `events` that arrive together.
pub fn mend_all(mut mender: Mender, events: Vec<Event>) -> Vec<Event> {
    let mut events = events.into_iter();
    let mut mended = Vec::new();
    while let Some(first) = events.next() {
        mended.extend(mender.mend(first, &mut |_| events.next()));
    }
    mended
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind;

    use super::*;

    fn typed(text: &str) -> Vec<Event> {
        keys_of(text.as_bytes())
    }

    fn after_esc(text: &str) -> Vec<Event> {
        mend_all(Mender { follows_escape: true, ..Mender::default() }, typed(text))
    }

    #[test]
    fn the_rest_of_a_sequence_is_its_key_and_never_typed() {
        let key = |code, modifiers| vec![Event::Key(KeyEvent::new(code, modifiers))];
        assert_eq!(after_esc("[D"), key(KeyCode::Left, KeyModifiers::NONE));
        assert_eq!(after_esc("OA"), key(KeyCode::Up, KeyModifiers::NONE));
        assert_eq!(after_esc("[1;2C"), key(KeyCode::Right, KeyModifiers::SHIFT));
        assert_eq!(after_esc("[6~"), key(KeyCode::PageDown, KeyModifiers::NONE));
        assert_eq!(after_esc("[<35;10;5Ml"), typed("l"));
        assert_eq!(after_esc("[200~rr\rd"), [Event::Paste("rr\nd".into())]);
        let pasted = [vec![Event::Paste("rr".into())], typed("q")].concat();
        assert_eq!(after_esc("[200~rr\x1b[201~q"), pasted);
        let click = after_esc("[<0;10;5M")[0].as_mouse_event().unwrap();
        assert_eq!(
            (click.kind, click.column, click.row),
            (MouseEventKind::Down(MouseButton::Left), 9, 4)
        );
    }

    #[test]
    fn keys_that_are_typed_after_escape_stay_keys() {
        for text in ["[", "[l", "[[", "l", "]D", "_", "_l"] {
            assert_eq!(after_esc(text), typed(text));
        }
    }

    #[test]
    fn a_late_answer_is_no_key_whole_or_in_pieces() {
        let mend = |events| mend_all(Mender { awaits_answer: true, ..Mender::default() }, events);
        let pieces = "l\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?1;0;256S\x1b[?62;4cj\x1b";
        assert_eq!(mend(typed(pieces)), typed("lj\x1b"));
        let whole = [vec![with_alt('_')], typed("Gi=31;OK"), vec![with_alt('\\')], typed("j")];
        assert_eq!(mend(whole.concat()), typed("j"));
    }

    #[test]
    fn where_a_paste_comes_as_keys_a_burst_is_one_paste() {
        let with_release = |event: Event| {
            let press = event.as_key_event().unwrap();
            [event, Event::Key(KeyEvent { kind: KeyEventKind::Release, ..press })]
        };
        let mend = |text| {
            let events = typed(text).into_iter().flat_map(with_release).collect();
            mend_all(Mender { pastes_as_keys: true, ..Mender::default() }, events)
        };
        assert_eq!(mend("#@$.#\rTitle: quit"), [Event::Paste("#@$.#\nTitle: quit".into())]);
        assert_eq!(mend("rrr"), [Event::Paste("rrr".into())]);
        assert_eq!(mend("lj"), typed("lj"));
        assert_eq!(mend("\x7f\x7f\x7f\x03"), typed("\x7f\x7f\x7f\x03"));
    }
}
