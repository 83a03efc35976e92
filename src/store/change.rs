//! What a game changes in its saved files.

use std::mem;
use std::path::Path;

use super::disk::Lock;
use super::folder::Folder;
use super::format::{Attempt, Kept, Place, Shelf};
use super::results::Results;
use super::trouble::Trouble;
use crate::game::Record;
use crate::rules::{Position, Pushes};

/// A change to one file. It names only what changed, so that it merges with another game's.
pub enum Change {
    Record(Position, Record),
    Par(Position, Pushes),
    Results(Results),
    ClearResults,
    Place(Place),
    Keep(String, Vec<Kept>),
}

impl Change {
    /// Whether `older`, a change to the same file, need not be written if this one is.
    pub fn replaces(&self, older: &Self) -> bool {
        mem::discriminant(self) == mem::discriminant(older)
            && !matches!(self, Self::Results(_) | Self::Keep(..))
    }

    pub fn apply(&self, folder: &Folder, lock: &Lock, file: &Path) -> Result<(), Trouble> {
        let or_new = |old: Option<Attempt>, start| old.unwrap_or_else(|| Attempt::new(start));
        match self {
            Self::Record(start, record) => folder.update(lock, file, |old| {
                Some(Attempt { record: record.clone(), ..or_new(old, start) })
            }),
            Self::Par(start, par) => folder
                .update(lock, file, |old| Some(Attempt { par: Some(*par), ..or_new(old, start) })),
            Self::Results(new) => {
                folder.update(lock, file, |old| Some(new.clone().merged_into(old)))
            }
            Self::ClearResults => folder.update(lock, file, |_: Option<Results>| None),
            Self::Place(place) => folder.update(lock, file, |_| Some(place.clone())),
            Self::Keep(series, levels) => folder.update(lock, file, |old: Option<Shelf>| {
                let mut shelf = old.unwrap_or_default();
                shelf.add(series, levels);
                Some(shelf)
            }),
        }
    }
}
