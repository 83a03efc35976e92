//! Reads XSB and SOK text: the boards, and what the lines around each one say.

use std::sync::Arc;

use super::collection::Collection;
use super::headings::{Divider, Heading};
use super::level::Level;
use super::limit::Limit;
use super::lines::{self, Key, Line};
use super::moves::{self, StoredGame};
use super::paragraphs::is_ornament;
use super::sections;
use super::text::{Notes, abridged, is_number_label, phrase, title};

/// `None` if there is no board in `text`.
pub(super) fn read(file: &Arc<str>, text: &str) -> Result<Option<Collection>, Limit> {
    let lines = lines::split(text);
    let sections = sections::find(&lines);
    if sections.is_empty() {
        return Ok(None);
    }
    Limit::Levels.check(sections.len() as u64)?;
    // Gap `n` is the text before board `n`; the last is the text after the last board.
    let starts = [0].into_iter().chain(sections.iter().map(|section| section.lines.end));
    let ends = sections.iter().map(|section| section.lines.start).chain([lines.len()]);
    let gaps: Vec<&[Line]> = starts.zip(ends).map(|(start, end)| &lines[start..end]).collect();

    let mut divider = Divider::new(&gaps);
    let (header, mut heading) = divider.divide(0);
    let header = Facts::of_header(header);
    let common_game = header.game.as_deref().map(abridged);
    let mut levels = Vec::with_capacity(sections.len());
    for (index, section) in sections.into_iter().enumerate() {
        let (after, next_heading) = divider.divide(index + 1);
        let facts = Facts::of_level(heading, after);
        let line = lines[section.lines.start].number as usize;
        let mut level = Level::drawn(file, line, section.drawing);
        level.title = facts.title.unwrap_or_default();
        level.author = facts.author;
        level.notes = facts.notes.finish();
        level.add_games(facts.games);
        level.other_game = (facts.game.or_else(|| common_game.clone()))
            .filter(|game| !game.to_lowercase().contains("sokoban"))
            .map(String::into_boxed_str);
        levels.push(level);
        heading = next_heading;
    }
    let Facts { title, author, notes, .. } = header;
    Ok(Some(Collection { title, author, notes: notes.finish(), levels }))
}

/// The games in a file that has no board.
pub(super) fn read_games(text: &str) -> Vec<StoredGame> {
    Facts::of_level(Heading::None, &lines::split(text)).games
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
        let name = first_title(lines, Key::Title).or_else(|| first_title(lines, Key::Collection));
        let mut facts = Self { title: name, ..Self::default() };
        for line in lines {
            let name = line.value(Key::Collection).and_then(title);
            if name.is_none() || name != facts.title {
                facts.take(line);
            }
        }
        facts
    }

    fn of_level(heading: Heading, after: &[Line]) -> Self {
        let mut facts = Self::default();
        // The line that has become the title is no note.
        let mut used = None;
        match heading {
            Heading::None => {}
            Heading::Keys(lines) => lines.iter().for_each(|line| facts.take(line)),
            Heading::Name { name, lines } => {
                let before_moves = after.iter().take_while(|line| !line.looks_like_moves());
                let keyed = first_title(&after[..before_moves.count()], Key::Title);
                facts.title = keyed.or_else(|| title(name.words()));
                used = (facts.title == title(name.words())).then_some(name.number);
                // Nor is the number above a quoted name.
                let is_label =
                    |line: &Line| line.number < name.number && is_number_label(line.words());
                let is_note = |line: &&Line| !is_ornament(line) && !is_label(line);
                let notes = lines.iter().filter(is_note).filter(|line| Some(line.number) != used);
                notes.for_each(|line| facts.take(line));
            }
        }
        let mut rest = after;
        while let [line, further @ ..] = rest {
            rest = match game_at(rest) {
                Some((game, length)) => {
                    facts.games.push(game);
                    &rest[length..]
                }
                None if Some(line.number) == used => further,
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

fn first_title(lines: &[Line], key: Key) -> Option<String> {
    lines.iter().find_map(|line| title(line.value(key)?))
}

/// The game that `lines` start with, with or without a title, and how many lines it takes.
fn game_at(lines: &[Line]) -> Option<(StoredGame, usize)> {
    let first = lines.first().filter(|line| !line.is_blank() && !line.is_comment)?;
    let words = first.words();
    let wrapped = || lines[1..].iter().take_while(|line| line.ends_as_moves);
    let is_whole = |moves: &str| {
        !moves.ends_with(|sign: char| sign.is_ascii_digit()) || wrapped().next().is_some()
    };
    let (title, opening) = match first.key() {
        _ if first.looks_like_moves() => ("", words),
        Some((Key::Solution, value)) if moves::looks_like_moves(value) && is_whole(value) => {
            let key = words[..words.len() - value.len()].trim_end();
            (key.trim_end_matches([':', '：', '=']), value)
        }
        None | Some((Key::Solution | Key::Other, _)) if lines.get(1)?.looks_like_moves() => {
            (words, "")
        }
        _ => return None,
    };
    let length = 1 + wrapped().count();
    let text: String = [opening].into_iter().chain(wrapped().map(|line| line.text)).collect();
    Some((StoredGame::from_text(&phrase(title).unwrap_or_default(), &text), length))
}
