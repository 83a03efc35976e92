//! The settings. People edit their file, so mistakes get a line number and comments are kept.

pub(super) mod file;
pub(super) mod parse;
mod values;

pub use file::SettingsFile;
pub use values::{CoachMode, Colours, Pixels, Setting, Settings, ThemeName};
