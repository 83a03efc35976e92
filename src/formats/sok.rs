//! Reads XSB and SOK text: which of the lines between boards belong to which board, and what
//! they say.

use std::sync::Arc;

use super::lines::{self, Key, Line};
use super::{Collection, Level, StoredGame, moves, printable, sections};

/// `None` if there is no board in `text`.
pub(super) fn read(file: &Arc<str>, text: &str) -> Option<Collection> {
    let lines = lines::split(text);
    let sections = sections::find(&lines);
    sections.first()?;
    // Gap `n` is the text before board `n`; the last is the text after the last board.
    let starts = [0].into_iter().chain(sections.iter().map(|section| section.lines.end));
    let ends = sections.iter().map(|section| section.lines.start).chain([lines.len()]);
    let gaps: Vec<&[Line]> = starts.zip(ends).map(|(start, end)| &lines[start..end]).collect();

    let mut divider = Divider::new(&gaps);
    let (header, mut heading) = divider.divide(0);
    let header = Facts::of_header(header);
    let mut levels = Vec::with_capacity(sections.len());
    for (index, section) in sections.into_iter().enumerate() {
        let (after, next_heading) = divider.divide(index + 1);
        let facts = Facts::of_level(heading, after);
        let line = lines[section.lines.start].number as usize;
        let mut level = Level::drawn(file, line, section.drawing);
        level.title = facts.title.unwrap_or_default();
        level.author = facts.author;
        level.notes = facts.notes.finish();
        level.games = facts.games;
        level.other_game = (facts.game.or_else(|| header.game.clone()))
            .filter(|game| !game.to_lowercase().contains("sokoban"))
            .map(String::into_boxed_str);
        levels.push(level);
        heading = next_heading;
    }
    let Facts { title, author, notes, .. } = header;
    Some(Collection { title, author, notes: notes.finish(), levels })
}

/// The games in a file that has no board.
pub(super) fn read_games(text: &str) -> Vec<StoredGame> {
    Facts::of_level(Heading::None, &lines::split(text)).games
}

/// The text before a board that belongs to it.
#[derive(Clone, Copy)]
enum Heading<'a> {
    None,
    /// A line that names the board, then any further text.
    Name(&'a [Line<'a>]),
    /// A `Title:` line, with the text around it.
    Keys(&'a [Line<'a>]),
}

/// Divides each gap between the board before it and the board after it.
struct Divider<'a> {
    gaps: &'a [&'a [Line<'a>]],
    /// The last board has a `Title:` after it, so such lines name the board before them.
    titles_trail: bool,
    /// Every board has a `Title:` before it, and the last has none after it.
    titles_lead: bool,
    /// The previous board was named by a plain line.
    names_are_plain: bool,
}

impl<'a> Divider<'a> {
    fn new(gaps: &'a [&'a [Line<'a>]]) -> Self {
        let has_title = |gap: &&[Line]| last_title(gap).is_some();
        let titles_trail = gaps.last().is_some_and(has_title);
        let titles_lead = !titles_trail && gaps[..gaps.len() - 1].iter().all(has_title);
        Self { gaps, titles_trail, titles_lead, names_are_plain: true }
    }

    fn divide(&mut self, index: usize) -> (&'a [Line<'a>], Heading<'a>) {
        let gap = self.gaps[index];
        let Some(following) = self.gaps.get(index + 1) else { return (gap, Heading::None) };
        // The lines that touch the board before.
        let touching = if index == 0 { 0 } else { touching(gap).len() };
        let is_titled_after = !self.titles_lead && touching_title(following).is_some();

        let is_detached = |&title: &usize| index > 0 && title >= touching;
        let leads = |title: &usize| {
            self.titles_lead || (!self.titles_trail && !is_titled_after && is_detached(title))
        };
        if let Some(title) = last_title(gap).filter(leads) {
            let start = if title < touching { title } else { start_of_keys(gap, title) };
            return (&gap[..start], Heading::Keys(&gap[start..]));
        }
        let name = (self.lone_line(gap, touching))
            .filter(|&name| !is_titled_after || gap[name].is_remark())
            .or_else(|| last_remark(gap).filter(|_| !is_titled_after));
        self.names_are_plain = name.is_some_and(|name| !gap[name].is_remark());
        match name {
            Some(name) => (&gap[..name], Heading::Name(&gap[name..])),
            None => (gap, Heading::None),
        }
    }

    /// The last line of text in `gap`, if it stands apart from the text before it.
    fn lone_line(&self, gap: &[Line], touching: usize) -> Option<usize> {
        let index = gap.iter().rposition(|line| !line.is_blank() && !is_ornament(line))?;
        let (line, before) = (&gap[index], &gap[..index]);
        let stands_apart = before.last().is_none_or(|last| last.is_blank() || is_ornament(last));
        let is_fact = line.key().is_some_and(|(key, _)| key != Key::Other || index < touching);
        // "D" or "Dull" is a name among other such names, and a solution anywhere else.
        let is_moves = line.looks_like_moves()
            && (!self.names_are_plain || index < touching || announces_moves(before));
        (stands_apart && !line.is_comment && !is_fact && !is_moves).then_some(index)
    }
}

