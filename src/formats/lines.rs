//! What each line of a text file could be, judged by itself.

use super::run_length::{self, RunLengthError};
use super::{drawing, moves};

/// Opens a line that is text whatever follows: never a board, a key or moves.
pub(super) const LITERAL: &str = "//";

const LONGEST_KEY: usize = 40;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// Without mail quoting and trailing space. Empty for hidden comments and code fences.
    pub text: &'a str,
    /// Counted from 1.
    pub number: u32,
    /// Whether it could be a row of a board.
    pub is_row: bool,
    /// Whether it lies in a `Comment:` that a `Comment-End:` closes, either of them included.
    pub is_comment: bool,
    /// Whether it could be a part of moves that end properly, on this line or a later one.
    pub ends_as_moves: bool,
}

/// The key of a `Key: value` or `Key = value` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Title,
    /// The title of the whole.
    Collection,
    Author,
    Game,
    Comment,
    CommentEnd,
    /// Moves may follow on the same line.
    Solution,
    /// A fact that level files often give. It stays in the notes, and is never a title.
    Fact,
    /// Any other words before a colon, as in "Level 1: The start".
    Other,
}

const FACTS: [&str; 15] = [
    "boxes",
    "copyright",
    "date",
    "description",
    "difficulty",
    "e-mail",
    "email",
    "homepage",
    "id",
    "license",
    "par",
    "set",
    "url",
    "view",
    "website",
];

impl Key {
    fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "title" => Self::Title,
            "collection" => Self::Collection,
            "author" => Self::Author,
            "game" => Self::Game,
            "comment" | "comments" => Self::Comment,
            "comment-end" | "comment_end" | "comment end" | "commentend" => Self::CommentEnd,
            name if name.contains("solution") && is_about_solution(name) => Self::Fact,
            name if name.contains("solution") || name == "moves" => Self::Solution,
            name if FACTS.contains(&name) || name.starts_with("date ") => Self::Fact,
            _ => Self::Other,
        }
    }
}

/// The value of `Solution name` is no solution, even if it is "dull".
fn is_about_solution(name: &str) -> bool {
    ["name", "title", "author", " by", "comment", "date", "time"]
        .iter()
        .any(|end| name.ends_with(end))
}

impl<'a> Line<'a> {
    fn new(text: &'a str, number: u32) -> Self {
        let text = unquoted(text).trim_end();
        let is_hidden = ["::", "```", "~~~"].iter().any(|mark| text.trim_start().starts_with(mark));
        let text = if is_hidden { "" } else { text };
        Self { text, number, is_row: is_row(text), is_comment: false, ends_as_moves: false }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn is_remark(&self) -> bool {
        self.text.trim_start().starts_with(';')
    }

    /// What the line says, without the `;` or `//` that marks it as text.
    pub(super) fn words(&self) -> &'a str {
        match self.text.trim_start().strip_prefix(LITERAL) {
            Some(words) => words.strip_prefix(' ').unwrap_or(words),
            None if self.is_remark() => self.text.trim_start_matches([';', ' ', '\t']),
            None => self.text,
        }
    }

    /// Its key and value. In a closed comment only the comment's own keys count.
    pub(super) fn key(&self) -> Option<(Key, &'a str)> {
        if self.is_row || self.text.trim_start().starts_with(LITERAL) {
            return None;
        }
        let (key, value) = split_key(self.words())?;
        (!self.is_comment || matches!(key, Key::Comment | Key::CommentEnd)).then_some((key, value))
    }

    /// The value of `wanted`, if that is its key.
    pub(super) fn value(&self, wanted: Key) -> Option<&'a str> {
        self.key().and_then(|(key, value)| (key == wanted).then_some(value))
    }

    pub(super) fn looks_like_moves(&self) -> bool {
        self.ends_as_moves && moves::looks_like_moves(self.text)
    }
}

pub(super) fn split_key(text: &str) -> Option<(Key, &str)> {
    match split_pair(text) {
        Some((name, value)) => Some((Key::named(name), value)),
        None => (text.len() <= 2 * LONGEST_KEY && Key::named(text.trim()) == Key::CommentEnd)
            .then_some((Key::CommentEnd, "")),
    }
}

