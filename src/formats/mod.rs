//! From bytes to a collection of levels, and back. Nothing here knows of the file system.
//!
//! Reading keeps each board and solution as the text that it was, and expands it only when asked.
//! So a large collection is cheap to hold, and input past a limit is refused before it grows.

#[cfg(feature = "app")]
mod archive;
mod brackets;
mod collection;
mod diagnostic;
mod drawing;
mod encoding;
mod grid;
mod gzip;
mod habits;
mod headings;
mod level;
mod limit;
mod lines;
mod moves;
mod other_signs;
mod paragraphs;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod promises;
mod read;
mod revise;
mod run_length;
mod screening;
mod sections;
mod slc;
mod snapshots;
mod sok;
#[cfg(test)]
mod tests;
mod text;
mod write;

#[cfg(feature = "app")]
pub(crate) use archive::{Member, Packed, Unzip, is_archive};
pub use collection::Collection;
pub use diagnostic::Diagnostic;
pub(crate) use encoding::{decode, is_binary};
pub(crate) use gzip::{Gunzip, is_gzip};
pub use level::Level;
pub use limit::Limit;
pub use moves::{MovesError, StoredGame, parse_moves};
pub use read::ReadError;
pub(crate) use read::{gunzipped, moves_in};
pub(crate) use snapshots::ReverseError;
pub(crate) use text::printable;
pub(crate) use write::Header;
