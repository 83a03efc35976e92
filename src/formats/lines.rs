//! What each line of a text file could be: a row of a board, a key, moves or plain text.

use super::keys::{Key, announces, split_game, split_key};
use super::moves::{self, Resemblance};
use super::run_length::{self, RunLengthError};
use super::text::{is_number_label, is_word};
use super::{drawing, grid};

/// A line that opens with this is text whatever follows: never a board, a key or moves.
pub(super) const LITERAL: &str = "//";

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
    pub role: Role,
    /// The key in its words, and the bytes of the value with which they end. It is often asked for.
    pair: Option<(Key, u32)>,
}

/// What the lines around a line make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Text,
    /// A title announces it as moves, so it counts as such however it is spelled.
    Moves,
    /// It has both a title and moves, as `Solution: rRR` has.
    TitleAndMoves,
    /// It touches the end of a game, so its keys are not those of a level.
    NoteOfGame,
}

impl<'a> Line<'a> {
    fn new(text: &'a str, number: u32) -> Self {
        let text = unquoted(text).trim_end();
        let is_hidden = ["::", "```", "~~~"].iter().any(|mark| text.trim_start().starts_with(mark));
        let text = if is_hidden { "" } else { text };
        let is_row = is_row(text);
        let mut line = Self {
            text,
            number,
            is_row,
            is_comment: false,
            ends_as_moves: false,
            role: Role::Text,
            pair: None,
        };
        if !(is_row || line.is_blank() || line.is_literal()) {
            line.pair = split_key(line.words()).map(|(key, value)| (key, value.len() as u32));
        }
        line
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn is_remark(&self) -> bool {
        self.text.trim_start().starts_with(';')
    }

    /// A rule, lettering or an empty remark names nothing.
    pub(super) fn is_ornament(&self) -> bool {
        !self.is_blank() && self.words().chars().all(|sign| "#*.-_=~;/ \t".contains(sign))
    }

    fn is_literal(&self) -> bool {
        self.text.trim_start().starts_with(LITERAL)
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
        let (key, length) = self.pair.filter(|_| self.role != Role::Moves)?;
        match (key, &self.text[self.text.len() - length as usize..]) {
            pair @ (Key::Comment | Key::CommentEnd, _) => Some(pair),
            _ if self.is_comment => None,
            (Key::Title | Key::Author, value) if self.role == Role::NoteOfGame => {
                Some((Key::Fact, value))
            }
            pair => Some(pair),
        }
    }

    /// The value of `wanted`, if that is its key.
    pub(super) fn value(&self, wanted: Key) -> Option<&'a str> {
        self.key().and_then(|(key, value)| (key == wanted).then_some(value))
    }

    pub(super) fn looks_like_moves(&self) -> bool {
        matches!(self.role, Role::Moves | Role::TitleAndMoves)
            || self.ends_as_moves && moves::looks_like_moves(self.text)
    }

    /// Such a line begins a reverse game, and continues none.
    pub(super) fn opens_with_coordinates(&self) -> bool {
        moves::split_coordinates(self.words()).is_some()
    }

    /// Whether it could stand above moves as their title.
    pub(super) fn could_be_title(&self) -> bool {
        !self.is_blank()
            && !self.is_comment
            && !self.looks_like_moves()
            && matches!(self.key(), None | Some((Key::Solution | Key::Other, _)))
    }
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
    mark_announced_moves(&mut lines);
    mark_notes_of_games(&mut lines);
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
                    line.is_comment = true;
                    line.is_row = false;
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
    let mut next_is_row = false;
    for line in lines.iter_mut().rev() {
        let text = line.text.trim_start();
        let could_be_last = || {
            !text.ends_with(|sign: char| sign.is_ascii_digit())
                && (moves::looks_like_moves(text) || text.starts_with(')') || text == "*")
        };
        let is_of_board = line.is_row && next_is_row;
        line.ends_as_moves = !(text.is_empty() || line.is_comment || is_of_board)
            && moves::has_only_move_signs(text)
            && (next_ends_as_moves || could_be_last());
        next_is_row = line.is_row;
        next_ends_as_moves = line.ends_as_moves && !line.opens_with_coordinates();
    }
}

/// What a title announces is a game even if it is in a remark, spelled in words or mistyped, so
/// that no solution is passed over in silence.
fn mark_announced_moves(lines: &mut [Line]) {
    let mut index = 0;
    while index < lines.len() {
        let Some((distance, role)) = announced(&lines[index..]) else {
            index += 1;
            continue;
        };
        index += distance;
        let first = lines[index];
        lines[index].role = role;
        index += 1;
        while goes_on(&first, &lines[index..]) {
            lines[index].role = Role::Moves;
            index += 1;
        }
    }
}

