//! The game, case by case and under random play.

mod history;
mod keys;
mod lines;
mod reverse;
mod stars;
