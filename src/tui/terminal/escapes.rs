//! Mends the escape sequences that crossterm takes apart.
//!
//! It reads `ESC ESC` as one Esc. So when Esc is followed at once by an arrow or a mouse report, the
//! rest of that arrives as typed signs, such as `[` and `D`, which are commands of the game. A
//! sequence that is split after its `ESC` arrives in the same way.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

/// What `first`, the event after an Esc, stands for. `next` gives an event that follows at once.
pub fn after_escape(first: Event, mut next: impl FnMut() -> Option<Event>) -> Vec<Event> {
    let Some('[' | 'O') = sign(&first) else { return vec![first] };
    let (mut typed, mut parameters) = (vec![first], String::new());
    while let Some(event) = next() {
        let sign = sign(&event);
        typed.push(event);
        match sign {
            Some(sign @ ('0'..='9' | ';' | '<')) => parameters.push(sign),
            Some('~') if parameters == "200" => return vec![paste(next)],
            Some(last) if key(&parameters, last).is_some() || !parameters.is_empty() => {
                return key(&parameters, last).map(Event::Key).into_iter().collect();
            }
            _ => break,
        }
    }
    typed
}

fn sign(event: &Event) -> Option<char> {
    event
        .as_key_event()
        .filter(|key| !key.modifiers.contains(KeyModifiers::CONTROL))?
        .code
        .as_char()
}

/// The key of a sequence. Mouse reports and rare keys have none, and are dropped.
fn key(parameters: &str, last: char) -> Option<KeyEvent> {
    let (number, held) = parameters.split_once(';').unwrap_or((parameters, "1"));
    let code = match (number, last) {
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

/// crossterm drops the mark that ends a paste, so it is all that follows at once.
fn paste(next: impl FnMut() -> Option<Event>) -> Event {
    let text = std::iter::from_fn(next).filter_map(|event| match event.as_key_event()?.code {
        KeyCode::Tab => Some('\t'),
        // A line feed arrives as Ctrl-J.
        _ => Some(sign(&event).unwrap_or('\n')),
    });
    Event::Paste(text.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str) -> Vec<Event> {
        let code = |sign| if sign == '\r' { KeyCode::Enter } else { KeyCode::Char(sign) };
        text.chars().map(|sign| Event::Key(code(sign).into())).collect()
    }

    fn mended(text: &str) -> Vec<Event> {
        let mut events = typed(text).into_iter();
        let mut mended = after_escape(events.next().unwrap(), || events.next());
        mended.extend(events);
        mended
    }

    #[test]
    fn the_rest_of_a_sequence_is_its_key_and_never_typed() {
        let key = |code, modifiers| vec![Event::Key(KeyEvent::new(code, modifiers))];
        assert_eq!(mended("[D"), key(KeyCode::Left, KeyModifiers::NONE));
        assert_eq!(mended("OA"), key(KeyCode::Up, KeyModifiers::NONE));
        assert_eq!(mended("[1;2C"), key(KeyCode::Right, KeyModifiers::SHIFT));
        assert_eq!(mended("[6~"), key(KeyCode::PageDown, KeyModifiers::NONE));
        assert_eq!(mended("[<35;10;5Ml"), typed("l"));
        assert_eq!(mended("[200~rr\rd"), [Event::Paste("rr\nd".into())]);
    }

    #[test]
    fn keys_that_are_typed_after_escape_stay_keys() {
        for text in ["[", "[l", "[[", "l", "]D"] {
            assert_eq!(mended(text), typed(text));
        }
    }
}
