//! Which of the lines between two boards belong to the first, and which to the second. Those lines
//! are a gap. A file keeps to one habit, so the side on which it writes its titles, authors and
//! labels is decided once, from all its gaps.

use super::keys::{Claim, Key};
use super::lines::{Line, Role};
use super::text::{is_number_label, is_statistics, is_word, title, unquote};

/// What names a board, and the text before it that belongs to it.
#[derive(Clone, Copy)]
pub(super) enum Heading<'a> {
    None,
    /// A line that names the board. It is one of `lines`, or else a label under the board.
    Name {
        name: &'a Line<'a>,
        lines: &'a [Line<'a>],
    },
    /// A `Title:` or `Author:` line, with the text around it.
    Keys(&'a [Line<'a>]),
}

/// Divides each gap between the board before it and the board after it.
pub(super) struct Divider<'a> {
    gaps: &'a [&'a [Line<'a>]],
    habits: Habits,
    /// The previous board was named by a plain line.
    names_are_plain: bool,
}

impl<'a> Divider<'a> {
    pub(super) fn new(gaps: &'a [&'a [Line<'a>]]) -> Self {
        Self { gaps, habits: Habits::of(gaps), names_are_plain: false }
    }

    pub(super) fn divide(&mut self, index: usize) -> (&'a [Line<'a>], Heading<'a>) {
        let gap = self.gaps[index];
        let Some(following) = self.gaps.get(index + 1) else { return (gap, Heading::None) };
        if let Some(label) = first_text(following).filter(|_| self.habits.labels_follow) {
            return (gap, Heading::Name { name: label, lines: &[] });
        }
        // How many lines touch the board before, if there is one.
        let touching = (index > 0).then(|| touching(gap).len());
        let is_titled_after =
            self.habits.titles != Side::Before && touching_title(following).is_some();

        let title = leading(gap, touching, Key::Title, self.habits.titles);
        if let Some(title) = title.filter(|_| !is_titled_after) {
            let start = if Some(title) < touching { title } else { start_of_keys(gap, title) };
            return (&gap[..start], Heading::Keys(&gap[start..]));
        }
        let author = leading(gap, touching, Key::Author, self.habits.authors);
        let keys = author.map_or(gap.len(), |author| start_of_facts(gap, author, touching));
        let name = (self.name(gap, touching, is_titled_after).filter(|&(_, name)| name > keys))
            .or_else(|| self.name(&gap[..keys], touching, is_titled_after));
        self.names_are_plain = name.is_some_and(|(_, name)| !gap[name].is_remark());
        match name {
            Some((start, name)) => {
                let (before, lines) = gap.split_at(start.min(keys));
                (before, Heading::Name { name: &gap[name], lines })
            }
            None if author.is_some() => (&gap[..keys], Heading::Keys(&gap[keys..])),
            None => (gap, Heading::None),
        }
    }

    /// Where in `gap` the heading of the next board starts, and the line that is its name.
    fn name(
        &self,
        gap: &[Line],
        touching: Option<usize>,
        is_titled_after: bool,
    ) -> Option<(usize, usize)> {
        let counts = |&name: &usize| !is_titled_after || gap[name].is_remark();
        let label = last_label(gap, touching).filter(counts);
        if let Some(quoted) = label.and_then(|label| quoted_name_after(gap, label)) {
            return Some((label?, quoted));
        }
        let name = (self.lone_line(gap, touching).filter(counts))
            .or_else(|| last_remark(gap).filter(|_| !is_titled_after));
        let name = match (name, label) {
            (Some(name), Some(label)) if is_statistics(gap[name].words()) => label,
            (None, Some(label)) if is_in_last_paragraph(gap, label) => label,
            _ => name?,
        };
        Some((name, name))
    }