/// If the first of `lines` announces moves: how far below it they begin, and the role of that line.
fn announced(lines: &[Line]) -> Option<(usize, Role)> {
    /// Above more moves, so few signs are the end of a title and not a first line of moves.
    const SHORT: usize = 20;
    /// Text that stands within so many lines of a board may be its heading.
    const LONGEST_HEADING: usize = 10;
    let title = lines.first().filter(|it| !it.is_row && !it.is_literal() && it.could_be_title())?;
    let has_moves_at = |index: usize| lines.get(index).is_some_and(Line::looks_like_moves);
    if let Some((_, moves)) = split_game(title.words())
        && (title.key().is_some() || moves.len() > SHORT || !has_moves_at(1))
    {
        return Some((0, Role::TitleAndMoves));
    }
    if moves::is_list_of_words(title.text) && !lines.get(1).is_some_and(|next| next.is_row) {
        return Some((0, Role::Moves));
    }
    // A line such as `Solution: 34 moves` has said its piece, and prose may follow it.
    let has_value = title.key().is_some_and(|(_, value)| !value.is_empty());
    let least = announces(title.words())?.max(if has_value {
        Resemblance::Close
    } else {
        Resemblance::None
    });
    let distance = if lines.get(1)?.is_blank() { 2 } else { 1 };
    let line = lines.get(distance).filter(|line| could_be_moves(line))?;
    let may_head_board = lines.iter().take(LONGEST_HEADING).any(|line| line.is_row);
    let next = lines.get(distance + 1);
    let may_name_board = distance == 2 && may_head_board || next.is_some_and(|next| next.is_row);
    let is_moves = match Resemblance::of(line.words()) {
        // The name of the next level may be spelled like moves.
        _ if line.is_remark() && !title.is_remark() && may_name_board => false,
        // One title may follow another.
        _ if announces(line.words()).is_some()
            && next.is_some_and(|next| Resemblance::of(next.words()) == Resemblance::Exact) =>
        {
            false
        }
        _ if line.is_literal() => distance == 1,
        Resemblance::Exact => true,
        _ if next.is_some_and(|next| next.is_row) => false,
        found if distance == 2 && may_head_board => found >= least.max(Resemblance::Close),
        _ if line.is_ornament() => false,
        Resemblance::None if has_moves_at(distance + 1) || is_number_label(line.words()) => false,
        found => found >= least,
    };
    is_moves.then_some((distance, Role::Moves))
}

fn could_be_moves(line: &Line) -> bool {
    let is_drawn = line.is_row || line.text.contains('#') || grid::is_row(line.text);
    let is_game = split_game(line.words()).is_some();
    if line.words().is_empty() {
        return false;
    }
    line.is_literal()
        || !(line.is_blank() || line.is_comment || is_drawn || is_game) && line.key().is_none()
}

/// Whether the first of `lines` is more of the moves that began on `first`.
fn goes_on(first: &Line, lines: &[Line]) -> bool {
    let [line, further @ ..] = lines else { return false };
    let heads_board = further.first().is_some_and(|next| next.is_row);
    line.ends_as_moves
        || could_be_moves(line)
            && !line.is_literal()
            && !heads_board
            && line.is_remark() == first.is_remark()
            && Resemblance::of(line.words()) >= Resemblance::Close
}

/// The lines that follow moves in their paragraph are about that game, and so are paragraphs of
/// keys after it that touch no board and give no title.
fn mark_notes_of_games(lines: &mut [Line]) {
    let mut follows_board = false;
    let mut follows_game = false;
    for paragraph in lines.split_mut(|line| line.is_blank() && !line.is_comment) {
        let is_note = |line: &Line| {
            line.role == Role::Text && line.key().is_some_and(|(key, _)| key != Key::Title)
        };
        follows_game &= paragraph.iter().all(is_note);
        if follows_game {
            paragraph.iter_mut().for_each(|line| line.role = Role::NoteOfGame);
            continue;
        }
        let start = paragraph.iter().rposition(|line| line.is_row).map_or(0, |row| row + 1);
        let touches_board = start > 0;
        follows_board |= touches_board;
        let text = &mut paragraph[start..];
        // A name such as "Dull" may have its author under it.
        let is_name = |index, line: &Line| {
            index == 0
                && !touches_board
                && line.role == Role::Text
                && line.text.len() > 1
                && is_word(line.text)
        };
        let is_moves =
            |(index, line): (usize, &Line)| line.looks_like_moves() && !is_name(index, line);
        let Some(moves) = text.iter().enumerate().position(is_moves).filter(|_| follows_board)
        else {
            continue;
        };
        // The keys under a board are the level's, even if a solution stands among them.
        let title = text.iter().position(|line| line.value(Key::Title).is_some());
        let end = title.filter(|&title| touches_board && title > moves).unwrap_or(text.len());
        follows_game = end == text.len();
        for line in text[moves..end].iter_mut().filter(|line| line.role == Role::Text) {
            if !line.ends_as_moves {
                line.role = Role::NoteOfGame;
            }
        }
    }
}
