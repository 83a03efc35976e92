//! Where levels come from: the built-in packs, the packs that the player imported, and any file,
//! folder or archive.

mod built_in;
mod catalogue;
mod course;
mod document;
mod error;
mod files;
mod home;
mod import;
mod pack;
mod recovery;
#[cfg(test)]
mod tests;

pub use built_in::{built_in, course};
pub use catalogue::Library;
pub use course::{COURSE, Chapter};
pub use document::{Document, OWN_PACK, SaveError};
pub use error::OpenError;
pub use home::Home;
pub use import::Imported;
pub use pack::{Entry, Origin, PROGRESS_FOLDER, Pack, Shape, Source};
pub use recovery::Recovery;