    /// The last line of text in `gap`, if it stands apart from the text before it.
    fn lone_line(&self, gap: &[Line], touching: Option<usize>) -> Option<usize> {
        let follows_board = touching.is_some();
        let touching = touching.unwrap_or(0);
        let index = gap.iter().rposition(|line| !line.is_blank() && !line.is_ornament())?;
        let line = &gap[index];
        let before = &gap[..index];
        let stands_apart = before.last().is_none_or(|last| last.is_blank() || last.is_ornament());
        let is_fact = line.key().is_some_and(|(key, _)| key != Key::Other || index < touching);
        // "D" or "Dull" is a name among other such names, and a solution anywhere else.
        let could_be_name =
            self.names_are_plain && !self.habits.has_bare_moves && is_word(line.text);
        let is_moves = follows_board
            && line.looks_like_moves()
            && (!could_be_name || index < touching || announces_moves(before));
        let is_text = line.role == Role::Text && !line.is_comment;
        (stands_apart && is_text && !is_fact && !is_moves).then_some(index)
    }
}

fn touching_title(gap: &[Line]) -> Option<String> {
    touching(gap).iter().find_map(|line| title(line.value(Key::Title)?))
}

/// The last line of `gap` that has `key`, if it belongs to the board after it.
fn leading(gap: &[Line], touching: Option<usize>, key: Key, side: Side) -> Option<usize> {
    last_key(gap, key).filter(|&line| match side {
        Side::Before => true,
        Side::After => false,
        Side::Either => {
            // The keys before the first board are the collection's, unless a label heads them.
            let is_labelled = || is_number_label(gap[start_of_paragraph(gap, line)].words());
            let is_detached = touching.map_or_else(is_labelled, |touching| line >= touching);
            is_detached && !gap[line..].iter().any(Line::is_blank)
        }
    })
}

/// Where the run of keys that leads up to the `Title:` line at `title` starts.
fn start_of_keys(gap: &[Line], title: usize) -> usize {
    let paragraph = gap[start_of_paragraph(gap, title)..title].iter().rev();
    if paragraph.clone().any(|line| line.value(Key::Title).is_some()) {
        return title;
    }
    title - paragraph.take_while(|line| line.key().is_some() || line.is_remark()).count()
}

/// Where the run of facts that leads up to the `Author:` line at `author` starts.
fn start_of_facts(gap: &[Line], author: usize, touching: Option<usize>) -> usize {
    let is_fact = |line: &&Line| matches!(line.key(), Some((Key::Fact | Key::Game, _)));
    let facts = gap[..author].iter().rev().take_while(is_fact);
    if Some(author) < touching { author } else { author - facts.count() }
}

/// What stands above stored moves is about them, and no heading.
fn after_moves(gap: &[Line]) -> usize {
    gap.iter().rposition(Line::looks_like_moves).map_or(0, |moves| moves + 1)
}

fn last_remark(gap: &[Line]) -> Option<usize> {
    (after_moves(gap)..gap.len()).rfind(|&index| {
        let line = &gap[index];
        let is_fact = line.key().is_some_and(|(key, _)| key != Key::Other);
        line.is_remark() && !line.is_comment && !line.is_ornament() && !is_fact
    })
}

/// The last line such as `; 44` or `Level 44` that does not touch the board before.
fn last_label(gap: &[Line], touching: Option<usize>) -> Option<usize> {
    let start = after_moves(gap).max(touching.unwrap_or(0));
    (start..gap.len()).rfind(|&index| !gap[index].is_comment && is_number_label(gap[index].words()))
}

/// The line after `label` and its statistics, if that is quoted and no later paragraph follows it.
fn quoted_name_after(gap: &[Line], label: usize) -> Option<usize> {
    let index = (label + 1..gap.len()).find(|&index| {
        let line = &gap[index];
        !line.is_blank() && !is_statistics(line.words())
    })?;
    let words = gap[index].words().trim();
    let is_name = unquote(words) != words && title(words).is_some();
    (is_name && is_in_last_paragraph(gap, index)).then_some(index)
}

fn is_in_last_paragraph(gap: &[Line], index: usize) -> bool {
    gap[index..].iter().skip_while(|line| !line.is_blank()).all(Line::is_blank)
}

fn announces_moves(before: &[Line]) -> bool {
    let last = before.iter().rfind(|line| !line.is_blank());
    last.is_some_and(|line| Claim::of(line.words()).is_some())
}

