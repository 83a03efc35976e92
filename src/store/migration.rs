//! The files of formats 1 and 2, which no other code knows.
//!
//! They are read whenever they are found, so a home opens whole even if it cannot be written. A
//! file is set aside only after what it held has been written in today's format.

use std::path::Path;
use std::{fs, io};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::folder::{Folder, Reader, level_file};
use super::format::{Fault, PlaceJson, parse, read_board, read_board_of, read_name, read_solution};
use super::kept::{Place, Series, SeriesLevel};
use super::level_id::LevelId;
use super::record::Record;
use super::solution::{Date, SavedSolution, SolutionOrigin};
use crate::formats::printable;
use crate::game::{Game, Manner, SavedGame};
use crate::generator::{Difficulty, Style};
use crate::rules::{Position, Pushes};
use crate::safe_write::free_path;

/// The folders that hold a file for each level. Only a solved level has one in the first two.
pub const FOLDERS: [&str; 4] = ["results", "solutions", "attempts", "lines"];
const KEPT_FILE: &str = "boards.json";
const PLACE_FILE: &str = "place.json";

/// The files go here, under the names that they had.
const SET_ASIDE: &str = "old";

type ReadFile = fn(LevelId, &[u8]) -> Result<Record, Fault>;
/// The reader of the files in each of [`FOLDERS`].
pub const READERS: [ReadFile; 4] = [read_results, read_solutions, read_attempt, read_lines];

/// What the old files hold of the level `id`.
pub fn read_record(reader: &mut Reader, id: LevelId) -> Option<Record> {
    let read =
        |kind: usize| reader.read(&level_file(FOLDERS[kind], id), |it| READERS[kind](id, it));
    combine(std::array::from_fn(read))
}

/// One record of what each of [`READERS`] has found.
pub fn combine([results, solutions, mut attempt, lines]: [Option<Record>; 4]) -> Option<Record> {
    // Format 1 kept tries in the history alone, and may have played on since lines were saved.
    if let Some(attempt) = &mut attempt {
        let blank = Game::new(attempt.start().clone());
        attempt.game.merge_old_lines(lines.as_ref().map_or(&blank, |lines| &lines.game));
    }
    let name = results.as_ref().or(lines.as_ref()).map(|record| record.name.clone());
    let mut parts = [attempt, lines, solutions, results].into_iter().flatten();
    let mut record = parts.next()?;
    parts.for_each(|part| record.merge(&part));
    Some(Record { name: name.unwrap_or_default(), ..record })
}

fn read_attempt(id: LevelId, bytes: &[u8]) -> Result<Record, Fault> {
    #[derive(Deserialize)]
    struct Json {
        board: Vec<String>,
        par: Option<u32>,
        game: SavedGame,
    }
    let json: Json = parse(bytes, 1)?;
    let start = read_board_of(id, &json.board)?;
    let game = Game::restore(start.clone(), &json.game)?;
    Ok(Record { par: json.par.map(Pushes), game, ..Record::new(&start) })
}

fn read_lines(id: LevelId, bytes: &[u8]) -> Result<Record, Fault> {
    #[derive(Deserialize)]
    struct Json {
        board: Vec<String>,
        pack: String,
        title: String,
        game: Map<String, Value>,
        lines: Value,
        #[serde(default)]
        reverse: Value,
    }
    let Json { board, pack, title, mut game, lines, reverse } = parse(bytes, 2)?;
    let start = read_board_of(id, &board)?;
    game.extend([("lines".into(), lines), ("reverse".into(), reverse)]);
    let game = Game::restore(start.clone(), &serde_json::from_value(game.into())?)?;
    Ok(Record { name: read_name(&pack, &title), game, ..Record::new(&start) })
}

fn read_results(id: LevelId, bytes: &[u8]) -> Result<Record, Fault> {
    #[derive(Deserialize)]
    struct Json {
        board: Vec<String>,
        pack: String,
        title: String,
        own: Option<Bests>,
        helped: Option<Bests>,
    }
    #[derive(Deserialize)]
    struct Bests {
        by_pushes: String,
        by_moves: String,
    }
    let json: Json = parse(bytes, 1)?;
    let mut record = Record::new(&read_board_of(id, &json.board)?);
    record.name = read_name(&json.pack, &json.title);
    for (bests, helped) in [(json.own, false), (json.helped, true)] {
        for moves in bests.into_iter().flat_map(|bests| [bests.by_pushes, bests.by_moves]) {
            record.add_solutions(&[old_solution(record.start(), &moves, helped)?]);
        }
    }
    Ok(record)
}

