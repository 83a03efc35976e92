//! The saved files as JSON, and the checks that a file passes before any of it is believed.
//! docs/saves.md describes the format.

use std::sync::Arc;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::kept::{Place, Series, SeriesLevel};
use super::level_id::LevelId;
use super::record::{Drill, LevelName, Record};
use super::solution::{Date, SavedSolution, SolutionOrigin};
use crate::formats::printable;
use crate::game::{Game, Manner, SavedGame, replay_letters};
use crate::rules::{Direction, Position, Pushes, Setup, Solution, Square, letters};

/// Any change to what a file holds raises this, so that older releases leave the file alone.
const VERSION: u64 = 3;

/// Why a file cannot be used.
#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    Newer,
    /// `rest` is the file without its damaged parts, if any others can be told from them.
    Damaged {
        cause: String,
        rest: Option<String>,
    },
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        damaged(error)
    }
}

pub fn damaged(cause: impl ToString) -> Fault {
    Fault::Damaged { cause: cause.to_string(), rest: None }
}

/// The JSON of a file that must have this `version`.
pub fn parse<Json: DeserializeOwned>(bytes: &[u8], version: u64) -> Result<Json, Fault> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    match serde_json::from_slice::<Versioned>(bytes)?.version {
        found if found > version => Err(Fault::Newer),
        found if found < version => Err(damaged(format!("it cannot be of version {found}"))),
        _ => Ok(serde_json::from_slice(bytes)?),
    }
}

fn print(json: &impl Serialize) -> String {
    serde_json::to_string_pretty(json).expect("every key is a string") + "\n"
}

#[derive(Serialize, Deserialize)]
struct RecordJson {
    version: u64,
    board: Vec<String>,
    pack: String,
    title: String,
    par: Option<u32>,
    solutions: Vec<SolutionJson>,
    game: SavedGame,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    drills: Vec<DrillJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimized: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SolutionJson {
    moves: String,
    manner: Manner,
    origin: SolutionOrigin,
    date: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    notes: String,
}

#[derive(Serialize, Deserialize)]
struct DrillJson {
    moves: String,
    mistake: String,
    slip: bool,
    hits: u8,
    due: u64,
    changed: u64,
    retired: bool,
}

pub fn write_record(record: &Record) -> String {
    let solution = |saved: &SavedSolution| SolutionJson {
        moves: saved.solution.to_string(),
        manner: saved.manner,
        origin: saved.origin,
        date: saved.date.map(|date| date.to_string()),
        name: saved.name.clone(),
        notes: saved.notes.clone(),
    };
    let drill = |&Drill { ref moves, ref mistake, slip, hits, due, changed, retired }| DrillJson {
        moves: letters(moves),
        mistake: letters(mistake),
        slip,
        hits,
        due,
        changed,
        retired,
    };
    print(&RecordJson {
        version: VERSION,
        board: write_board(record.start()),
        pack: record.name.pack.clone(),
        title: record.name.title.clone(),
        par: record.par.map(|par| par.0),
        solutions: record.solutions.iter().map(solution).collect(),
        game: record.game.saved(),
        drills: record.drills.iter().map(drill).collect(),
        optimized: record.optimized.map(|date| date.to_string()),
    })
}

/// The record of the level `id`. A part that does not replay costs no other part.
pub fn read_record(id: LevelId, bytes: &[u8]) -> Result<Record, Fault> {
    let json: RecordJson = parse(bytes, VERSION)?;
    let start = read_board_of(id, &json.board)?;
    let mut record = Record::new(&start);
    record.name = read_name(&json.pack, &json.title);
    record.par = json.par.map(Pushes);
    record.optimized = json.optimized.as_deref().and_then(Date::parse);
    let mut parts = vec![
        Game::restore(start.clone(), &json.game).map(|game| record.game = game).map_err(damaged),
    ];
    for saved in json.solutions {
        parts.push(read_saved_solution(&start, saved).map(|it| record.solutions.push(it)));
    }
    for drill in json.drills {
        parts.push(read_drill(&start, drill).map(|drill| record.drills.push(drill)));
    }
    record.drop_refuted_par();
    match parts.into_iter().find_map(Result::err) {
        Some(Fault::Damaged { cause, .. }) => {
            Err(Fault::Damaged { cause, rest: Some(write_record(&record)) })
        }
        _ => Ok(record),
    }
}

fn read_saved_solution(start: &Position, json: SolutionJson) -> Result<SavedSolution, Fault> {
    Ok(SavedSolution {
        solution: read_solution(start, &json.moves)?,
        manner: json.manner,
        origin: json.origin,
        name: printable(&json.name),
        date: json.date.as_deref().and_then(Date::parse),
        notes: json.notes,
    })
}

pub fn read_solution(start: &Position, letters: &str) -> Result<Arc<Solution>, Fault> {
    let steps: Option<Vec<_>> = letters.chars().map(Direction::from_letter).collect();
    Ok(Arc::new(Solution::replay(start, steps.ok_or_else(|| damaged("a solution is not LURD"))?)?))
}

fn read_drill(start: &Position, json: DrillJson) -> Result<Drill, Fault> {
    let DrillJson { moves, mistake, slip, hits, due, changed, retired } = json;
    let mut position = start.clone();
    let moves = replay_letters(&mut position, &moves)?;
    let mistake = replay_letters(&mut position, &mistake)?;
    Ok(Drill { moves, mistake, slip, hits, due, changed, retired })
}

#[derive(Serialize, Deserialize)]
struct KeptJson {
    version: u64,
    levels: Vec<SeriesLevelJson>,
}

#[derive(Serialize, Deserialize)]
struct SeriesLevelJson {
    #[serde(flatten)]
    series: SeriesJson,
    title: String,
    board: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "series", rename_all = "lowercase")]
