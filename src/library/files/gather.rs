//! The bytes of every file in a source, in natural order and within the limits.

use std::cmp::Ordering;
use std::fs;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::formats::{
    Limit, Member, ReadError, Visit, each_in_tar, each_in_zip, gunzip, is_binary, is_gzip, is_tar,
    is_zip, printable, unpacked,
};
use crate::library::error::{OpenError, shown};
use crate::library::pack::PROGRESS_FOLDER;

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
    pub holds_progress: bool,
}

/// A file with the solutions beside it, or the files of an archive.
pub(super) fn file(path: &Path) -> Result<Gathered, OpenError> {
    let mut gathered = Gathered::default();
    gathered.add_file(path)?;
    if let Some(beside) = solutions_beside(path) {
        gathered.add_or_note(&beside);
    }
    Ok(gathered)
}

/// The file or the archive that `stream` holds.
pub(super) fn stream(name: &Path, stream: impl Read) -> Result<Gathered, OpenError> {
    let mut gathered = Gathered::default();
    gathered.add(name, read(name, stream)?)?;
    Ok(gathered)
}

/// The text files and archives at any depth, but for hidden ones. Links to folders are not
/// followed.
pub(super) fn folder(root: &Path) -> Result<Gathered, OpenError> {
    let holds_progress = root.join(PROGRESS_FOLDER).is_dir();
    let mut gathered = Gathered { holds_progress, ..Gathered::default() };
    let mut paths = Vec::new();
    let mut total = 0;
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
    let mut total = 0;
    for path in paths {
        let known = gathered.files.len();
        gathered.add_or_note(&path);
        total += gathered.files[known..].iter().map(|file| file.bytes.len() as u64).sum::<u64>();
        check(Limit::Expanded, total, root)?;
    }
    Ok(gathered)
}

pub fn bytes_of(path: &Path) -> Result<Vec<u8>, OpenError> {
    let file = fs::File::open(path).map_err(|error| OpenError::io(path, error))?;
    check(Limit::File, file.metadata().map_or(0, |metadata| metadata.len()), path)?;
    read(path, file)
}

impl Gathered {
    /// An archive is read where it lies, since only its text counts against the limit.
    fn add_file(&mut self, path: &Path) -> Result<(), OpenError> {
        // A pipe gives its bytes only once.
        let file = path.is_file().then(|| fs::File::open(path).ok()).flatten();
        if let Some(mut file) = file.map(BufReader::new)
            && file.fill_buf().is_ok_and(is_zip)
        {
            return self.unpack(path, |visit| each_in_zip(file, visit));
        }
        self.add(path, bytes_of(path)?)
    }

    fn add(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), OpenError> {
        let bytes = unpacked(&path.to_string_lossy(), bytes.into())?.into_owned();
        if is_zip(&bytes) {
            return self.unpack(path, |visit| each_in_zip(Cursor::new(bytes), visit));
        }
        if is_tar(&bytes) {
            return self.unpack(path, |visit| each_in_tar(&bytes, visit));
        }
        self.files.push(File { path: path.to_owned(), bytes });
        Ok(())
    }

    fn add_or_note(&mut self, path: &Path) {
        if let Err(problem) = self.add_file(path) {
            self.problems.push(problem);
        }
    }

    /// Adds the text among the `members` of the archive at `path`.
    fn unpack(
        &mut self,
        path: &Path,
        members: impl FnOnce(Visit) -> io::Result<()>,
    ) -> Result<(), OpenError> {
        let mut files = Vec::new();
        let mut total = 0;
        let mut within_limit = Ok(());
        let visited = members(&mut |name, member| {
            self.holds_progress |= name.starts_with(PROGRESS_FOLDER);
            let Some(inner) = path_inside(path, name) else { return true };
            match text_of(&inner, member) {
                Ok(None) => {}
                Ok(Some(bytes)) => {
                    total += bytes.len() as u64;
                    within_limit = check(Limit::File, total, path);
                    files.push(File { path: inner, bytes });
                }
                Err(OpenError::Read(past @ ReadError::Past { .. })) => within_limit = Err(past),
                Err(problem) => self.problems.push(problem),
            }
            within_limit.is_ok()
        });
        visited.map_err(|error| damaged(path, error))?;
        within_limit?;
        files.sort_by(|a, b| natural_order(&a.path, &b.path));
        self.files.append(&mut files);
        Ok(())
    }
}

