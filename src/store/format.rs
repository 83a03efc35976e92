//! The saved files as JSON, and the checks that a file passes before any of it is believed.
//! docs/saves.md describes the format.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::level_id::sign;
use super::{Bests, LevelId, LevelName, Results};
use crate::game::{Game, Record};
use crate::rules::{Direction, Position, Pushes, Setup, Solution, Square};

/// Any change to what the files hold raises this, so that older releases leave them alone.
const VERSION: u64 = 1;

pub const RESULTS_FOLDER: &str = "results";
pub const PLACE_FILE: &str = "place.json";
pub const SHELF_FILE: &str = "boards.json";

pub fn attempt_file(id: LevelId) -> PathBuf {
    ["attempts", &format!("{id}.json")].iter().collect()
}

pub fn results_file(id: LevelId) -> PathBuf {
    [RESULTS_FOLDER, &format!("{id}.json")].iter().collect()
}

/// Why a file cannot be used.
#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    Newer,
    Damaged(String),
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Damaged(error.to_string())
    }
}

fn damaged(cause: &str) -> Fault {
    Fault::Damaged(cause.to_owned())
}

/// The content of one kind of file.
pub trait Document: Sized {
    /// The same as plain JSON values, unchecked.
    type Json: Serialize + DeserializeOwned;

    fn from_json(json: Self::Json) -> Result<Self, Fault>;

    fn to_json(&self) -> Self::Json;

    /// Where it belongs in the progress folder.
    fn file(&self) -> PathBuf;

    fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        match serde_json::from_slice::<Versioned<Ignored>>(bytes)?.version {
            VERSION => Self::from_json(serde_json::from_slice(bytes)?),
            0 => Err(damaged("there is no version 0")),
            _ => Err(Fault::Newer),
        }
    }

    fn encode(&self) -> String {
        let json = Versioned { version: VERSION, content: self.to_json() };
        serde_json::to_string_pretty(&json).expect("every key is a string") + "\n"
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

#[derive(Deserialize)]
struct Ignored {}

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

/// Where the player left off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// What opens the levels again: a pack, a series or a path.
    pub source: String,
    /// Which of them.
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
    /// Adds `level`, unless `series` has its board already.
    pub fn add(&mut self, series: &str, level: &Kept) {
        if !self.0.iter().any(|(name, kept)| name == series && kept.start == level.start) {
            self.0.push((series.to_owned(), level.clone()));
        }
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

/// Every square is written, so that a board with no outer wall keeps its size.
fn write_board(position: &Position) -> Vec<String> {
    let board = position.board();
    let write = |row| (0..board.width()).map(move |it| sign(position, Square::new(row, it)));
    (0..board.height()).map(|row| write(row).collect()).collect()
}

/// Stricter than the reader of level files, whose guesses may change between releases.
fn read_board(rows: &[String]) -> Result<Position, Fault> {
    let width = rows.first().map_or(0, String::len);
    if rows.iter().any(|row| row.len() != width) {
        return Err(damaged("the rows of its board differ in length"));
    }
    let mut setup = Setup::new(width.try_into()?, rows.len().try_into()?);
    for (row, signs) in (0..setup.height).zip(rows) {
        for (column, sign) in (0..setup.width).zip(signs.bytes()) {
            let square = Square::new(row, column);
            match sign {
                b'#' => setup.walls.push(square),
                b'$' | b'*' => setup.boxes.push(square),
                b'@' | b'+' => setup.players.push(square),
                b'-' | b'.' => {}
                _ => return Err(damaged("its board holds an unknown sign")),
            }
            if matches!(sign, b'.' | b'*' | b'+') {
                setup.goals.push(square);
            }
        }
    }
    Ok(setup.position()?)
}

fn read_solution(start: &Position, letters: &str) -> Result<Solution, Fault> {
    let steps: Option<Vec<_>> = letters.chars().map(Direction::from_letter).collect();
    Ok(Solution::replay(start, steps.ok_or_else(|| damaged("a solution is not LURD"))?)?)
}

/// Titles reach the terminal, which would obey control characters.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, "")
}

/// Reads `bytes` as each kind of saved file, and checks that what is accepted survives a rewrite.
#[cfg(any(test, feature = "internals"))]
pub fn read_save(bytes: &[u8]) {
    fn check<D: Document + PartialEq + std::fmt::Debug>(bytes: &[u8]) {
        if let Ok(document) = D::decode(bytes) {
            assert_eq!(D::decode(document.encode().as_bytes()), Ok(document));
        }
    }
    check::<Attempt>(bytes);
    check::<Results>(bytes);
    check::<Place>(bytes);
    check::<Shelf>(bytes);
    _ = super::settings::parse(&String::from_utf8_lossy(bytes), |_, _| Ok(()));
}
