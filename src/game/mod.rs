//! One attempt at a level: its history, the tree of lines that it has left, and its reverse game.
//! Nothing here knows of terminals, clocks or search.

mod attempt;
mod branches;
mod lines;
mod meeting;
mod reverse;
mod saved;
mod snapshots;
mod stars;
#[cfg(test)]
mod tests;
mod tree;

pub use attempt::{Game, Harm, MarkedPush};
pub use lines::{Lines, through_last_push};
pub use reverse::{Grip, Reverse};
pub use saved::{SavedGame, replay_letters};
pub use snapshots::{tells_of_help, title};
pub use stars::{Manner, Stars};
