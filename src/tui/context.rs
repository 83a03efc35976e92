//! What all screens share.

use ratatui::layout::Size;

use super::board::{Camera, Framing, Zoom};
use super::keys::{Action, Keymap};
use super::look::{Abilities, Look};
use super::widgets::regions::Regions;
use crate::picture::Extent;
use crate::rules::Orientation;
use crate::session::{Copied, Request, Session};

pub struct Context {
    pub session: Session,
    pub keymap: Keymap,
    pub look: Look,
    pub terminal: Abilities,
    pub size: Size,
    /// How many lines the board leaves to the caption.
    pub caption_lines: u16,
    /// The size of board that the player chose for the open level.
    pub zoom: Option<Zoom>,
    /// How the player has turned or mirrored it.
    pub view: Orientation,
    pub shades_dead_squares: bool,
    /// The words for what is on its way to the clipboard.
    pub copying: Option<String>,
    pub effects: Vec<Effect>,
}

/// What takes time or touches the terminal, and so is left to the runtime.
pub enum Effect {
    Work(Request),
    Copy(String),
    Suspend,
    Quit,
}

impl Context {
    pub fn regions(&self) -> Regions {
        Regions::of(self.size, self.caption_lines)
    }

    /// Sends `copied` to the clipboard. The player is told when it is known where it went.
    pub fn copy(&mut self, Copied { text, what }: Copied) {
        self.effects.push(Effect::Copy(text));
        self.copying = Some(what);
    }

    /// The board on show, as `camera` sees it.
    pub fn framing(&self, camera: Camera) -> Framing<'_> {
        let board = Extent::of(self.session.board()).oriented(self.view);
        Framing { board, view: self.view, camera, chosen: self.zoom, look: &self.look }
    }

    /// `action` with its direction, which is one on the screen, as one on the board.
    pub fn on_board(&self, action: Action) -> Action {
        match action {
            Action::Move(way) => Action::Move(self.view.inverse().turn(way)),
            Action::Run(way) => Action::Run(self.view.inverse().turn(way)),
            _ => action,
        }
    }
}
