//! `boards.json`: the levels that exist in no file.

use std::path::PathBuf;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::board::{read_board, write_board};
use super::document::{Document, Fault, SHELF_FILE, one_line};
use crate::rules::Position;

/// A level that exists in no file, such as a generated one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept {
    pub title: String,
    pub start: Position,
}

/// All kept levels, oldest first, each with the name of its series.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shelf(pub Vec<(String, Kept)>);

#[derive(Serialize, Deserialize)]
pub struct ShelfJson {
    levels: Vec<KeptJson>,
}

#[derive(Serialize, Deserialize)]
struct KeptJson {
    series: String,
    title: String,
    board: Vec<String>,
}

impl Shelf {
    /// Adds each of `levels`, unless `series` has its board already.
    pub fn add(&mut self, series: &str, levels: &[Kept]) {
        let known = self.0.iter().filter(|(name, _)| name == series);
        let mut boards: FxHashSet<_> = known.map(|(_, kept)| kept.start.clone()).collect();
        let new = levels.iter().filter(|level| boards.insert(level.start.clone()));
        self.0.extend(new.map(|level| (series.to_owned(), level.clone())));
    }
}

impl Document for Shelf {
    type Json = ShelfJson;

    fn from_json(json: ShelfJson) -> Result<Self, Fault> {
        let read = |KeptJson { series, title, board }| {
            Ok((series, Kept { title: one_line(&title), start: read_board(&board)? }))
        };
        json.levels.into_iter().map(read).collect::<Result<_, Fault>>().map(Self)
    }

    fn to_json(&self) -> ShelfJson {
        let write = |(series, Kept { title, start }): &(String, Kept)| KeptJson {
            series: series.clone(),
            title: title.clone(),
            board: write_board(start),
        };
        ShelfJson { levels: self.0.iter().map(write).collect() }
    }

    fn file(&self) -> PathBuf {
        SHELF_FILE.into()
    }
}
