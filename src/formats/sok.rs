//! Reads XSB and SOK text: the boards, and what the lines around each one say.

use std::ops::Range;
use std::sync::Arc;

use super::drawing::Drawing;
use super::games::StoredGame;
use super::headings::{Divider, Heading};
use super::keys::{self, Claim, Key};
use super::level::{Collection, Level};
use super::limit::Limit;
use super::lines::{self, Line, Role};
use super::sections::{self, Section};
use super::text::{Notes, abridged, is_number_label, phrase, title, without_colons};

/// `None` if there is no board in `text`.
pub(super) fn read(file: &Arc<str>, text: &str) -> Result<Option<Collection>, Limit> {
    let lines = lines::split(text);
    let sections = sections::find(&lines);
    if sections.is_empty() {
        return Ok(None);
    }
    Limit::Levels.check(sections.len() as u64)?;
    let gaps = gaps(&lines, &sections);
    let mut divider = Divider::new(&gaps);
    let (header, mut heading) = divider.divide(0);
    let mut header = Facts::of_header(header);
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
        // A solution above the first board can be of no other.
        level.add_games(std::mem::take(&mut header.games));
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

/// Gap `n` is the text before board `n`; the last is the text after the last board.
fn gaps<'a>(lines: &'a [Line<'a>], sections: &[Section]) -> Vec<&'a [Line<'a>]> {
    let starts = [0].into_iter().chain(sections.iter().map(|section| section.lines.end));
    let ends = sections.iter().map(|section| section.lines.start).chain([lines.len()]);
    starts.zip(ends).map(|(start, end)| &lines[start..end]).collect()
}

/// Which lines of a file say what, counted from 0.
pub(super) struct Layout {
    /// These give the title of the collection.
    pub titles: Vec<usize>,
    /// These give its author.
    pub authors: Vec<usize>,
    pub levels: Vec<LevelLines>,
}

/// The lines of one level. The last level's run on to `usize::MAX`.
pub(super) struct LevelLines {
    pub all: Range<usize>,
    pub board: Range<usize>,
    /// Its games begin here, or would.
    pub games: usize,
}

/// `None` if `text` has boards in another form than rows of signs, or has text and no board.
pub(super) fn layout(text: &str) -> Option<Layout> {
    let lines = lines::split(text);
    let sections = sections::find(&lines);
    let is_grid = |section: &Section| matches!(section.drawing, Drawing::Grid(_));
    if sections.iter().any(is_grid) || sections.is_empty() && !lines.is_empty() {
        return None;
    }
    let place = |index: usize| lines.get(index).map_or(usize::MAX, |line| line.number as usize - 1);
    let gaps = gaps(&lines, &sections);
    let mut divider = Divider::new(&gaps);
    let (header, _) = divider.divide(0);
    let with_keys = |keys: &[Key]| {
        let has_key = |&index: &usize| keys.iter().any(|&key| header[index].value(key).is_some());
        (0..header.len()).filter(has_key).map(place).collect()
    };
    let mut start = header.len();
    let level = |(index, Section { lines: board, .. }): (usize, &Section)| {
        let (after, _) = divider.divide(index + 1);
        let games = (0..after.len()).find(|&line| game_at(after, line).is_some());
        let end = board.end + after.len();
        LevelLines {
            all: place(std::mem::replace(&mut start, end))..place(end),
            board: place(board.start)..place(board.end - 1) + 1,
            games: place(games.map_or(end, |games| board.end + games)),
        }
    };
    Some(Layout {
        titles: with_keys(&[Key::Title, Key::Collection]),
        authors: with_keys(&[Key::Author]),
        levels: sections.iter().enumerate().map(level).collect(),
    })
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
        let name = facts.title.clone();
        let is_name =
            |line: &Line| name.is_some() && line.value(Key::Collection).and_then(title) == name;
        facts.take_above(lines, is_name);
        facts
    }

    fn of_level(heading: Heading, after: &[Line]) -> Self {
        let mut facts = Self::default();
        // The line that has become the title is no note.
        let mut used = None;
        match heading {
            Heading::None => {}
            Heading::Keys(lines) => facts.take_above(lines, |_| false),
            Heading::Name { name, lines } => {
                let before_moves = after.iter().take_while(|line| !line.looks_like_moves());
                let keyed = first_title(&after[..before_moves.count()], Key::Title);
                facts.title = keyed.or_else(|| title(name.words()));
                used = (facts.title == title(name.words())).then_some(name.number);
                // Nor is the number above a quoted name.
                let is_label =
                    |line: &Line| line.number < name.number && is_number_label(line.words());
                facts.take_above(lines, |line| {
                    line.is_ornament() || is_label(line) || Some(line.number) == used
                });
            }
        }
        facts.take_below(after, used);
        facts
    }

    /// Takes the lines above a board. Only sound moves that a title announces are a game there.
    fn take_above(&mut self, lines: &[Line], is_spent: impl Fn(&Line) -> bool) {
        let mut index = 0;
        while index < lines.len() {
            let (game, length) = game_at(lines, index).unzip();
            let span = &lines[index..index + length.unwrap_or(1)];
            index += span.len();
            let is_announced = span
                .last()
                .is_some_and(|line| matches!(line.role, Role::Moves | Role::TitleAndMoves));
            match game.filter(|game| is_announced && game.length.is_ok()) {
                Some(game) => self.games.push(game),
                None => span.iter().filter(|line| !is_spent(line)).for_each(|line| self.take(line)),
            }
        }
    }

    /// Takes the lines below a board, but for the one that is `used`. Those after a game are its notes.
    fn take_below(&mut self, lines: &[Line], used: Option<u32>) {
        let mut open: Option<(StoredGame, Notes)> = None;
        let mut index = 0;
        while let Some(line) = lines.get(index) {
            let game = game_at(lines, index).filter(|_| Some(line.number) != used);
            // A level that has no title yet is named by the first that stands apart from a game.
            let names_level = line
                .value(Key::Title)
                .is_some_and(|value| self.title.is_none() || self.title == title(value));
            if game.is_some() || names_level {
                self.games.extend(open.take().map(with_notes));
            }
            index += game.as_ref().map_or(1, |(_, length)| *length);
            match (game, &mut open) {
                (Some((game, _)), _) => open = Some((game, Notes::default())),
                _ if Some(line.number) == used => {}
                (None, Some((game, notes))) if line.value(Key::Game).is_none() => {
                    take_for_game(game, notes, line);
                }
                (None, _) => self.take(line),
            }
        }
        self.games.extend(open.map(with_notes));
    }

    /// The first value of each key counts. One that contradicts it is kept as a note.
    fn take(&mut self, line: &Line) {
        let (known, value) = match line.key() {
            Some((Key::Title, value)) => (&mut self.title, title(value)),
            Some((Key::Author, value)) => (&mut self.author, phrase(value)),
            Some((Key::Game, value)) => (&mut self.game, phrase(value)),
            _ => return add_note(&mut self.notes, line),
        };
        if value.is_some_and(|value| *known.get_or_insert_with(|| value.clone()) != value) {
            self.notes.push(line.words());
        }
    }
}

fn first_title(lines: &[Line], key: Key) -> Option<String> {
    lines.iter().find_map(|line| title(line.value(key)?))
}

fn add_note(notes: &mut Notes, line: &Line) {
    match line.key() {
        Some((Key::Comment | Key::CommentEnd, "")) => {}
        Some((Key::Comment | Key::CommentEnd, value)) => notes.push(value),
        _ => notes.push(line.words()),
    }
}

/// A `Title:` under a game gives it a title if it has none, or the colons that its title line lacks.
fn take_for_game(game: &mut StoredGame, notes: &mut Notes, line: &Line) {
    let named = match line.key().and(keys::split_key(line.words())) {
        Some((Key::Title, value)) => phrase(value),
        _ => None,
    };
    let is_its_title = |named: &String| {
        // Text that is no moves is written under the one title that is sure to announce it.
        let is_stand_in = game.title == "Solution" && !super::moves::looks_like_moves(&game.text);
        game.title.is_empty()
            || without_colons(named) == game.title
            || is_stand_in && Claim::of(named) == Some(Claim::Solution)
    };
    match named.filter(is_its_title) {
        Some(named) => game.title = named,
        None => add_note(notes, line),
    }
}

fn with_notes((mut game, notes): (StoredGame, Notes)) -> StoredGame {
    game.notes = notes.finish();
    game
}

/// The game that starts at line `index`, with or without a title, and how many lines it takes.
fn game_at(lines: &[Line], index: usize) -> Option<(StoredGame, usize)> {
    let first = &lines[index];
    let opens_moves = |distance: usize| {
        let line = lines.get(index + distance);
        line.is_some_and(|line| line.looks_like_moves() && line.role != Role::TitleAndMoves)
    };
    // Past a blank line, other text is more likely the last note of what came before.
    let is_spaced_title = || {
        let stands_alone = lines[..index].last().is_some_and(Line::is_blank);
        let is_plain = !first.is_remark() && first.key().is_none() && !first.is_ornament();
        lines[index + 1].is_blank()
            && (Claim::of(first.words()).is_some() || stands_alone && is_plain)
    };
    let (title, opening, distance) = match first.role {
        Role::TitleAndMoves => {
            keys::split_game(first.words()).map(|(title, moves)| (title, moves, 0))?
        }
        _ if opens_moves(0) => ("", first.words(), 0),
        _ if opens_moves(1) && first.could_be_title() => {
            (first.words(), lines[index + 1].words(), 1)
        }
        _ if opens_moves(2) && first.could_be_title() && is_spaced_title() => {
            (first.words(), lines[index + 2].words(), 2)
        }
        _ => return None,
    };
    let below = lines[index + distance + 1..].iter();
    let below = below.take_while(|line| !line.opens_with_coordinates());
    let wrapped = below.take_while(|line| line.ends_as_moves || line.role == Role::Moves);
    let parts = Vec::from_iter([opening].into_iter().chain(wrapped.map(Line::words)));
    let title = phrase(title.trim_end_matches([':', '：'])).unwrap_or_default();
    Some((StoredGame::from_text(&title, &parts.join("\n")), distance + parts.len()))
}
