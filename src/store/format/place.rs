//! `place.json`: where the player left off.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::document::{Document, Fault, PLACE_FILE, damaged};
use crate::store::level_id::LevelId;

/// Where the player left off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// What opens the levels again: a pack, a series or a path.
    pub source: String,
    /// Which of them, counted from 1.
    pub level: usize,
    /// Finds the level again if the source has been reordered.
    pub id: LevelId,
}

#[derive(Serialize, Deserialize)]
pub struct PlaceJson {
    source: String,
    level: usize,
    id: String,
}

impl Document for Place {
    type Json = PlaceJson;

    fn from_json(PlaceJson { source, level, id }: PlaceJson) -> Result<Self, Fault> {
        let id = LevelId::parse(&id).ok_or_else(|| damaged("its id is not 32 hex digits"))?;
        Ok(Self { source, level, id })
    }

    fn to_json(&self) -> PlaceJson {
        PlaceJson { source: self.source.clone(), level: self.level, id: self.id.to_string() }
    }

    fn file(&self) -> PathBuf {
        PLACE_FILE.into()
    }
}
