//! What the editor's screen remembers, and where its parts stand. The draft itself is the session's.

use std::path::Path;

use ratatui::layout::{Margin, Position as Cell, Rect};

use crate::draft::Sign;
use crate::picture::Extent;
use crate::rules::{Frame, Orientation};
use crate::tui::board::{Camera, Framing, Viewport};
use crate::tui::context::Context;
use crate::tui::widgets::field::TextField;
use crate::tui::widgets::list::List;
use crate::tui::widgets::regions::split_top;

pub struct EditorScreen {
    /// What the mouse draws: the sign that was last typed or picked.
    pub brush: Sign,
    pub drag: Option<Drag>,
    pub shading: Option<Shading>,
    pub prompt: Option<Prompt>,
    /// Where to go once the draft is saved.
    pub leaving: Option<Leave>,
    /// The squares on show. They stay put during a drag, so that none slips from under the mouse.
    pub sheet: Frame,
    pub camera: Camera,
    /// The list of the collection, while that is shown in the place of the board.
    pub list: Option<List>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drag {
    Drawing(Sign),
    Selecting,
    Moving,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    DeadSquares,
    Unused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    ToPlay,
    Quit,
}

/// A question on the line under the board.
#[derive(Clone, Debug)]
pub enum Prompt {
    /// The fields are the title, the author and, for a level, the comment. `index` is being typed.
    Describe {
        subject: Subject,
        fields: Vec<TextField>,
        index: usize,
    },
    OtherName {
        why: String,
        name: TextField,
    },
    Unsaved(Leave),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Level,
    Collection,
}

/// A field takes this many signs, or as many as it began with.
const LONGEST_TEXT: usize = 4000;

impl Prompt {
    pub fn describe(subject: Subject, texts: &[&str]) -> Self {
        let fields = texts.iter().map(|text| TextField::new(text, LONGEST_TEXT)).collect();
        Self::Describe { subject, fields, index: 0 }
    }

    pub fn other_name(why: String, name: &Path) -> Self {
        Self::OtherName { why, name: TextField::new(&name.to_string_lossy(), LONGEST_TEXT) }
    }

    /// The text that is being typed.
    pub fn field(&mut self) -> Option<&mut TextField> {
        match self {
            Self::Describe { fields, index, .. } => fields.get_mut(*index),
            Self::OtherName { name, .. } => Some(name),
            Self::Unsaved(_) => None,
        }
    }
}

impl EditorScreen {
    pub fn new(reach: Frame) -> Self {
        Self {
            brush: Sign::Wall,
            drag: None,
            shading: None,
            prompt: None,
            leaving: None,
            sheet: with_margin(reach),
            camera: Camera::default(),
            list: None,
        }
    }
}

/// One square more on each side, where the mouse can make the board grow.
pub fn with_margin(Frame { mut corner, width, height }: Frame) -> Frame {
    corner.row -= 1;
    corner.column -= 1;
    Frame { corner, width: width + 2, height: height + 2 }
}

const PANEL_WIDTH: u16 = 22;
const PANEL_HEIGHT: u16 = 21;
/// The line of the panel on which the signs begin.
pub const FIRST_SIGN: u16 = 3;

/// Drawing and the mouse both ask here.
pub struct Layout {
    pub board: Viewport,
    /// In a narrow window it is one line, above the board.
    pub panel: Rect,
}

impl Layout {
    pub fn of(state: &EditorScreen, cx: &Context) -> Self {
        let board = Extent { width: state.sheet.width, height: state.sheet.height, rim: 0 };
        let view = Orientation::SAME;
        let framing =
            Framing { board, view, camera: state.camera, chosen: cx.zoom, look: &cx.look };
        let middle = cx.regions().middle;
        if middle.width < 60 {
            let (line, under) = split_top(middle, 1);
            return Self { board: framing.viewport(under), panel: line.inner(Margin::new(1, 0)) };
        }
        // The panel keeps its place, however the board grows.
        let room = Rect { width: middle.width - PANEL_WIDTH - 2, ..middle };
        let height = PANEL_HEIGHT.min(middle.height);
        let y = middle.y + (middle.height - height).div_ceil(2);
        Self {
            board: framing.viewport(room),
            panel: Rect::new(room.right() + 1, y, PANEL_WIDTH, height),
        }
    }

    /// The sign of the panel that is under `cell`.
    pub fn sign_at(&self, cell: Cell) -> Option<Sign> {
        let line = cell.y.checked_sub(self.panel.y + FIRST_SIGN)?;
        Sign::ALL.get(usize::from(line)).copied().filter(|_| self.panel.contains(cell))
    }
}
