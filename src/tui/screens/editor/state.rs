//! What the editor's screen remembers. The draft itself is the session's.

use crate::draft::{Sign, Words};
use crate::rules::Frame;
use crate::tui::board::Camera;

pub struct State {
    /// What the mouse draws: the sign that was last typed or picked.
    pub brush: Sign,
    pub drag: Option<Drag>,
    pub overlay: Option<Overlay>,
    pub prompt: Option<Prompt>,
    /// Where to go once the draft is saved.
    pub leaving: Option<Leave>,
    /// The squares on show. They stay put during a drag, so that none slips from under the mouse.
    pub sheet: Frame,
    pub camera: Camera,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drag {
    Drawing(Sign),
    Selecting,
    Moving,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    DeadSquares,
    Unused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    ToPlay,
    Quit,
}

/// A question on the line under the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prompt {
    Describe { words: Words, field: Field },
    OtherName { why: String, name: String },
    Unsaved(Leave),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Title,
    Author,
    Comment,
}

impl Field {
    pub const ALL: [Self; 3] = [Self::Title, Self::Author, Self::Comment];

    pub const fn label(self) -> &'static str {
        ["Title", "Author", "Comment"][self as usize]
    }

    pub fn of(self, words: &Words) -> &str {
        [&words.title, &words.author, &words.comment][self as usize]
    }
}

impl Prompt {
    /// The text that is being typed.
    pub fn text(&mut self) -> Option<&mut String> {
        match self {
            Self::Describe { words, field: Field::Title } => Some(&mut words.title),
            Self::Describe { words, field: Field::Author } => Some(&mut words.author),
            Self::Describe { words, field: Field::Comment } => Some(&mut words.comment),
            Self::OtherName { name, .. } => Some(name),
            Self::Unsaved(_) => None,
        }
    }
}

impl State {
    pub fn new(reach: Frame) -> Self {
        Self {
            brush: Sign::Wall,
            drag: None,
            overlay: None,
            prompt: None,
            leaving: None,
            sheet: with_margin(reach),
            camera: Camera::default(),
        }
    }
}

/// One square more on each side, where the mouse can make the board grow.
pub fn with_margin(Frame { mut corner, width, height }: Frame) -> Frame {
    (corner.row, corner.column) = (corner.row - 1, corner.column - 1);
    Frame { corner, width: width + 2, height: height + 2 }
}
