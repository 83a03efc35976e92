//! The bytes of every file in a source, in natural order and within the limits.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::names::{self, is_hidden, natural_order};
use crate::formats::{
    Gunzip, Limit, Member, Packed, ReadError, Unzip, gunzipped, is_archive, is_binary, is_gzip,
    printable,
};
use crate::library::error::OpenError;

/// The bytes at the start of a file that tell whether it is text.
const ENOUGH_TO_TELL: u64 = 4096;

#[derive(Clone)]
pub(super) struct File {
    /// For a file in an archive this only names and orders it. It is never opened.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Gathered {
    pub files: Vec<File>,
    pub problems: Vec<OpenError>,
    unzip: Unzip,
    gunzip: Gunzip,
}

/// A file with the solutions beside it, or the files of an archive.
pub(super) fn file(path: &Path) -> Result<Gathered, OpenError> {
    let mut gathered = Gathered::default();
    gathered.add_file(path)?;
    if let Some(beside) = names::solutions_beside(path) {
        gathered.add_or_note(&beside);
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
        match gathered.size_if_wanted(&path) {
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
    /// An archive is read where it lies, since only its text counts against the limit.
    fn add_file(&mut self, path: &Path) -> Result<(), OpenError> {
        // A pipe gives its bytes only once.
        let file = path.is_file().then(|| fs::File::open(path).ok()).flatten();
        if let Some(mut file) = file.map(BufReader::new)
            && file.fill_buf().is_ok_and(is_archive)
        {
            return self.unpack(path, Box::new(file));
        }
        self.add(path, bytes_of(path)?)
    }

    fn add(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), OpenError> {
        let bytes = self.plain(path, bytes)?;
        if is_archive(&bytes) {
            return self.unpack(path, Box::new(Cursor::new(bytes)));
        }
        self.files.push(File { path: path.to_owned(), bytes });
        Ok(())
    }

    fn add_or_note(&mut self, path: &Path) {
        if let Err(problem) = self.add_file(path) {
            self.problems.push(problem);
        }
    }

    fn unpack(&mut self, path: &Path, packed: Box<dyn Packed>) -> Result<(), OpenError> {
        let members = self.unzip.open(packed).map_err(|error| damaged(path, error))?;
        let (mut files, mut total) = (Vec::new(), 0);
        for member in members {
            let parts =
                member.name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
            if member.name.ends_with('/') || parts.clone().any(is_hidden) {
                continue;
            }
            let inner = format!("{}/{}", path.display(), parts.collect::<Vec<_>>().join("/"));
            let inner = PathBuf::from(inner);
            match self.text_of(&member, &inner) {
                Ok(bytes) => {
                    total += bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
                    files.extend(bytes.map(|bytes| File { path: inner, bytes }));
                }
                Err(past @ OpenError::Read(ReadError::Past { .. })) => return Err(past),
                Err(problem) => self.problems.push(problem),
            }
            check(Limit::File, total, path)?;
        }
        files.sort_by(|a, b| natural_order(&a.path, &b.path));
        self.files.append(&mut files);
        Ok(())
    }

    /// What a `member` of the open archive holds, if that is text.
    fn text_of(&mut self, member: &Member, path: &Path) -> Result<Option<Vec<u8>>, OpenError> {
        let damaged = |error| damaged(path, error);
        let start = self.unzip.read(member, ENOUGH_TO_TELL).map_err(damaged)?;
        if !self.is_text(start) {
            return Ok(None);
        }
        check(Limit::File, member.size, path)?;
        // An archive may lie about its sizes, so what comes out is counted too.
        let bytes = self.unzip.read(member, Limit::File.most() + 1).map_err(damaged)?;
        check(Limit::File, bytes.len() as u64, path)?;
        Ok(Some(self.plain(path, bytes)?))
    }

    /// `bytes`, unpacked if they are gzip.
    fn plain(&mut self, path: &Path, bytes: Vec<u8>) -> Result<Vec<u8>, ReadError> {
        if is_gzip(&bytes) {
            gunzipped(&mut self.gunzip, &path.to_string_lossy(), bytes)
        } else {
            Ok(bytes)
        }
    }

    /// Whether a file with this `start` is text, packed with gzip or not.
    fn is_text(&mut self, start: Vec<u8>) -> bool {
        if !is_gzip(&start) {
            return !is_binary(&start);
        }
        let mut unpacked = Vec::new();
        // It is cut short, of course. Real damage is met again when the file is read.
        _ = self.gunzip.unpack(start, ENOUGH_TO_TELL, &mut unpacked);
        !is_binary(&unpacked)
    }

    /// The size of `path` if it is text, and nothing yet if it is a `.zip`. Many documents are
    /// archives under another extension, and are left alone.
    fn size_if_wanted(&mut self, path: &Path) -> io::Result<Option<u64>> {
        if !path.is_file() {
            return Ok(None);
        }
        if names::has_extension(path, "zip") {
            return Ok(Some(0));
        }
        let (file, mut start) = (fs::File::open(path)?, Vec::new());
        let size = file.metadata()?.len();
        file.take(ENOUGH_TO_TELL).read_to_end(&mut start)?;
        Ok(self.is_text(start).then_some(size))
    }
}

fn damaged(path: &Path, cause: impl Display) -> OpenError {
    OpenError::Archive {
        file: printable(&path.to_string_lossy()),
        cause: printable(&cause.to_string()),
    }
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
