//! `lines/ID.json`: a level's whole game, with its lines, its bookmarks and its reverse game.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::board::{read_board, write_board};
use super::document::{Document, Fault, lines_file, one_line};
use crate::game::{Game, Notebook};
use crate::store::level_id::LevelId;
use crate::store::results::LevelName;

/// A game, and what its level was called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedGame {
    pub name: LevelName,
    pub game: Game,
}

#[derive(Serialize, Deserialize)]
pub struct LinesJson {
    board: Vec<String>,
    pack: String,
    title: String,
    #[serde(flatten)]
    notebook: Notebook,
}

impl Document for NamedGame {
    type Json = LinesJson;

    const VERSION: u64 = 2;

    fn from_json(json: LinesJson) -> Result<Self, Fault> {
        let game = Game::from_notebook(read_board(&json.board)?, &json.notebook)?;
        let name = LevelName { pack: one_line(&json.pack), title: one_line(&json.title) };
        Ok(Self { name, game })
    }

    fn to_json(&self) -> LinesJson {
        let LevelName { pack, title } = self.name.clone();
        let (board, notebook) = (write_board(self.game.start()), self.game.notebook());
        LinesJson { board, pack, title, notebook }
    }

    fn file(&self) -> PathBuf {
        lines_file(LevelId::of(self.game.start()))
    }
}
