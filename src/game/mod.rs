//! One attempt at a level: its history, the tree of lines that it has left, and its reverse game.
//! Nothing here knows of terminals, clocks or search.

mod attempt;
mod branches;
mod lines;
mod meeting;
mod notebook;
mod record;
mod reverse;
mod snapshots;
#[cfg(test)]
mod tests;
mod tree;

pub use attempt::Game;
pub use lines::{Lines, through_last_push};
pub use notebook::Notebook;
pub use record::Record;
pub use reverse::{Grip, Reverse};
pub use snapshots::{tells_of_help, title};