/// Where the lines with some key stand to the board that they are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    /// Every board has one before it, and the last has none after it.
    Before,
    /// The last board has one after it.
    After,
    /// Only some boards have one. It is about the board before it, unless it touches only the next.
    Either,
}

struct Habits {
    titles: Side,
    authors: Side,
    /// Every board is named by a remark under it.
    labels_follow: bool,
    /// The last board is followed by moves that have no title.
    has_bare_moves: bool,
}

impl Habits {
    fn of(gaps: &[&[Line]]) -> Self {
        let is_bare = |pair: &[Line]| pair[0].is_blank() && pair[1].looks_like_moves();
        let titles = match side(gaps, Key::Title) {
            Side::Before if gaps.windows(2).any(|pair| repeats_name(pair[0], pair[1])) => {
                Side::Either
            }
            side => side,
        };
        let authors = match side(gaps, Key::Author) {
            // The author above an only board is that of the collection, and so its own as well.
            Side::Before if gaps.len() == 2 => Side::Either,
            side => side,
        };
        Self {
            titles,
            authors,
            labels_follow: titles != Side::Before && labels_follow(gaps),
            has_bare_moves: gaps.last().is_some_and(|gap| gap.windows(2).any(is_bare)),
        }
    }
}

fn side(gaps: &[&[Line]], key: Key) -> Side {
    let [first, inner @ .., last] = gaps else { return Side::Either };
    let could_lead = |gap: &&[Line]| last_key(gap, key).is_some_and(|line| !clings(gap, line));
    if last_key(last, key).is_some() {
        Side::After
    } else if last_key(first, key).is_some() && inner.iter().all(could_lead) {
        Side::Before
    } else {
        Side::Either
    }
}

/// Whether `line` is plainly about the board before it: it touches only that board, or stands
/// between it and its solution.
fn clings(gap: &[Line], line: usize) -> bool {
    let touching = touching(gap).len();
    line < touching && (touching < gap.len() || gap[line..].iter().any(Line::looks_like_moves))
}

/// Whether the `Title:` after a board says again what the line above that board does.
fn repeats_name(before: &[Line], after: &[Line]) -> bool {
    let title = last_key(after, Key::Title).and_then(|line| after[line].value(Key::Title));
    let name = before.iter().rfind(|line| !line.is_blank());
    name.is_some_and(|name| Some(name.words().trim()) == title)
}

fn labels_follow(gaps: &[&[Line]]) -> bool {
    let [header, after_boards @ ..] = gaps else { return false };
    let all_start_with = |is_label: fn(&Line) -> bool| {
        after_boards.iter().all(|gap| first_text(gap).is_some_and(is_label))
    };
    let above_first = header.iter().rfind(|line| !line.is_blank() && !line.is_ornament());
    if all_start_with(|line| line.is_remark() && is_number_label(line.words())) {
        // A header may end in any words, if it keeps its distance.
        let is_apart = header.last().is_none_or(|line| line.is_blank() || line.is_ornament());
        above_first.is_none_or(|line| is_apart && !is_number_label(line.words()))
    } else {
        // Other remarks may be comments, so they name boards only where nothing else could.
        after_boards.len() > 1
            && above_first.is_none_or(|line| line.key().is_some_and(|(key, _)| key != Key::Other))
            && all_start_with(|line| {
                line.is_remark() && !line.is_ornament() && line.key().is_none()
            })
    }
}

/// The lines from the start of `gap` to its first blank line outside a comment.
fn touching<'a>(gap: &'a [Line<'a>]) -> &'a [Line<'a>] {
    &gap[..gap.iter().take_while(|line| !line.is_blank() || line.is_comment).count()]
}

fn start_of_paragraph(gap: &[Line], line: usize) -> usize {
    gap[..line].iter().rposition(Line::is_blank).map_or(0, |blank| blank + 1)
}

fn first_text<'a>(gap: &'a [Line<'a>]) -> Option<&'a Line<'a>> {
    gap.iter().find(|line| !line.is_blank())
}

fn last_key(gap: &[Line], key: Key) -> Option<usize> {
    gap.iter().rposition(|line| line.value(key).is_some())
}
