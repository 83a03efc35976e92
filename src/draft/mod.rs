//! A level being edited, with its undo. Nothing here knows of terminals or clocks.

mod contents;
mod editing;
mod history;
mod sketch;
#[cfg(test)]
mod tests;
mod usage;
mod walls;

pub use contents::{Contents, UNTITLED, Words};
pub use editing::{Draft, Edited};
pub use sketch::{Piece, Sign, Sketch};
pub use usage::Unused;
pub use walls::Survey;
