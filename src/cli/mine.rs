//! The player's progress, as commands read it and add to it.

use std::sync::mpsc::{self, Receiver};

use anyhow::Result;

use super::exit::Exit;
use super::output;
use crate::library::{Entry, Home};
use crate::store::{LevelName, Store, Trouble};

/// The store, and what has gone wrong with it.
pub(super) struct Mine {
    pub store: Store,
    troubles: Receiver<Trouble>,
}

impl Mine {
    pub(super) fn open() -> Result<Self> {
        let (tell, troubles) = mpsc::channel();
        let store = Store::open(&Home::find()?.data, move |trouble| _ = tell.send(trouble));
        Ok(Self { store, troubles })
    }

    /// Waits for the disk. Whatever could not be read or saved leaves `work` incomplete.
    pub(super) fn close(self, work: &str) -> Exit {
        drop(self.store);
        let warn = |trouble| {
            output::warn(format_args!("the {work} is incomplete. {trouble}"));
            Exit::BadInput
        };
        self.troubles.try_iter().map(warn).max().unwrap_or(Exit::Success)
    }
}

/// What to file a level's progress under. An export names the pack that the level came from.
pub(super) fn name_of(Entry { pack, level, .. }: Entry) -> LevelName {
    let pack = level.field("Pack").unwrap_or(&pack.title).to_owned();
    LevelName { pack, title: level.title.clone() }
}
