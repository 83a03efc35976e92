//! What all screens share.

use ratatui::layout::Size;

use super::board::{Camera, Framing, Zoom};
use super::keys::{Action, Keymap};
use super::look::{Abilities, Look};
use super::widgets::regions::Regions;
use crate::picture::Extent;
use crate::rules::Orientation;
use crate::session::{Request, Session};

pub struct Context {
    pub session: Session,
    pub keymap: Keymap,
    pub look: Look,
    pub terminal: Abilities,
    pub size: Size,
    /// The size of board that the player chose for the open level.
    pub zoom: Option<Zoom>,
    /// How the player has turned or mirrored it.
    pub view: Orientation,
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
        Regions::of(self.size)
    }

    /// The board of the open level, as `camera` sees it.
    pub fn framing(&self, camera: Camera) -> Framing<'_> {
        let board = Extent::of(self.session.play.game().start().board()).oriented(self.view);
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
