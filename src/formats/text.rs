//! Titles, names and notes, in the one form in which every reader keeps them.

/// `text` as one line, without the characters that a terminal would act on.
pub(crate) fn printable(text: &str) -> String {
    text.chars().filter_map(shown).collect()
}

pub(super) fn shown(sign: char) -> Option<char> {
    match sign {
        _ if sign.is_whitespace() => Some(' '),
        _ if sign.is_control() => None,
        // Invisible marks, and those that reorder the text around them.
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => None,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ => Some(sign),
    }
}

/// Whether every byte of `text` is in `class`. Whole blocks are tested with no early exit, so that
/// the compiler can use vector instructions on a line of megabytes.
pub(super) fn consists_of(text: &str, class: impl Fn(u8) -> bool) -> bool {
    let (blocks, rest) = text.as_bytes().as_chunks::<32>();
    blocks.iter().all(|block| block.iter().fold(true, |all, &sign| all & class(sign)))
        && rest.iter().all(|&sign| class(sign))
}

/// `text` as one trimmed line, unless that is empty.
pub(crate) fn phrase(text: &str) -> Option<String> {
    Some(printable(text).trim().to_owned()).filter(|phrase| !phrase.is_empty())
}

/// `text` without the one pair of quotes that may enclose it.
pub(super) fn unquote(text: &str) -> &str {
    let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    let inside = |&(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    pairs.iter().find_map::<&str, _>(inside).unwrap_or(text)
}

/// `text` as a title: a phrase without enclosing quotes.
pub(super) fn title(text: &str) -> Option<String> {
    phrase(unquote(text.trim()))
}

/// The title of a game as it can stand above its moves: YASC takes a line with a colon for a note.
pub(super) fn without_colons(title: &str) -> String {
    title.replace(": ", " - ").replace([':', '：'], "-").trim().to_owned()
}

/// Notes as they are gathered: no blank lines at either end, and never two together.
#[derive(Default)]
pub(super) struct Notes(String);

impl Notes {
    pub(super) fn push(&mut self, line: &str) {
        let line = printable(line);
        if !line.trim().is_empty() || !(self.0.is_empty() || self.0.ends_with("\n\n")) {
            self.0.push_str(line.trim_end());
            self.0.push('\n');
        }
    }

    pub(super) fn finish(mut self) -> String {
        self.0.truncate(self.0.trim_end().len());
        self.0
    }
}

/// The start of a phrase of the header that every level gets a copy of. Copies of an unbounded one
/// would take memory that is not linear in the file.
pub(super) fn abridged(phrase: &str) -> String {
    const MOST_BYTES: usize = 200;
    phrase[..phrase.floor_char_boundary(MOST_BYTES)].trim_end().to_owned()
}

/// Whether `words` give a level's number: `12`, `Level 12`, `#12 'Short Hall'`.
pub(super) fn is_number_label(words: &str) -> bool {
    let words = words.trim();
    let word = words.get(.."level".len()).filter(|word| word.eq_ignore_ascii_case("level"));
    let number = words[word.map_or(0, str::len)..].trim_start_matches([' ', '#']);
    let rest = number.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let name = rest.trim_start_matches([' ', '.', ':', '-']);
    rest.len() < number.len() && (name.is_empty() || unquote(name) != name)
}

/// Whether `words` give the figures of a solution: `12 moves`, or `12/3 0:05`.
pub(super) fn is_statistics(words: &str) -> bool {
    let words = words.to_lowercase();
    let is_bare = !words.contains(char::is_alphabetic) && words.contains(['/', ':']);
    let has_unit = ["moves", "pushes", "steps"].iter().any(|unit| words.contains(unit));
    words.contains(|sign: char| sign.is_ascii_digit())
        && (has_unit || is_bare && unquote(&words) == words)
}

/// Whether `text` is spelled as a name is: one capital, at its start or after a number.
pub(super) fn is_word(text: &str) -> bool {
    let mut letters = text.trim().trim_start_matches(char::is_numeric).chars();
    letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}
