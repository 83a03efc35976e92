//! From a file, a folder or an archive to packs.

mod gather;
mod group;
mod names;

use std::fs;
use std::io::Read;
use std::path::Path;

use rustc_hash::FxHashMap;

use self::gather::{File, Gathered};
use crate::formats::{Collection, Limit, ReadError, printable};
use crate::library::error::OpenError;
use crate::library::pack::Origin;
use crate::library::source::Source;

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
    let Gathered { files, mut problems, .. } = gathered;
    let name = printable(&source.to_string_lossy());
    let stem = |path: &Path| names::unpacked(path).with_extension("");
    let solutions = files.iter().filter(|file| names::is_solutions(&file.path));
    let solutions: FxHashMap<_, _> =
        solutions.map(|file| (stem(&file.path), file.clone())).collect();
    let (mut collections, mut expanded, mut levels, mut foreign) = (Vec::new(), 0, 0, None);
    for File { path, bytes } in files {
        let beside = solutions.get(&stem(&path)).filter(|file| file.path != path);
        let mut collection = match Collection::read(&path.to_string_lossy(), &bytes) {
            Ok(collection) => collection,
            Err(error @ ReadError::NoLevels { has_other_signs, .. }) => {
                foreign = foreign.or(has_other_signs.then_some(error));
                continue;
            }
            Err(error) => return Err(error.into()),
        };
        if let Some(file) = beside.filter(|file| !collection.add_solutions(&file.bytes)) {
            let file = printable(&file.path.to_string_lossy());
            problems.push(OpenError::StraySolutions { file });
        }
        expanded += collection.expanded_length();
        levels += collection.levels.len() as u64;
        (Limit::Expanded.check(expanded).and(Limit::AllLevels.check(levels)))
            .map_err(|limit| ReadError::past(&name, limit))?;
        collections.push((path, collection));
    }
    if collections.is_empty() {
        let none = foreign.unwrap_or(ReadError::NoLevels { file: name, has_other_signs: false });
        return Err(problems.into_iter().next().unwrap_or(none.into()));
    }
    Ok(Source { packs: group::into_packs(source, collections, origin), problems })
}