/// The lines from the start of `gap` to its first blank line outside a comment.
fn touching<'a>(gap: &'a [Line<'a>]) -> &'a [Line<'a>] {
    &gap[..gap.iter().take_while(|line| !line.is_blank() || line.is_comment).count()]
}

fn touching_title(gap: &[Line]) -> Option<String> {
    touching(gap).iter().find_map(|line| title(line.value(Key::Title)?))
}

fn last_title(gap: &[Line]) -> Option<usize> {
    gap.iter().rposition(|line| line.value(Key::Title).is_some())
}

/// Where the run of keys that leads up to the `Title:` line at `title` starts.
fn start_of_keys(gap: &[Line], title: usize) -> usize {
    let paragraph = gap[..title].iter().rev().take_while(|line| !line.is_blank());
    if paragraph.clone().any(|line| line.value(Key::Title).is_some()) {
        return title;
    }
    title - paragraph.take_while(|line| line.key().is_some() || line.is_remark()).count()
}

fn last_remark(gap: &[Line]) -> Option<usize> {
    // A remark above stored moves is about them.
    let start = gap.iter().rposition(Line::looks_like_moves).map_or(0, |moves| moves + 1);
    (start..gap.len()).rfind(|&index| {
        let line = &gap[index];
        let is_fact = line.key().is_some_and(|(key, _)| key != Key::Other);
        line.is_remark() && !line.is_comment && !is_ornament(line) && !is_fact
    })
}

fn announces_moves(before: &[Line]) -> bool {
    let last = before.iter().rfind(|line| !line.is_blank());
    last.is_some_and(|line| line.text.to_lowercase().contains("solution"))
}

/// A rule, lettering or an empty remark: it names nothing.
fn is_ornament(line: &Line) -> bool {
    !line.is_blank() && line.words().chars().all(|sign| "#*-_=~;/ \t".contains(sign))
}

/// `text` as one trimmed line, unless that is empty.
pub(super) fn phrase(text: &str) -> Option<String> {
    Some(printable(text).trim().to_owned()).filter(|phrase| !phrase.is_empty())
}

/// `text` without the one pair of quotes that may enclose it.
pub(super) fn unquote(text: &str) -> &str {
    let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    let inside = |&(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    pairs.iter().find_map::<&str, _>(inside).unwrap_or(text)
}

fn title(text: &str) -> Option<String> {
    phrase(unquote(text.trim()))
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

/// What the text around a board, or before the first, says.
#[derive(Default)]
struct Facts {
    title: Option<String>,
    author: Option<String>,
    game: Option<String>,
    notes: Notes,
    games: Vec<StoredGame>,
}

impl Facts {
    fn of_header(lines: &[Line]) -> Self {
        let mut facts = Self::default();
        lines.iter().for_each(|line| facts.take(line));
        facts
    }

    fn of_level(heading: Heading, after: &[Line]) -> Self {
        let mut facts = Self::default();
        match heading {
            Heading::None => facts.title = touching_title(after),
            Heading::Keys(lines) => lines.iter().for_each(|line| facts.take(line)),
            Heading::Name(lines) => {
                let name = title(lines[0].words());
                facts.title = touching_title(after).or_else(|| name.clone());
                let rest = &lines[usize::from(facts.title == name)..];
                rest.iter().filter(|line| !is_ornament(line)).for_each(|line| facts.take(line));
            }
        }
        let mut rest = after;
        while let [line, further @ ..] = rest {
            rest = match game_at(rest) {
                Some((game, length)) => {
                    // A jump opens a game that is played backwards, by pulling.
                    facts.games.extend(Some(game).filter(|game| !game.text.starts_with('[')));
                    &rest[length..]
                }
                None => {
                    facts.take(line);
                    further
                }
            };
        }
        facts
    }

    /// The first value of each key counts. One that contradicts it is kept as a note.
    fn take(&mut self, line: &Line) {
        let (known, value) = match line.key() {
            Some((Key::Title, value)) => (&mut self.title, title(value)),
            Some((Key::Author, value)) => (&mut self.author, phrase(value)),
            Some((Key::Game, value)) => (&mut self.game, phrase(value)),
            Some((Key::Comment | Key::CommentEnd, "")) => return,
            Some((Key::Comment | Key::CommentEnd, value)) => return self.notes.push(value),
            _ => return self.notes.push(line.words()),
        };
        if value.is_some_and(|value| *known.get_or_insert_with(|| value.clone()) != value) {
            self.notes.push(line.words());
        }
    }
}

/// The game that `lines` start with, with or without a title, and how many lines it takes.
fn game_at(lines: &[Line]) -> Option<(StoredGame, usize)> {
    let first = lines.first().filter(|line| !line.is_blank() && !line.is_comment)?;
    let words = first.words();
    let (title, opening) = match first.key() {
        _ if first.looks_like_moves() => ("", words),
        Some((Key::Solution, value)) if moves::looks_like_moves(value) => {
            (words[..words.len() - value.len()].trim_end().trim_end_matches([':', '：']), value)
        }
        None | Some((Key::Solution | Key::Other, _)) if lines.get(1)?.looks_like_moves() => {
            (words, "")
        }
        _ => return None,
    };
    let wrapped = lines[1..]
        .iter()
        .take_while(|line| !line.is_blank() && moves::has_only_move_signs(line.text));
    // A count may be split off onto a line of its own, but a number after the moves is a title.
    let ends_moves = |line: &Line| {
        line.looks_like_moves()
            || line.text.trim_start().starts_with(')')
            || line.text.trim() == "*"
    };
    let length =
        1 + lines[1..=wrapped.count()].iter().rposition(ends_moves).map_or(0, |last| last + 1);
    let text: String =
        [opening].into_iter().chain(lines[1..length].iter().map(|line| line.text)).collect();
    Some((StoredGame::from_text(&phrase(title).unwrap_or_default(), &text), length))
}
