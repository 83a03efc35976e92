//! `attempts/ID.json`: a level's game in progress, and its par.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::board::{read_board, write_board};
use super::document::{Document, Fault, attempt_file};
use crate::game::{Game, Record};
use crate::rules::{Position, Pushes};
use crate::store::level_id::LevelId;

/// A level that was opened: the game in progress, and the par if it was proven.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub start: Position,
    pub par: Option<Pushes>,
    pub record: Record,
}

#[derive(Serialize, Deserialize)]
pub struct AttemptJson {
    board: Vec<String>,
    par: Option<u32>,
    game: Record,
}

impl Attempt {
    pub fn new(start: &Position) -> Self {
        Self { start: start.clone(), par: None, record: Record::default() }
    }
}

impl Document for Attempt {
    type Json = AttemptJson;

    fn from_json(json: AttemptJson) -> Result<Self, Fault> {
        let start = read_board(&json.board)?;
        Game::restore(start.clone(), &json.game)?;
        Ok(Self { start, par: json.par.map(Pushes), record: json.game })
    }

    fn to_json(&self) -> AttemptJson {
        let par = self.par.map(|par| par.0);
        AttemptJson { board: write_board(&self.start), par, game: self.record.clone() }
    }

    fn file(&self) -> PathBuf {
        attempt_file(LevelId::of(&self.start))
    }
}
