//! Macro moves: where one box can go while everything else stays put.
//!
//! A [`LoneBox`] works that out for the whole of a fixed floor at once, and the [`MoveGenerator`]
//! for one box among others that keep changing. A test holds them to the same answers.

mod generator;
mod lone_box;
mod obstacles;
#[cfg(test)]
mod tests;

pub use generator::{Connectivity, Landing, MacroMove, MoveGenerator};
pub use lone_box::{LoneBox, range};
