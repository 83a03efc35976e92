//! From a file, a folder or a zip archive to packs.

mod gather;
mod group;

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

fn read(source: &Path, gathered: Gathered, origin: &Origin) -> Result<Source, OpenError> {
    let Gathered { files, mut problems } = gathered;
    let name = printable(&source.to_string_lossy());
    let solutions: FxHashMap<_, _> = (files.iter().filter(|file| gather::is_solutions(&file.path)))
        .map(|file| (file.path.with_extension(""), file))
        .collect();
    let (mut collections, mut expanded) = (Vec::new(), 0);
    for File { path, bytes } in &files {
        let beside = solutions.get(&path.with_extension("")).filter(|file| file.path != *path);
        let mut collection = match Collection::read(&path.to_string_lossy(), bytes) {
            Ok(collection) => collection,
            Err(ReadError::NoLevels { .. }) => continue,
            Err(error) => return Err(error.into()),
        };
        if let Some(file) = beside.filter(|file| !collection.add_solutions(&file.bytes)) {
            let file = printable(&file.path.to_string_lossy());
            problems.push(OpenError::StraySolutions { file });
        }
        expanded += collection.expanded_length();
        Limit::Expanded.check(expanded).map_err(|limit| ReadError::past(&name, limit))?;
        collections.push((path.as_path(), collection));
    }
    if collections.is_empty() {
        let no_levels = || ReadError::NoLevels { file: name }.into();
        return Err(problems.into_iter().next().unwrap_or_else(no_levels));
    }
    Ok(Source { packs: group::into_packs(source, collections, origin), problems })
}