/// The name and the value of a line. Only a known key takes `=`, since "E = mc2" is a title.
fn split_pair(text: &str) -> Option<(&str, &str)> {
    // A line may be megabytes long, and only its start can be a key.
    let start = &text[..text.floor_char_boundary(2 * LONGEST_KEY)];
    let split_at = |marks: &[char]| {
        let (at, mark) = start.match_indices(marks).next()?;
        let name = Some(text[..at].trim()).filter(|name| name.len() <= LONGEST_KEY)?;
        Some((name, text[at + mark.len()..].trim()))
    };
    let is_known = |(name, _): &(&str, &str)| Key::named(name) != Key::Other;
    split_at(&[':', '：', '=']).filter(is_known).or_else(|| split_at(&[':', '：']))
}

/// The value of the first line of `notes` that has `key`, in any case.
pub(super) fn field<'a>(notes: &'a str, key: &str) -> Option<&'a str> {
    let mut pairs = notes.lines().filter_map(split_pair);
    pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
}

/// The lines of `text`, with each run of blank ones cut to one.
pub(super) fn split(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    for (number, text) in (1..).zip(text.lines()) {
        let line = Line::new(text, number);
        if !line.is_blank() || lines.last().is_some_and(|last| !last.is_blank()) {
            lines.push(line);
        }
    }
    if is_double_spaced(&lines) {
        lines = single_spaced(&lines);
    }
    mark_closed_comments(&mut lines);
    mark_moves(&mut lines);
    lines
}

/// `line` without the `>` marks of quoted mail.
pub(super) fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_ascii_start().strip_prefix('>') {
        line = rest;
    }
    line
}

pub(super) fn is_row(text: &str) -> bool {
    let is_sound = || matches!(run_length::measure(text), Ok(_) | Err(RunLengthError::TooDeep));
    !text.is_empty()
        && drawing::has_only_signs(text)
        && (!run_length::is_encoded(text) || is_sound())
}

/// Web pages and mail programs may put a blank line after every line. A row of bare wall tells
/// such a file from a list of boards that take one line each.
fn is_double_spaced(lines: &[Line]) -> bool {
    let is_bare_wall =
        |line: &Line| line.is_row && line.text.trim_start().bytes().all(|sign| sign == b'#');
    lines.windows(2).all(|pair| pair[0].is_blank() || pair[1].is_blank())
        && !lines.iter().any(|line| line.text.contains('|'))
        && lines.iter().filter(|line| is_bare_wall(line)).count() >= 2
}

/// Keeps only the gaps that were blank lines before the spacing was doubled.
fn single_spaced<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let is_spacing = |index: usize| {
        lines[index].is_blank()
            && lines.get(index + 1).is_some_and(|next| next.number == lines[index].number + 1)
    };
    (0..lines.len()).filter(|&index| !is_spacing(index)).map(|index| lines[index]).collect()
}

/// A comment is closed if its end comes before the next comment opens. What it holds is text,
/// even a board. A comment that is never closed hides nothing.
fn mark_closed_comments(lines: &mut [Line]) {
    let mut opened = None;
    for index in 0..lines.len() {
        match lines[index].key() {
            Some((Key::Comment, _)) => opened = Some(index),
            Some((Key::CommentEnd, _)) => {
                for line in &mut lines[opened.take().unwrap_or(index)..=index] {
                    (line.is_comment, line.is_row) = (true, false);
                }
            }
            _ => {}
        }
    }
}

/// Moves may be wrapped inside a count, but no count comes last: `U2` alone is a title, and so is
/// a number under the moves.
fn mark_moves(lines: &mut [Line]) {
    let mut next_ends_as_moves = false;
    for line in lines.iter_mut().rev() {
        let text = line.text.trim_start();
        let could_be_last = || {
            !text.ends_with(|sign: char| sign.is_ascii_digit())
                && (moves::looks_like_moves(text) || text.starts_with(')') || text == "*")
        };
        line.ends_as_moves = !text.is_empty()
            && !line.is_comment
            && moves::has_only_move_signs(text)
            && (next_ends_as_moves || could_be_last());
        next_ends_as_moves = line.ends_as_moves;
    }
}