/// What a file of an archive holds, if that is text.
fn text_of(path: &Path, member: io::Result<Member>) -> Result<Option<Vec<u8>>, OpenError> {
    let damaged = |error| damaged(path, error);
    let Member { size, content } = member.map_err(damaged)?;
    let Some(start) = start_if_text(&mut *content).map_err(damaged)? else { return Ok(None) };
    check(Limit::File, size, path)?;
    // An archive may lie about its sizes, so what comes out is counted too.
    let bytes = Limit::File.read(start.chain(content)).map_err(damaged)?;
    Ok(Some(unpacked(&path.to_string_lossy(), bytes.into())?.into_owned()))
}

/// Reads the start of `file`, and returns it if the file is text, packed with gzip or not.
fn start_if_text(file: impl Read) -> io::Result<Option<Vec<u8>>> {
    let mut start = Vec::new();
    file.take(ENOUGH_TO_TELL).read_to_end(&mut start)?;
    let mut plain = Vec::new();
    // It is cut short, of course. Real damage is met again when the file is read.
    _ = gunzip(&start, ENOUGH_TO_TELL, &mut plain);
    Ok((!is_binary(if is_gzip(&start) { &plain } else { &start })).then_some(start))
}

/// The size of `path` if it is text, and nothing yet if it is named as an archive. Many documents
/// are archives under another extension, and are left alone.
fn size_if_wanted(path: &Path) -> io::Result<Option<u64>> {
    if !path.is_file() {
        return Ok(None);
    }
    if ["zip", "tar", "tgz"].iter().any(|end| has_extension(&without_gz(path), end)) {
        return Ok(Some(0));
    }
    let file = fs::File::open(path)?;
    let size = file.metadata()?.len();
    Ok(start_if_text(file)?.map(|_| size))
}

/// What the file `name` of `archive` is called, unless it is hidden or a folder.
fn path_inside(archive: &Path, name: &str) -> Option<PathBuf> {
    let parts =
        Vec::from_iter(name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part)));
    let is_wanted = !name.ends_with('/') && !parts.iter().copied().any(is_hidden);
    is_wanted.then(|| format!("{}/{}", archive.display(), parts.join("/")).into())
}

fn damaged(path: &Path, cause: io::Error) -> OpenError {
    OpenError::Archive { file: shown(path), cause: printable(&cause.to_string()) }
}

fn read(name: &Path, stream: impl Read) -> Result<Vec<u8>, OpenError> {
    let bytes = Limit::File.read(stream).map_err(|error| OpenError::io(name, error))?;
    check(Limit::File, bytes.len() as u64, name)?;
    Ok(bytes)
}

fn check(limit: Limit, amount: u64, path: &Path) -> Result<(), ReadError> {
    limit.check(amount).map_err(|limit| ReadError::past(&path.to_string_lossy(), limit))
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// `cave.xsb` for `cave.xsb.gz`.
pub(super) fn without_gz(path: &Path) -> PathBuf {
    if has_extension(path, "gz") { path.with_extension("") } else { path.to_owned() }
}

pub(super) fn is_solutions(path: &Path) -> bool {
    has_extension(&without_gz(path), "sol")
}

/// The file that holds the solutions of the level file `path`, if there is one.
fn solutions_beside(path: &Path) -> Option<PathBuf> {
    let names = ["sol", "SOL", "sol.gz"].map(|end| without_gz(path).with_extension(end));
    names.into_iter().find(|beside| !is_solutions(path) && beside.is_file())
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// `2` comes before `10`, and case counts only between names that are otherwise equal.
fn natural_order(a: &Path, b: &Path) -> Ordering {
    let parts = a.iter().zip(b).map(|(a, b)| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
    });
    parts.into_iter().find(|order| order.is_ne()).unwrap_or_else(|| a.cmp(b))
}
