//! What the mouse can do.

use crossterm::event::{MouseButton, MouseEventKind};

use crate::rules::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// The left button goes down.
    Click,
    /// The left button comes up.
    Release,
    RightClick,
    Wheel(Direction),
}

impl Gesture {
    pub fn of(kind: MouseEventKind) -> Option<Self> {
        match kind {
            MouseEventKind::Down(MouseButton::Left) => Some(Self::Click),
            MouseEventKind::Up(MouseButton::Left) => Some(Self::Release),
            MouseEventKind::Down(MouseButton::Right) => Some(Self::RightClick),
            MouseEventKind::ScrollUp => Some(Self::Wheel(Direction::Up)),
            MouseEventKind::ScrollDown => Some(Self::Wheel(Direction::Down)),
            _ => None,
        }
    }
}
