//! From a file, a folder or an archive to packs.

mod gather;

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use self::gather::{File, Gathered, is_solutions, without_gz};
pub(super) use self::gather::{bytes_of, has_extension};
use crate::formats::{Collection, Limit, ReadError};
use crate::library::error::{OpenError, shown};
use crate::library::pack::{self, Origin, Pack, Source};

const STANDARD_INPUT: &str = "<stdin>";
const ARGUMENT: &str = "<argument>";

/// Opens a file, a folder or an archive.
pub(super) fn open(path: &Path) -> Result<Source, OpenError> {
    let metadata = fs::metadata(path).map_err(|error| OpenError::io(path, error))?;
    let gathered = if metadata.is_dir() { gather::folder(path)? } else { gather::file(path)? };
    // A pipe has a path, but gives its bytes only once.
    let lasting = fs::canonicalize(path).ok().filter(|_| metadata.is_dir() || metadata.is_file());
    read(path, gathered, &lasting.map_or(Origin::Text, Origin::Path))
}

/// Opens what standard input holds.
pub(super) fn read_stream(stream: impl Read) -> Result<Source, OpenError> {
    let path = Path::new(STANDARD_INPUT);
    read(path, gather::stream(path, stream)?, &Origin::Text)
}

/// Reads one file, and nothing beside it.
pub(super) fn read_alone(path: &Path) -> Result<Collection, OpenError> {
    Ok(Collection::read(&path.to_string_lossy(), &gather::bytes_of(path)?)?)
}

/// Reads levels that are typed where the name of a file belongs.
pub(super) fn read_typed(text: &str) -> Option<Source> {
    let path = Path::new(ARGUMENT);
    read(path, gather::stream(path, text.as_bytes()).ok()?, &Origin::Text).ok()
}

fn read(source: &Path, gathered: Gathered, origin: &Origin) -> Result<Source, OpenError> {
    let Gathered { files, mut problems, holds_progress } = gathered;
    let name = shown(source);
    let base = |path: &Path| without_gz(path).with_extension("");
    let solutions = files.iter().filter(|file| is_solutions(&file.path));
    let solutions: FxHashMap<_, _> =
        solutions.map(|file| (base(&file.path), file.clone())).collect();
    let mut unclaimed = BTreeSet::from_iter(solutions.values().map(|file| &file.path));
    let mut collections = Vec::new();
    let mut expanded = 0;
    let mut levels = 0;
    let mut foreign = None;
    for File { path, bytes } in files {
        let beside = solutions.get(&base(&path)).filter(|file| file.path != path);
        let mut collection = match Collection::read(&path.to_string_lossy(), &bytes) {
            Ok(collection) => collection,
            Err(error @ ReadError::NoLevels { has_other_signs, has_moves, .. }) => {
                foreign = foreign.or((has_other_signs || has_moves).then_some(error));
                continue;
            }
            Err(error) => return Err(error.into()),
        };
        unclaimed.remove(&path);
        if let Some(beside) = beside {
            unclaimed.remove(&beside.path);
            let file = shown(&beside.path);
            match collection.add_solutions(&beside.bytes) {
                None => problems.push(OpenError::StraySolutions { file }),
                Some(0) => {}
                Some(wrong) => problems.push(OpenError::StaleSolutions { file, wrong }),
            }
        }
        expanded += collection.expanded_length();
        levels += collection.levels.len() as u64;
        (Limit::Expanded.check(expanded).and(Limit::AllLevels.check(levels)))
            .map_err(|limit| ReadError::past(&name, limit))?;
        collections.push((path, collection));
    }
    if collections.is_empty() {
        let none = foreign.unwrap_or(ReadError::NoLevels {
            file: name,
            has_other_signs: false,
            has_moves: false,
        });
        return Err(problems.into_iter().next().unwrap_or(none.into()));
    }
    let orphan = |path: &PathBuf| OpenError::OrphanSolutions { file: shown(path) };
    problems.extend(unclaimed.into_iter().map(orphan));
    Ok(Source { packs: into_packs(source, collections, origin), problems, holds_progress })
}

/// A file of several levels is a pack. In a folder or an archive, so is a run of files of one
/// level each whose names differ only in a number at the end.
fn into_packs(
    source: &Path,
    collections: Vec<(PathBuf, Collection)>,
    origin: &Origin,
) -> Vec<Pack> {
    let mut given = Names::default();
    let mut packs: Vec<Pack> = Vec::new();
    let mut previous_series = None;
    for (path, collection) in collections {
        let is_in_series = path != source && collection.levels.len() == 1;
        let series = is_in_series.then(|| (path.parent().map(Path::to_owned), series_name(&path)));
        if let Some(pack) = packs.last_mut().filter(|_| is_in_series && series == previous_series) {
            join(pack, collection);
        } else {
            let name = series.as_ref().map_or_else(|| stem(&path), |(_, name)| name.clone());
            packs.push(Pack::new(&given.unique(&name), origin.clone(), collection));
        }
        previous_series = series;
    }
    packs
}

/// The header of one file does not describe the series, so it stays with its level.
fn join(pack: &mut Pack, Collection { notes, levels, .. }: Collection) {
    if let [first] = &mut pack.levels[..] {
        first.notes = joined(&std::mem::take(&mut pack.notes), &first.notes);
        pack.author = None;
    }
    for mut level in levels {
        level.notes = joined(&notes, &level.notes);
        level.set_number(pack.levels.len() + 1);
        pack.levels.push(level);
    }
}

fn joined(first: &str, second: &str) -> String {
    format!("{first}\n{second}").trim_matches('\n').to_owned()
}

fn stem(path: &Path) -> String {
    without_gz(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// `cave` for `cave_007.sok` and `cave.7`; the name of the folder for `007.sok`.
fn series_name(path: &Path) -> String {
    let stem = stem(path);
    let name = stem.trim_end_matches(|sign: char| sign.is_ascii_digit());
    match (name.trim_end_matches(['-', '_', '.', ' ', '#']), path.parent()) {
        ("", Some(folder)) => self::stem(&folder.canonicalize().unwrap_or_else(|_| folder.into())),
        (name, _) => name.to_owned(),
    }
}

/// The pack names given out so far.
#[derive(Default)]
struct Names {
    given: FxHashSet<String>,
    /// How many variants of each name have been tried.
    tried: FxHashMap<String, usize>,
}

impl Names {
    fn unique(&mut self, text: &str) -> String {
        let wanted = pack::name_from(text);
        let tried = self.tried.entry(wanted.clone()).or_default();
        loop {
            let name = pack::variant(&wanted, *tried);
            *tried += 1;
            if self.given.insert(name.clone()) {
                return name;
            }
        }
    }
}
