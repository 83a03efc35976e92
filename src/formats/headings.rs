//! Which of the lines between two boards belong to the first, and which name the second.

use super::lines::{Key, Line};
use super::text::title;

/// The text before a board that belongs to it.
#[derive(Clone, Copy)]
pub(super) enum Heading<'a> {
    None,
    /// A line that names the board, then any further text.
    Name(&'a [Line<'a>]),
    /// A `Title:` line, with the text around it.
    Keys(&'a [Line<'a>]),
}

/// Divides each gap between the board before it and the board after it.
pub(super) struct Divider<'a> {
    gaps: &'a [&'a [Line<'a>]],
    /// The last board has a `Title:` after it, so such lines name the board before them.
    titles_trail: bool,
    /// Every board has a `Title:` before it, and the last has none after it.
    titles_lead: bool,
    /// The previous board was named by a plain line.
    names_are_plain: bool,
    /// The last board is followed by moves that have no title.
    has_bare_moves: bool,
}

impl<'a> Divider<'a> {
    pub(super) fn new(gaps: &'a [&'a [Line<'a>]]) -> Self {
        let has_title = |gap: &&[Line]| last_title(gap).is_some();
        let titles_trail = gaps.last().is_some_and(has_title);
        let before_boards = &gaps[..gaps.len() - 1];
        let titles_lead = !titles_trail
            && before_boards.iter().all(has_title)
            && !before_boards.iter().skip(1).any(|gap| has_moves_after_touching_title(gap));
        let is_bare = |pair: &[Line]| pair[0].is_blank() && pair[1].looks_like_moves();
        let has_bare_moves = gaps.last().is_some_and(|gap| gap.windows(2).any(is_bare));
        Self { gaps, titles_trail, titles_lead, names_are_plain: false, has_bare_moves }
    }

    pub(super) fn divide(&mut self, index: usize) -> (&'a [Line<'a>], Heading<'a>) {
        let gap = self.gaps[index];
        let Some(following) = self.gaps.get(index + 1) else { return (gap, Heading::None) };
        // How many lines touch the board before, if there is one.
        let touching = (index > 0).then(|| touching(gap).len());
        let is_titled_after = !self.titles_lead && touching_title(following).is_some();

        let is_detached = |&title: &usize| touching.is_some_and(|touching| title >= touching);
        let leads = |title: &usize| {
            self.titles_lead || (!self.titles_trail && !is_titled_after && is_detached(title))
        };
        if let Some(title) = last_title(gap).filter(leads) {
            let start = if Some(title) < touching { title } else { start_of_keys(gap, title) };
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
    fn lone_line(&self, gap: &[Line], touching: Option<usize>) -> Option<usize> {
        let (follows_board, touching) = (touching.is_some(), touching.unwrap_or(0));
        let index = gap.iter().rposition(|line| !line.is_blank() && !is_ornament(line))?;
        let (line, before) = (&gap[index], &gap[..index]);
        let stands_apart = before.last().is_none_or(|last| last.is_blank() || is_ornament(last));
        let is_fact = line.key().is_some_and(|(key, _)| key != Key::Other || index < touching);
        // "D" or "Dull" is a name among other such names, and a solution anywhere else.
        let could_be_name = self.names_are_plain && !self.has_bare_moves && is_word(line.text);
        let is_moves = follows_board
            && line.looks_like_moves()
            && (!could_be_name || index < touching || announces_moves(before));
        (stands_apart && !line.is_comment && !is_fact && !is_moves).then_some(index)
    }
}

/// The lines from the start of `gap` to its first blank line outside a comment.
fn touching<'a>(gap: &'a [Line<'a>]) -> &'a [Line<'a>] {
    &gap[..gap.iter().take_while(|line| !line.is_blank() || line.is_comment).count()]
}

pub(super) fn touching_title(gap: &[Line]) -> Option<String> {
    touching(gap).iter().find_map(|line| title(line.value(Key::Title)?))
}

fn last_title(gap: &[Line]) -> Option<usize> {
    gap.iter().rposition(|line| line.value(Key::Title).is_some())
}

/// Such a title stands between a board and its solution, so it names no other board.
fn has_moves_after_touching_title(gap: &[Line]) -> bool {
    last_title(gap).is_some_and(|title| {
        title < touching(gap).len() && gap[title..].iter().any(Line::looks_like_moves)
    })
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

/// Whether `text` is spelled as a name is: one capital, at its start or after a number.
fn is_word(text: &str) -> bool {
    let mut letters = text.trim().trim_start_matches(char::is_numeric).chars();
    letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}

fn announces_moves(before: &[Line]) -> bool {
    let last = before.iter().rfind(|line| !line.is_blank());
    last.is_some_and(|line| line.text.to_lowercase().contains("solution"))
}

/// A rule, lettering or an empty remark: it names nothing.
pub(super) fn is_ornament(line: &Line) -> bool {
    !line.is_blank() && line.words().chars().all(|sign| "#*.-_=~;/ \t".contains(sign))
}
