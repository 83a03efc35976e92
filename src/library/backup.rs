//! Unsaved edits, kept in the player's home so that they outlive a killed editor.

use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};

use sha2::{Digest, Sha256};

use super::document::Document;
use super::replace::{Writers, replace};
use crate::formats::{Collection, Level};

/// Begins the names of the drafts that have no place in a file yet.
const LOOSE: &str = "loose-";

/// The file that holds the unsaved state of one level, if there is any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup(PathBuf);

impl Backup {
    /// For the level of `document`; if that has no place yet, for the copy of `model`.
    pub fn of(folder: &Path, document: &Document, model: Option<&Level>) -> Self {
        let (kind, subject) = match document.number() {
            Some(number) => {
                let path = path::absolute(&document.path).unwrap_or_default();
                ("level-", format!("{number} {}", path.display()))
            }
            None => (LOOSE, model.map(Level::to_string).unwrap_or_default()),
        };
        let digest = Sha256::digest(subject);
        let name = String::from_iter(digest[..8].iter().map(|byte| format!("{byte:02x}")));
        Self(folder.join(format!("{kind}{name}.sok")))
    }

    /// One that was left by a new level, or by a copy.
    pub fn any_loose(folder: &Path) -> Option<Self> {
        let entries = fs::read_dir(folder).ok()?.flatten();
        let loose = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(LOOSE));
        loose.map(|entry| entry.path()).min().map(Self)
    }

    pub fn read(&self) -> Option<Level> {
        Collection::read("", &fs::read(&self.0).ok()?).ok()?.levels.pop()
    }

    /// With no `level`, nothing is unsaved any more.
    pub fn write(&self, level: Option<&Level>) -> io::Result<()> {
        match level {
            Some(level) => replace(&self.0, &level.to_string(), Writers::Many),
            None if self.0.exists() => fs::remove_file(&self.0),
            None => Ok(()),
        }
    }
}