fn read_solutions(id: LevelId, bytes: &[u8]) -> Result<Record, Fault> {
    #[derive(Deserialize)]
    struct Json {
        board: Vec<String>,
        solutions: Vec<Solution>,
    }
    #[derive(Deserialize)]
    struct Solution {
        moves: String,
        helped: bool,
    }
    let json: Json = parse(bytes, 2)?;
    let start = read_board_of(id, &json.board)?;
    let solutions = json.solutions.iter().map(|it| old_solution(&start, &it.moves, it.helped));
    Ok(Record { solutions: solutions.collect::<Result<_, _>>()?, ..Record::new(&start) })
}

/// An old solution without help counts as clean, so that no star is lost.
fn old_solution(start: &Position, moves: &str, helped: bool) -> Result<SavedSolution, Fault> {
    Ok(SavedSolution {
        solution: read_solution(start, moves)?,
        manner: if helped { Manner::Helped } else { Manner::Clean },
        origin: SolutionOrigin::Unknown,
        name: String::new(),
        date: None,
        notes: String::new(),
    })
}

pub fn read_kept(reader: &mut Reader) -> Option<Vec<SeriesLevel>> {
    reader.read(KEPT_FILE.as_ref(), read_boards)
}

pub fn read_boards(bytes: &[u8]) -> Result<Vec<SeriesLevel>, Fault> {
    #[derive(Deserialize)]
    struct Json {
        levels: Vec<Level>,
    }
    #[derive(Deserialize)]
    struct Level {
        series: String,
        title: String,
        board: Vec<String>,
    }
    let level = |Level { series, title, board }| {
        let series = old_series(&series, &title).unwrap_or(Series::Pasted);
        Ok(SeriesLevel { series, title: printable(&title), start: read_board(&board)? })
    };
    parse::<Json>(bytes, 1)?.levels.into_iter().map(level).collect()
}

/// Rooms had a series for each difficulty. Other styles, and Daily, said the rest in the title.
fn old_series(name: &str, title: &str) -> Option<Series> {
    if name == "daily" {
        return Some(Series::Daily(Date::parse(title)?.day()));
    }
    let kind = name.strip_prefix("endless-")?;
    if let Ok(difficulty) = kind.parse() {
        return Some(Series::Endless(Style::Rooms, difficulty));
    }
    let difficulty = title.rsplit(' ').next()?.parse().unwrap_or(Difficulty::Easy);
    Some(Series::Endless(kind.parse().ok()?, difficulty))
}

pub fn read_place(reader: &mut Reader) -> Option<Place> {
    let mut place = reader.read(PLACE_FILE.as_ref(), |it| parse::<PlaceJson>(it, 1)?.check())?;
    if place.source.starts_with(":endless-") {
        place.source = ":endless".into();
    }
    Some(place)
}

/// Whether the old files for the kept levels or the place are there.
pub fn has_side_files(folder: &Folder) -> bool {
    [KEPT_FILE, PLACE_FILE].iter().any(|file| folder.root.join(file).exists())
}

pub fn is_old(file: &Path) -> bool {
    FOLDERS.iter().chain(&[KEPT_FILE, PLACE_FILE]).any(|old| file.starts_with(old))
}

/// Moves an old file out of the way. One that was set aside before keeps its place.
pub fn set_aside(folder: &Folder, file: &Path) -> io::Result<()> {
    let first = folder.root.join(SET_ASIDE).join(file);
    fs::create_dir_all(first.parent().unwrap_or(&folder.root))?;
    let numbered = |taken: usize| match taken {
        0 => first.clone(),
        _ => first.with_added_extension((taken + 1).to_string()),
    };
    fs::rename(folder.root.join(file), free_path(numbered))
}

/// Removes the old folders that have become empty.
pub fn tidy(folder: &Folder) {
    for old in FOLDERS {
        _ = fs::remove_dir(folder.root.join(old));
    }
}
