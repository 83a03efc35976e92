//! Where levels come from: the built-in packs, the packs that the player imported, and any file,
//! folder or archive.

mod built_in;
mod catalogue;
mod error;
mod files;
mod home;
mod import;
mod pack;
mod source;

pub use built_in::built_in;
pub use catalogue::Library;
pub use error::OpenError;
pub use home::Home;
pub use import::Imported;
pub use pack::{Origin, Pack};
pub use source::{Entry, Source};
