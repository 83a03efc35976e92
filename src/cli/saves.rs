//! The player's progress, as commands read it and add to it.

use std::sync::mpsc::{self, Receiver};

use anyhow::Result;

use super::exit::Exit;
use super::output;
use crate::formats::Level;
use crate::library::{Entry, Home};
use crate::store::{LevelName, Record, Store, StoreError};

/// The store, and what has gone wrong with it.
pub(super) struct Saves {
    pub store: Store,
    errors: Receiver<StoreError>,
    /// Roughly how many bytes may still wait for the disk.
    unwritten: usize,
}

impl Saves {
    pub(super) fn open() -> Result<Self> {
        let (tell, errors) = mpsc::channel();
        let store = Store::open(&Home::find()?.data, move |error| _ = tell.send(error));
        Ok(Self { store, errors, unwritten: 0 })
    }

    /// Notes that about this many `bytes` were saved, and waits for the disk if it falls behind.
    pub(super) fn pace(&mut self, bytes: usize) {
        const MOST_UNWRITTEN: usize = 4 << 20;
        const LEAST_RECORD: usize = 1000;
        self.unwritten += bytes.max(LEAST_RECORD);
        if self.unwritten > MOST_UNWRITTEN {
            self.store.flush();
            self.unwritten = 0;
        }
    }

    /// Waits for the disk. Whatever could not be read or saved leaves `work` incomplete.
    pub(super) fn close(self, work: &str) -> Exit {
        drop(self.store);
        let warn = |error| {
            output::warn(format_args!("the {work} is incomplete. {error}"));
            Exit::BadInput
        };
        self.errors.try_iter().map(warn).max().unwrap_or(Exit::Success)
    }
}

/// What to file a level's progress under. An export names the pack that the level came from.
pub(super) fn name_of(Entry { pack, level, .. }: Entry) -> LevelName {
    let pack = level.field("Pack").unwrap_or(&pack.title).to_owned();
    LevelName { pack, title: level.title.clone() }
}

/// The levels of the `wanted` records: the solved first, and each by pack and title. A record holds
/// its board, so a level outlives its pack.
pub(super) fn levels_of(store: &Store, wanted: impl Fn(&Record) -> bool) -> Vec<Level> {
    let brief = |record: Record| (record.solutions.is_empty(), record.start().clone(), record.name);
    let mut all = Vec::from_iter(store.records().filter(wanted).map(brief));
    all.sort_by(|(one_is_unsolved, _, one), (other_is_unsolved, _, other)| {
        (one_is_unsolved.cmp(other_is_unsolved))
            .then_with(|| natord::compare(&one.pack, &other.pack))
            .then_with(|| natord::compare(&one.title, &other.title))
    });
    let level = |(_, start, LevelName { pack, title })| {
        let mut level = Level::new(title, &start);
        level.notes = if pack.is_empty() { pack } else { format!("Pack: {pack}") };
        level
    };
    all.into_iter().map(level).collect()
}
