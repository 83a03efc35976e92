//! A level being edited, with its undo. Nothing here knows of terminals or clocks.

mod editing;
mod history;
mod page;
mod sketch;
#[cfg(test)]
mod tests;
mod usage;
mod walls;

pub use editing::{Draft, Edited};
pub use page::{Page, Words};
pub use sketch::{Piece, Sign, Sketch};
pub use usage::Unused;
pub use walls::Survey;