enum SeriesJson {
    Daily { day: u32 },
    Endless { style: String, difficulty: String },
    Pasted,
}

pub fn write_kept(levels: &[SeriesLevel]) -> String {
    let level = |level: &SeriesLevel| SeriesLevelJson {
        series: match level.series {
            Series::Daily(day) => SeriesJson::Daily { day: day as u32 },
            Series::Endless(style, difficulty) => {
                SeriesJson::Endless { style: style.to_string(), difficulty: difficulty.to_string() }
            }
            Series::Pasted => SeriesJson::Pasted,
        },
        title: level.title.clone(),
        board: write_board(&level.start),
    };
    print(&KeptJson { version: VERSION, levels: levels.iter().map(level).collect() })
}

/// A level that is damaged costs no other.
pub fn read_kept(bytes: &[u8]) -> Result<Vec<SeriesLevel>, Fault> {
    let level = |json: SeriesLevelJson| {
        let series = match json.series {
            SeriesJson::Daily { day } => Series::Daily(day.into()),
            SeriesJson::Endless { style, difficulty } => {
                Series::Endless(style.parse()?, difficulty.parse()?)
            }
            SeriesJson::Pasted => Series::Pasted,
        };
        Ok(SeriesLevel { series, title: printable(&json.title), start: read_board(&json.board)? })
    };
    let levels = parse::<KeptJson>(bytes, VERSION)?.levels.into_iter().map(level);
    let (levels, faults): (Vec<_>, Vec<Fault>) = levels.partition_result();
    match faults.into_iter().next() {
        Some(Fault::Damaged { cause, .. }) => {
            Err(Fault::Damaged { cause, rest: Some(write_kept(&levels)) })
        }
        _ => Ok(levels),
    }
}

#[derive(Serialize, Deserialize)]
pub struct PlaceJson {
    version: u64,
    source: String,
    level: usize,
    id: String,
}

impl PlaceJson {
    pub fn check(self) -> Result<Place, Fault> {
        let id = LevelId::parse(&self.id).ok_or_else(|| damaged("its id is not 32 hex digits"))?;
        Ok(Place { source: self.source, level: self.level, id })
    }
}

pub fn write_place(place: &Place) -> String {
    let Place { source, level, id } = place.clone();
    print(&PlaceJson { version: VERSION, source, level, id: id.to_string() })
}

pub fn read_place(bytes: &[u8]) -> Result<Place, Fault> {
    parse::<PlaceJson>(bytes, VERSION)?.check()
}

pub fn read_name(pack: &str, title: &str) -> LevelName {
    LevelName { pack: printable(pack), title: printable(title) }
}

/// Every square is written, so that a board with no outer wall keeps its size.
fn write_board(position: &Position) -> Vec<String> {
    let board = position.board();
    let signs = |row| (0..board.width()).map(move |it| position.sign(Square::new(row, it)));
    (0..board.height()).map(|row| String::from_iter(signs(row)).replace(' ', "-")).collect()
}

/// The board of a file that is named for the level `id`.
pub fn read_board_of(id: LevelId, rows: &[String]) -> Result<Position, Fault> {
    let start = read_board(rows)?;
    if LevelId::of(&start) == id { Ok(start) } else { Err(damaged("it holds another level")) }
}

/// This is stricter than the reader of level files, whose guesses may change between releases.
pub fn read_board(rows: &[String]) -> Result<Position, Fault> {
    let width = rows.first().map_or(0, String::len);
    if rows.iter().any(|row| row.len() != width) {
        return Err(damaged("the rows of its board differ in length"));
    }
    let mut setup = Setup::new(width.try_into()?, rows.len().try_into()?);
    for (row, signs) in (0..setup.height).zip(rows) {
        for (column, sign) in (0..setup.width).zip(signs.bytes()) {
            if !b"#$*@+-.".contains(&sign) {
                return Err(damaged("its board holds an unknown sign"));
            }
            setup.put(Square::new(row, column), sign);
        }
    }
    Ok(setup.position()?)
}
