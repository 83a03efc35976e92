//! On which side of its boards a file writes their titles, authors and labels. A file keeps to one
//! habit, so this is decided once, from all its gaps: the text before, between and after its boards.

use super::lines::{Key, Line};
use super::paragraphs::{first_text, is_ornament, last_key, touching};
use super::text::is_number_label;

/// Where the lines with some key stand to the board that they are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    /// Every board has one before it, and the last has none after it.
    Before,
    /// The last board has one after it.
    After,
    /// Only some boards have one. It is about the board before it, unless it touches only the next.
    Either,
}

pub(super) struct Habits {
    pub titles: Side,
    pub authors: Side,
    /// Every board is named by a remark under it.
    pub labels_follow: bool,
    /// The last board is followed by moves that have no title.
    pub has_bare_moves: bool,
}

impl Habits {
    pub(super) fn of(gaps: &[&[Line]]) -> Self {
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
    let above_first = header.iter().rfind(|line| !line.is_blank() && !is_ornament(line));
    if all_start_with(|line| line.is_remark() && is_number_label(line.words())) {
        // A header may end in any words, if it keeps its distance.
        let is_apart = header.last().is_none_or(|line| line.is_blank() || is_ornament(line));
        above_first.is_none_or(|line| is_apart && !is_number_label(line.words()))
    } else {
        // Other remarks may be comments, so they name boards only where nothing else could.
        after_boards.len() > 1
            && above_first.is_none_or(|line| line.key().is_some_and(|(key, _)| key != Key::Other))
            && all_start_with(|line| line.is_remark() && !is_ornament(line) && line.key().is_none())
    }
}
