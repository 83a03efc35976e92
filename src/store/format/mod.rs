//! The saved files as JSON, and the checks that a file passes before any of it is believed.
//! docs/saves.md describes the format.

mod attempt;
mod board;
mod document;
mod lines;
mod place;
mod results;
mod shelf;
mod solutions;

pub use attempt::Attempt;
pub use document::{
    ATTEMPTS_FOLDER, Document, Fault, LINES_FOLDER, PLACE_FILE, RESULTS_FOLDER, SHELF_FILE,
    attempt_file, lines_file, results_file, solutions_file,
};
pub use lines::NamedGame;
pub use place::Place;
pub use shelf::{Kept, Shelf};
pub use solutions::Album;
