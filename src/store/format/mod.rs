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

/// Reads `bytes` as each kind of saved file, and checks that what is accepted survives a rewrite.
#[cfg(any(test, feature = "internals"))]
pub fn read_save(bytes: &[u8]) {
    fn check<D: Document + PartialEq + std::fmt::Debug>(bytes: &[u8]) {
        if let Ok(document) = D::decode(bytes) {
            assert_eq!(D::decode(document.encode().as_bytes()), Ok(document));
        }
    }
    check::<Attempt>(bytes);
    check::<super::results::Results>(bytes);
    check::<NamedGame>(bytes);
    check::<Album>(bytes);
    check::<Place>(bytes);
    check::<Shelf>(bytes);
    _ = super::settings::parse::parse(&String::from_utf8_lossy(bytes), |_, _| Ok(()));
}
