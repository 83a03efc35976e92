//! The bytes of every file in a source, in natural order and within the limits.

use std::cmp::Ordering;
use std::fs;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::formats::{Limit, ReadError, is_binary, printable};
use crate::library::error::OpenError;

const SOLUTIONS: &str = "sol";

pub(super) struct File {
    /// For a file in an archive this only names and orders it. It is never opened.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Gathered {
    pub files: Vec<File>,
    pub problems: Vec<OpenError>,
}

pub(super) fn is_solutions(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(SOLUTIONS))
}

/// A file with the solutions beside it, or the files of an archive.
pub(super) fn file(path: &Path) -> Result<Gathered, OpenError> {
    let mut gathered = Gathered::default();
    gathered.add(path, bytes_of(path)?)?;
    let beside =
        [SOLUTIONS.to_owned(), SOLUTIONS.to_uppercase()].map(|end| path.with_extension(end));
    if let Some(beside) = beside.iter().find(|beside| beside.is_file() && !is_solutions(path)) {
        gathered.add_or_note(beside);
    }
    Ok(gathered)
}

/// The file or the archive that `stream` holds.
pub(super) fn stream(name: &Path, stream: impl Read) -> Result<Gathered, OpenError> {
    let mut gathered = Gathered::default();
    gathered.add(name, read_within_limit(name, stream)?)?;
    Ok(gathered)
}

/// The text files and archives at any depth, but for hidden ones. Links to folders are not
/// followed.
pub(super) fn folder(root: &Path) -> Result<Gathered, OpenError> {
    let mut gathered = Gathered::default();
    let (mut paths, mut total) = (Vec::new(), 0);
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())
    };
    // Sizes are summed first, so that a folder past the limit is refused before it is read.
    for entry in WalkDir::new(root).into_iter().filter_entry(is_shown) {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                gathered.problems.push(OpenError::io(path, cause));
                continue;
            }
        };
        match size_if_wanted(&path) {
            Ok(None) => {}
            Ok(Some(size)) => {
                total += Limit::File.check(size).map_or(0, |()| size);
                check(Limit::Expanded, total, root)?;
                paths.push(path);
            }
            Err(error) => gathered.problems.push(OpenError::io(path, error)),
        }
    }
    paths.sort_by(|a, b| natural_order(a, b));
    let mut unpacked = 0;
    for path in paths {
        let known = gathered.files.len();
        gathered.add_or_note(&path);
        unpacked += gathered.files[known..].iter().map(|file| file.bytes.len() as u64).sum::<u64>();
        check(Limit::Expanded, unpacked, root)?;
    }
    Ok(gathered)
}

pub(super) fn bytes_of(path: &Path) -> Result<Vec<u8>, OpenError> {
    let file = fs::File::open(path).map_err(|error| OpenError::io(path, error))?;
    check(Limit::File, file.metadata().map_or(0, |metadata| metadata.len()), path)?;
    read_within_limit(path, file)
}

impl Gathered {
    fn add(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), OpenError> {
        if is_archive(&bytes) {
            return self.unpack(path, &bytes);
        }
        self.files.push(File { path: path.to_owned(), bytes });
        Ok(())
    }

    fn add_or_note(&mut self, path: &Path) {
        if let Err(problem) = bytes_of(path).and_then(|bytes| self.add(path, bytes)) {
            self.problems.push(problem);
        }
    }

    fn unpack(&mut self, path: &Path, bytes: &[u8]) -> Result<(), OpenError> {
        let damaged = |path: &Path, error: ZipError| OpenError::Archive {
            file: printable(&path.to_string_lossy()),
            cause: printable(&error.to_string()),
        };
        let mut archive =
            ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(path, error))?;
        let declared = archive.decompressed_size().unwrap_or(0);
        check(Limit::File, u64::try_from(declared).unwrap_or(u64::MAX), path)?;
        let (mut files, mut total) = (Vec::new(), 0);
        for index in 0..archive.len() {
            let name = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
            let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
            if name.ends_with('/') || parts.clone().any(is_hidden) {
                continue;
            }
            let inner = PathBuf::from(format!(
                "{}/{}",
                path.display(),
                parts.collect::<Vec<_>>().join("/")
            ));
            // An archive may lie about its sizes, so what comes out is counted too.
            let mut bytes = Vec::new();
            let room = Limit::File.most() - total + 1;
            let outcome = (archive.by_index(index))
                .and_then(|entry| Ok(entry.take(room).read_to_end(&mut bytes)?));
            total += bytes.len() as u64;
            check(Limit::File, total, path)?;
            match outcome {
                Ok(_) if is_binary(&bytes) => {}
                Ok(_) => files.push(File { path: inner, bytes }),
                Err(error) => self.problems.push(damaged(&inner, error)),
            }
        }
        files.sort_by(|a, b| natural_order(&a.path, &b.path));
        self.files.append(&mut files);
        Ok(())
    }
}

fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// The size of `path` if it is a text file or a `.zip`. Many documents are archives under another
/// extension, and are left alone.
fn size_if_wanted(path: &Path) -> io::Result<Option<u64>> {
    const ENOUGH_TO_TELL: u64 = 4096;
    if !path.is_file() {
        return Ok(None);
    }
    let (file, mut start) = (fs::File::open(path)?, Vec::new());
    let size = file.metadata()?.len();
    file.take(ENOUGH_TO_TELL).read_to_end(&mut start)?;
    let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    Ok((is_zip || !is_binary(&start)).then_some(size))
}

fn read_within_limit(name: &Path, stream: impl Read) -> Result<Vec<u8>, OpenError> {
    let mut bytes = Vec::new();
    let mut stream = stream.take(Limit::File.most() + 1);
    stream.read_to_end(&mut bytes).map_err(|error| OpenError::io(name, error))?;
    check(Limit::File, bytes.len() as u64, name)?;
    Ok(bytes)
}

fn check(limit: Limit, amount: u64, path: &Path) -> Result<(), ReadError> {
    limit.check(amount).map_err(|limit| ReadError::past(&path.to_string_lossy(), limit))
}

/// `2` comes before `10`, and case counts only between names that are otherwise equal.
fn natural_order(a: &Path, b: &Path) -> Ordering {
    let parts = a.iter().zip(b).map(|(a, b)| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
    });
    parts.into_iter().find(|order| order.is_ne()).unwrap_or_else(|| a.cmp(b))
}
