//! The real terminal: what comes from it, and what goes to it.

mod answers;
mod clipboard;
mod display;
mod graphics;
pub mod inputs;
mod mending;
mod output;

pub use answers::{FIRST_FRAME_WAIT, check_any_answers};
pub use clipboard::{Clipboard, CopiedTo};
pub use display::{Display, Frame, PICTURE_CELL, Picture};
pub use graphics::Protocol;
pub use output::Terminal;
