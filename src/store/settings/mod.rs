//! The settings. People edit their file, so mistakes get a line number and comments are kept.

pub(super) mod change;
mod file;
pub(super) mod parse;
mod values;
mod writer;

pub use file::SettingsFile;
pub use values::{CoachMode, Colours, Setting, Settings, ThemeName};
pub use writer::SettingsWriter;
