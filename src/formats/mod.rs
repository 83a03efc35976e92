//! From bytes to a collection of levels, and back. Nothing here knows of the file system.
//!
//! Reading keeps each board and solution as the text that it was, and expands it only when asked.
//! So a large collection is cheap to hold, and input past a limit is refused before it grows.

#[cfg(feature = "app")]
mod archive;
mod diagnostic;
mod drawing;
mod encoding;
#[cfg(feature = "app")]
pub(crate) mod fuzzing;
mod games;
mod grid;
mod headings;
mod json;
mod keys;
mod level;
mod limit;
mod lines;
mod moves;
mod packing;
mod read;
mod revise;
mod run_length;
mod screening;
mod sections;
mod slc;
mod sok;
#[cfg(test)]
mod tests;
mod text;
mod write;

#[cfg(feature = "app")]
pub(crate) use archive::{Member, Visit, each_in_tar, each_in_zip};
pub use diagnostic::Diagnostic;
pub(crate) use encoding::{decode, is_binary};
pub use games::StoredGame;
pub(crate) use games::{ReverseError, WrongSolution};
pub use level::{Collection, Level};
pub use limit::Limit;
pub use moves::{MovesError, parse_moves};
pub(crate) use packing::{gunzip, is_gzip, is_tar, is_zip};
pub use read::ReadError;
pub(crate) use read::{moves_in, unpacked};
pub(crate) use revise::{ReviseError, Revised, Revision};
pub(crate) use text::{phrase, printable};
pub(crate) use write::Header;
