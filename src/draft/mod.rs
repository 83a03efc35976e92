//! A level being edited, with its undo, and the collection that it is in. Nothing here knows of terminals or clocks.

mod contents;
mod editing;
mod history;
mod outline;
mod sketch;
mod survey;
#[cfg(test)]
mod tests;

pub use contents::{Contents, UNTITLED, Words};
pub use editing::{Draft, Edited};
pub use outline::{Item, LevelKey, Outline, OutlineStep};
pub use sketch::{Piece, Sign, Sketch};
pub use survey::{Survey, Unused};
