//! Sentences as data, so that no code has to read English to colour them or turn them.
//!
//! ```text
//! sentence!["push ", THIS_BOX, " ", Direction::Left, " into ", shaded("this room"), "."]
//! ```

use std::borrow::Cow;
use std::fmt;

use crate::rules::{Direction, Orientation};

/// Joins text, spans, directions and other sentences into a part of a sentence.
macro_rules! clause {
    ($($part:expr),* $(,)?) => {
        $crate::explain::sentence::Sentence::default()$(.then($part))*
    };
}

/// Like [`clause`], and begins with a capital.
macro_rules! sentence {
    ($($part:expr),* $(,)?) => {
        $crate::explain::sentence::clause![$($part),*].capitalised()
    };
}

pub(crate) use {clause, sentence};

/// The columns that a caption has in a window of 80.
pub const MOST_COLUMNS: usize = 78;

pub const THIS_BOX: Span = this("this box");
pub const OTHER_BOX: Span = other("the other box");
/// The short form, which [`Sentence::spelled_out`] lengthens where there is room.
pub const THE_OTHER: Span = other("the other");

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence(Vec<Span>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Text(Cow<'static, str>),
    /// Words that point at squares which are marked on the board.
    Mark(Role, Cow<'static, str>),
    /// "left", "up", "right" or "down".
    Direction(Direction),
    /// "left", "top", "right" or "bottom".
    Side(Direction),
    /// A key, by the label that the player's keymap gives it.
    Key(String),
}

/// Which of a diagram's [`Marks`](super::Marks) some words point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The boxes in `blamed`, or the one in `this`.
    This,
    Other,
    Goals,
    Area,
}

pub const fn this(words: &'static str) -> Span {
    Span::Mark(Role::This, Cow::Borrowed(words))
}

pub const fn other(words: &'static str) -> Span {
    Span::Mark(Role::Other, Cow::Borrowed(words))
}

pub const fn marked(words: &'static str) -> Span {
    Span::Mark(Role::Goals, Cow::Borrowed(words))
}

pub const fn shaded(words: &'static str) -> Span {
    Span::Mark(Role::Area, Cow::Borrowed(words))
}

pub const fn these_boxes(count: usize) -> Span {
    this(by_count(count, "this box", "these boxes"))
}

pub const fn other_boxes(count: usize) -> Span {
    other(by_count(count, "the other box", "the others"))
}

pub const fn marked_goals(count: usize) -> Span {
    marked(by_count(count, "the marked goal", "the marked goals"))
}

pub const fn shaded_squares(count: usize) -> Span {
    shaded(by_count(count, "the shaded square", "the shaded squares"))
}

/// `one` if there is one, and else `many`.
pub const fn by_count(count: usize, one: &'static str, many: &'static str) -> &'static str {
    if count == 1 { one } else { many }
}

impl Sentence {
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn then(mut self, part: impl Into<Self>) -> Self {
        self.0.extend(part.into().0);
        self
    }

    /// Its columns, in the view that makes it longest.
    pub fn width(&self) -> usize {
        let width = |span: &Span| match span {
            Span::Direction(_) => "right".len(),
            Span::Side(_) => "bottom".len(),
            _ => span.words(Orientation::SAME).len(),
        };
        self.0.iter().map(width).sum()
    }

    /// This one if it fits a line, and else the `shorter`.
    pub fn or_if_long(self, shorter: Self) -> Self {
        if self.width() <= MOST_COLUMNS { self } else { shorter }
    }

    /// With the full name of the other box, if that fits in `columns`.
    pub fn spelled_out(self, columns: usize) -> Self {
        let in_full = |span: &Span| if *span == THE_OTHER { OTHER_BOX } else { span.clone() };
        let full = Self(self.0.iter().map(in_full).collect());
        if full.width() <= columns { full } else { self }
    }

    pub fn capitalised(mut self) -> Self {
        if let Some(Span::Text(words) | Span::Mark(_, words)) = self.0.first_mut()
            && let Some(initial) = words.to_mut().get_mut(..1)
        {
            initial.make_ascii_uppercase();
        }
        self
    }
}

impl Span {
    /// Its words, for a board that is laid in `view`.
    pub fn words(&self, view: Orientation) -> &str {
        match self {
            Self::Text(words) | Self::Mark(_, words) => words,
            Self::Key(label) => label,
            Self::Direction(direction) => view.turn(*direction).name(),
            Self::Side(side) => ["left", "top", "right", "bottom"][view.turn(*side) as usize],
        }
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| formatter.write_str(span.words(Orientation::SAME)))
    }
}

impl From<Span> for Sentence {
    fn from(span: Span) -> Self {
        Self(vec![span])
    }
}

impl From<&'static str> for Sentence {
    fn from(words: &'static str) -> Self {
        Span::Text(words.into()).into()
    }
}

impl From<String> for Sentence {
    fn from(words: String) -> Self {
        Span::Text(words.into()).into()
    }
}

impl From<usize> for Sentence {
    fn from(number: usize) -> Self {
        number.to_string().into()
    }
}

impl From<Direction> for Sentence {
    fn from(direction: Direction) -> Self {
        Span::Direction(direction).into()
    }
}

#[test]
fn only_directions_and_sides_turn_with_the_view() {
    let sentence =
        sentence![THIS_BOX, " is left; push it ", Direction::Left, Span::Side(Direction::Right)];
    let seen: Vec<_> = sentence.spans().iter().map(|it| it.words(Orientation::CLOCKWISE)).collect();
    assert_eq!(seen, ["This box", " is left; push it ", "up", "bottom"]);
}
