//! `solutions/ID.json`: every solution of a level that the player has reached.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::board::{read_board, write_board};
use super::document::{Document, Fault, solutions_file};
use super::results::read_solution;
use crate::rules::Position;
use crate::store::level_id::LevelId;
use crate::store::results::Reached;

/// A level's solutions, oldest first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Album {
    pub start: Position,
    pub solutions: Vec<Reached>,
}

#[derive(Serialize, Deserialize)]
pub struct AlbumJson {
    board: Vec<String>,
    solutions: Vec<ReachedJson>,
}

#[derive(Serialize, Deserialize)]
struct ReachedJson {
    moves: String,
    helped: bool,
}

impl Document for Album {
    type Json = AlbumJson;

    const VERSION: u64 = 2;

    fn from_json(json: AlbumJson) -> Result<Self, Fault> {
        let start = read_board(&json.board)?;
        let read = |ReachedJson { moves, helped }| {
            read_solution(&start, &moves).map(|solution| Reached { solution, helped })
        };
        let solutions = json.solutions.into_iter().map(read).collect::<Result<_, _>>()?;
        Ok(Self { start, solutions })
    }

    fn to_json(&self) -> AlbumJson {
        let write =
            |it: &Reached| ReachedJson { moves: it.solution.to_string(), helped: it.helped };
        let solutions = self.solutions.iter().map(write).collect();
        AlbumJson { board: write_board(&self.start), solutions }
    }

    fn file(&self) -> PathBuf {
        solutions_file(LevelId::of(&self.start))
    }
}
