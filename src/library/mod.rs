//! Where levels come from: the built-in packs, the packs that the player imported, and any file,
//! folder or archive.

mod authoring;
mod backup;
mod built_in;
mod catalogue;
mod document;
mod error;
mod files;
mod home;
mod import;
mod pack;
mod replace;
mod source;

pub use backup::Backup;
pub use built_in::built_in;
pub use catalogue::Library;
pub use document::{Document, SaveError};
pub use error::OpenError;
pub use home::Home;
pub use import::Imported;
pub use pack::{Origin, Pack};
pub use replace::{Writers, replace};
pub use source::{Entry, Source};
