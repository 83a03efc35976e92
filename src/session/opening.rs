//! Which level a game opens on: the one asked for, or the one where the player left off.

use std::path::Path;

use anyhow::{Context, Result};

use super::packs::PackEntry;
use super::{Address, Clock, Packs, Session};
use crate::library::{Library, OpenError, Origin, Source, built_in, course};
use crate::store::{Place, Settings, Store};

/// Each problem takes the line under the board for a while, so a folder full of them is summed up.
const MOST_PROBLEMS: usize = 2;

impl Session {
    /// Opens level `number` of `source`, counted from 1. Without a source it is the one last played,
    /// and without a number the level where the player left off. What cannot be read goes to `report`.
    pub fn begin(
        source: Option<Source>,
        number: Option<usize>,
        library: &Library,
        store: Store,
        settings: Settings,
        report: impl Fn(String),
    ) -> Result<Self> {
        let (packs, address, problems) = find(source, number, library, &store)?;
        problems.into_iter().for_each(report);
        let mut session = Self::new(packs, address, store, settings, Clock::read())?;
        session.editing.library = library.clone();
        Ok(session)
    }
}

fn find(
    source: Option<Source>,
    number: Option<usize>,
    library: &Library,
    store: &Store,
) -> Result<(Packs, Address, Vec<String>)> {
    let (place, asked) = (store.place(), source.is_some());
    let source = source.map_or_else(|| reopen(place.as_ref(), library), Ok);
    let source =
        source.unwrap_or_else(|error| Source { problems: vec![error], ..Source::default() });
    let mut problems: Vec<String> = source.problems.iter().map(ToString::to_string).collect();
    if problems.len() > MOST_PROBLEMS + 1 {
        let more = problems.drain(MOST_PROBLEMS..).count();
        problems.push(format!("{more} more files have problems; `sokoban list` names them all"));
    }
    let first = source.packs.first().map(|pack| (pack.name.clone(), pack.origin.clone()));
    let opened = source.packs.into_iter().filter(|pack| pack.origin != Origin::BuiltIn);
    let packs = Packs::new(Some(course()), opened.chain(built_in()).collect(), store);

    let is_first = |entry: &PackEntry| {
        let name = (entry.pack.name.clone(), entry.pack.origin.clone());
        entry.kept.is_none() && first.as_ref() == Some(&name)
    };
    let is_last_played =
        |entry: &PackEntry| place.as_ref().is_some_and(|place| place.source == entry.source());
    // The course comes first, and is what a new player gets.
    let pack = packs
        .all()
        .iter()
        .position(is_first)
        .or_else(|| packs.all().iter().position(is_last_played))
        .unwrap_or(0);
    let name = packs[pack].source();
    let mut addresses = packs.of_source(&name);

    let address = if let Some(number) = number {
        let last = addresses.clone().count();
        let address = number.checked_sub(1).and_then(|index| addresses.nth(index));
        address.with_context(|| {
            let title = &packs[pack].pack.title;
            format!("there is no level {number} in {title}, whose levels are 1 to {last}")
        })?
    } else {
        // Text has no name to tell one source from another.
        let resumable = |place: &&Place| place.source == name && !(asked && packs[pack].is_loose());
        let left_off = place.as_ref().filter(resumable).and_then(|place| packs.find(place));
        let valid = |address: &Address| packs.id(*address).is_some();
        let unsolved = |address: &Address| packs.is_unsolved(*address, store);
        let address = left_off
            .filter(valid)
            .or_else(|| addresses.clone().find(unsolved))
            .or_else(|| addresses.find(valid));
        let start = Address { pack, level: 0 };
        if left_off.is_none() && address.is_some() && packs[pack].len() > 0 {
            problems.extend(packs.level(start).position().err().map(|skipped| skipped.to_string()));
        }
        address.unwrap_or(if packs[pack].len() > 0 { start } else { Address { pack: 0, level: 0 } })
    };
    drop(addresses);
    Ok((packs, address, problems))
}

/// The packs of the source last played. A series needs none: its boards are in the store.
fn reopen(place: Option<&Place>, library: &Library) -> Result<Source, OpenError> {
    match place.map(|place| place.source.as_str()) {
        Some(path) if Path::new(path).is_absolute() => library.open(Path::new(path)),
        Some(name) if !name.starts_with(':') => Ok(library.pack(name)?.into()),
        _ => Ok(Source::default()),
    }
}
