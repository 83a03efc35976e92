//! Which level a game opens on: the one asked for, or the one where the player left off.

use std::path::Path;

use anyhow::{Context, Result};

use super::play::Play;
use super::shelves::{Shelf, Shelves, Spot};
use crate::library::{Library, OpenError, Source, built_in};
use crate::store::{Place, Store};

/// Each problem takes the line under the board for a while, so a folder full of them is summed up.
const MOST_PROBLEMS: usize = 2;

pub struct Opening {
    pub shelves: Shelves,
    pub play: Play,
    /// What could not be read on the way.
    pub problems: Vec<String>,
}

/// `number` counts from 1 through `source`, or through the one last played if there is none.
pub fn open(
    source: Option<Source>,
    number: Option<usize>,
    library: &Library,
    store: &Store,
) -> Result<Opening> {
    let (place, asked) = (store.place(), source.is_some());
    let source = source.map_or_else(|| reopen(place.as_ref(), library), Ok);
    let source = source.unwrap_or_else(|error| Source { packs: Vec::new(), problems: vec![error] });
    let mut problems: Vec<String> = source.problems.iter().map(ToString::to_string).collect();
    if problems.len() > MOST_PROBLEMS + 1 {
        let more = problems.drain(MOST_PROBLEMS..).count();
        problems.push(format!("{more} more files have problems; `sokoban list` names them all"));
    }
    let first = source.packs.first().map(|pack| (pack.name.clone(), pack.origin.clone()));
    let shelves = Shelves::new(source.packs, built_in(), store);

    let is_first = |shelf: &Shelf| {
        first.as_ref() == Some(&(shelf.pack.name.clone(), shelf.pack.origin.clone()))
    };
    let is_last_played =
        |shelf: &Shelf| place.as_ref().is_some_and(|place| place.source == shelf.source());
    let shelf = shelves
        .all()
        .iter()
        .position(is_first)
        .or_else(|| shelves.all().iter().position(is_last_played))
        .unwrap_or(0);
    let name = shelves[shelf].source();
    let mut spots = shelves.of_source(&name);

    let spot = if let Some(number) = number {
        let last = spots.clone().count();
        let spot = number.checked_sub(1).and_then(|index| spots.nth(index));
        spot.with_context(|| {
            let title = &shelves[shelf].pack.title;
            format!("there is no level {number} in {title}, whose levels are 1 to {last}")
        })?
    } else {
        // Text has no name to tell one source from another.
        let resumable =
            |place: &&Place| place.source == name && !(asked && shelves[shelf].is_loose());
        let left_off = place.as_ref().filter(resumable).and_then(|place| shelves.find(place));
        let valid = |spot: &Spot| shelves.id(*spot).is_some();
        let unsolved = |spot: &Spot| shelves.id(*spot).is_some_and(|id| !store.is_solved(id));
        let spot = left_off
            .filter(valid)
            .or_else(|| spots.clone().find(unsolved))
            .or_else(|| spots.find(valid));
        let start = Spot { shelf, level: 0 };
        if left_off.is_none() && spot.is_some() && shelves[shelf].len() > 0 {
            problems
                .extend(shelves.level(start).position().err().map(|skipped| skipped.to_string()));
        }
        spot.unwrap_or(if shelves[shelf].len() > 0 { start } else { Spot { shelf: 0, level: 0 } })
    };
    drop(spots);
    let play = Play::open(&shelves, spot, store)?;
    Ok(Opening { shelves, play, problems })
}

/// The packs of the source last played. A series needs none: its boards are in the store.
fn reopen(place: Option<&Place>, library: &Library) -> Result<Source, OpenError> {
    match place.map(|place| place.source.as_str()) {
        Some(path) if Path::new(path).is_absolute() => library.open(Path::new(path)),
        Some(name) if !name.starts_with(':') => {
            Ok(Source { packs: vec![library.pack(name)?], problems: Vec::new() })
        }
        _ => Ok(Source::default()),
    }
}
