//! `results/ID.json`: a level's best solutions.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::board::{read_board, write_board};
use super::document::{Document, Fault, damaged, one_line, results_file};
use crate::rules::{Direction, Position, Solution};
use crate::store::level_id::LevelId;
use crate::store::results::{Bests, LevelName, Results};

#[derive(Serialize, Deserialize)]
pub struct ResultsJson {
    board: Vec<String>,
    pack: String,
    title: String,
    own: Option<BestsJson>,
    helped: Option<BestsJson>,
}

#[derive(Serialize, Deserialize)]
struct BestsJson {
    by_pushes: String,
    by_moves: String,
}

impl Document for Results {
    type Json = ResultsJson;

    fn from_json(json: ResultsJson) -> Result<Self, Fault> {
        let start = read_board(&json.board)?;
        let read = |bests: BestsJson| -> Result<Bests, Fault> {
            let by_pushes = read_solution(&start, &bests.by_pushes)?;
            Ok(Bests { by_pushes, by_moves: read_solution(&start, &bests.by_moves)? })
        };
        let (own, helped) = (json.own.map(read).transpose()?, json.helped.map(read).transpose()?);
        if own.is_none() && helped.is_none() {
            return Err(damaged("it holds no solution"));
        }
        let name = LevelName { pack: one_line(&json.pack), title: one_line(&json.title) };
        Ok(Self { start, name, own, helped })
    }

    fn to_json(&self) -> ResultsJson {
        let write = |bests: &Bests| BestsJson {
            by_pushes: bests.by_pushes.to_string(),
            by_moves: bests.by_moves.to_string(),
        };
        ResultsJson {
            board: write_board(&self.start),
            pack: self.name.pack.clone(),
            title: self.name.title.clone(),
            own: self.own.as_ref().map(write),
            helped: self.helped.as_ref().map(write),
        }
    }

    fn file(&self) -> PathBuf {
        results_file(LevelId::of(&self.start))
    }
}

pub(super) fn read_solution(start: &Position, letters: &str) -> Result<Solution, Fault> {
    let steps: Option<Vec<_>> = letters.chars().map(Direction::from_letter).collect();
    Ok(Solution::replay(start, steps.ok_or_else(|| damaged("a solution is not LURD"))?)?)
}
