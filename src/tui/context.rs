//! What all screens share.

use ratatui::layout::Size;

use super::board::{Camera, Framing, Zoom};
use super::keys::Keymap;
use super::look::{Abilities, Look};
use super::widgets::regions::Regions;
use crate::picture::Extent;
use crate::session::{Request, Session};

pub struct Context {
    pub session: Session,
    pub keymap: Keymap,
    pub look: Look,
    pub terminal: Abilities,
    pub size: Size,
    /// The size of board that the player chose for the open level.
    pub zoom: Option<Zoom>,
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
        let board = Extent::of(self.session.play.game().start().board());
        Framing { board, camera, chosen: self.zoom, look: &self.look }
    }
}
