//! What is saved beside the records: the levels that exist in no file, and the player's place.

use rustc_hash::FxHashSet;

use super::level_id::LevelId;
use crate::generator::{Difficulty, Style};
use crate::rules::Position;

/// A level that exists in no file. Its board is kept and not its seed, since a later release may
/// make another level from the same seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeriesLevel {
    pub series: Series,
    pub title: String,
    pub start: Position,
}

/// Where a kept level comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Series {
    /// The level of the day that is this many after 1 January 1970.
    Daily(u64),
    Endless(Style, Difficulty),
    Pasted,
}

/// Where the player left off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// What opens the levels again: a pack, a series or a path.
    pub source: String,
    /// Which of them, counted from 1.
    pub level: usize,
    /// The identity finds the level again if the source has been reordered.
    pub id: LevelId,
}

/// Adds each of `new` to `kept`, unless its series has its board already.
pub fn add_new(kept: &mut Vec<SeriesLevel>, new: &[SeriesLevel]) {
    if new.is_empty() {
        return;
    }
    let key = |level: &SeriesLevel| (level.series, LevelId::of(&level.start));
    let mut known: FxHashSet<_> = kept.iter().map(key).collect();
    kept.extend(new.iter().filter(|level| known.insert(key(level))).cloned());
}
