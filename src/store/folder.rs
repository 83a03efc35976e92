//! The progress folder: reading its files whatever state they are in, and reporting what is wrong.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::format::Fault;
use super::level_id::LevelId;
use super::lock::Lock;
use crate::safe_write;

/// What can go wrong with saved files, none of which stops the game. What happened comes first in
/// each message, since a narrow window cuts off the rest.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum StoreError {
    #[error("A damaged save was set aside as {}: {cause}", aside.display())]
    SetAside { aside: PathBuf, cause: String },
    #[error("A save from a newer release is left as it is: {}", path.display())]
    Newer { path: PathBuf },
    #[error("Cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String },
    #[error("Cannot save ({cause}) in {}", folder.display())]
    Unsaved { folder: PathBuf, cause: String },
    /// The store has closed, and this kept its last changes from the disk.
    #[error("Your latest progress is not saved. {0}")]
    Lost(Box<StoreError>),
    #[error("Mistake in settings.toml, line {line}: {cause} (in {})", folder.display())]
    Setting { folder: PathBuf, line: usize, cause: String },
}

/// This stands between the name of a damaged file and its number.
const DAMAGED: &str = "damaged-";

pub struct Folder {
    pub root: PathBuf,
    on_error: Box<dyn Fn(StoreError) + Send + Sync>,
    /// The same error comes up at every move, and is worth telling once.
    told: Mutex<FxHashSet<StoreError>>,
}

/// Reads files that belong together, and notes which of them it has met.
pub struct Reader<'a> {
    folder: &'a Folder,
    lock: Option<&'a Lock>,
    /// The files that were read.
    pub found: Vec<PathBuf>,
    /// What is wrong with the files that exist and could not be read.
    pub errors: Vec<StoreError>,
}

impl Folder {
    pub fn new(root: PathBuf, on_error: impl Fn(StoreError) + Send + Sync + 'static) -> Self {
        Self { root, on_error: Box::new(on_error), told: Mutex::default() }
    }

    pub fn lock(&self) -> Result<Lock, StoreError> {
        Lock::take(&self.root).map_err(|error| self.unsaved(&error))
    }

    pub fn reader<'a>(&'a self, lock: Option<&'a Lock>) -> Reader<'a> {
        Reader { folder: self, lock, found: Vec::new(), errors: Vec::new() }
    }

    /// What `read` finds. A file that cannot be used is reported, and counts as missing.
    pub fn read<T>(&self, read: impl FnOnce(&mut Reader) -> T) -> T {
        let mut reader = self.reader(None);
        let content = read(&mut reader);
        reader.errors.into_iter().for_each(|error| self.report(error));
        content
    }

    pub fn write(&self, file: &Path, text: &str) -> io::Result<()> {
        let path = self.root.join(file);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        safe_write::replace(&path, text)
    }

    /// The levels that have a file in `subfolder`. No file is opened, so this is quick.
    pub fn ids(&self, subfolder: &str) -> impl Iterator<Item = LevelId> {
        self.names(subfolder).filter_map(|name| LevelId::parse(name.strip_suffix(".json")?))
    }

    /// The files of `subfolder` that were set aside as damaged.
    pub fn damaged(&self, subfolder: &str) -> impl Iterator<Item = PathBuf> {
        let names = self.names(subfolder).filter(|name| name.contains(DAMAGED));
        names.map(move |name| self.root.join(subfolder).join(name))
    }

    fn names(&self, subfolder: &str) -> impl Iterator<Item = String> {
        let report = move |error: &io::Error| {
            if !is_absence(error) {
                self.report(self.unreadable(subfolder.as_ref(), error));
            }
        };
        let entries = fs::read_dir(self.root.join(subfolder)).inspect_err(report);
        let entries =
            entries.into_iter().flatten().map_while(move |it| it.inspect_err(report).ok());
        entries.filter_map(|entry| entry.file_name().into_string().ok())
    }

    pub fn report(&self, error: StoreError) {
        if self.told.lock().unwrap_or_else(PoisonError::into_inner).insert(error.clone()) {
            (self.on_error)(error);
        }
    }

    /// Reports what has kept changes from being written. Once saving works, its next failure is news.
    pub fn report_failures(&self, errors: Vec<StoreError>) {
        let is_unsaved = |error: &StoreError| matches!(error, StoreError::Unsaved { .. });
        if !errors.iter().any(is_unsaved) {
            let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
            told.retain(|error| !is_unsaved(error));
        }
        errors.into_iter().for_each(|error| self.report(error));
    }

    pub fn unsaved(&self, error: &io::Error) -> StoreError {
        StoreError::Unsaved { folder: self.root.clone(), cause: error.to_string() }
    }

    fn unreadable(&self, file: &Path, cause: impl ToString) -> StoreError {
        StoreError::Unreadable { path: self.root.join(file), cause: cause.to_string() }
    }

    /// Renames a damaged file, and returns its new path. The `rest` of it keeps the old one.
    fn set_aside(&self, file: &Path, rest: Option<&str>) -> io::Result<PathBuf> {
        let path = self.root.join(file);
        let numbered = |taken| path.with_added_extension(format!("{DAMAGED}{}", taken + 1));
        let aside = safe_write::free_path(numbered);
        match rest {
            Some(rest) => {
                safe_write::create(&aside, fs::read(&path)?)?;
                self.write(file, rest)?;
            }
            None => fs::rename(path, &aside)?,
        }
        Ok(aside)
    }
}

impl Reader<'_> {
    /// The content of `file`, as far as it has any that can be used. A damaged file is set aside.
    pub fn read<T>(
        &mut self,
        file: &Path,
        decode: impl Fn(&[u8]) -> Result<T, Fault>,
    ) -> Option<T> {
        let folder = self.folder;
        let mut own_lock = None;
        loop {
            let decoded = match read_if_there(&folder.root.join(file)) {
                Ok(bytes) => decode(&bytes?),
                Err(error) => return self.fail(folder.unreadable(file, error)),
            };
            let (cause, rest) = match decoded {
                Ok(content) => {
                    self.found.push(file.to_owned());
                    return Some(content);
                }
                Err(Fault::Newer) => {
                    return self.fail(StoreError::Newer { path: folder.root.join(file) });
                }
                Err(Fault::Damaged { cause, rest }) => (cause, rest),
            };
            // Files are replaced whole, so only setting one aside needs the lock. Another game may
            // mend the file before the lock is ours, so it is read once more.
            let is_locked = self.lock.is_some() || own_lock.is_some();
            if !is_locked && let Ok(lock) = folder.lock() {
                own_lock = Some(lock);
            } else if is_locked && let Ok(aside) = folder.set_aside(file, rest.as_deref()) {
                folder.report(StoreError::SetAside { aside, cause });
            } else {
                self.errors.push(folder.unreadable(file, format!("it is damaged: {cause}")));
                return decode(rest?.as_bytes()).ok();
            }
        }
    }

    fn fail<T>(&mut self, error: StoreError) -> Option<T> {
        self.errors.push(error);
        None
    }
}

pub fn level_file(subfolder: &str, id: LevelId) -> PathBuf {
    Path::new(subfolder).join(format!("{id}.json"))
}

/// The content of `path`; `None` if there is no such file.
pub fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if is_absence(&error) => Ok(None),
        content => content.map(Some),
    }
}

fn is_absence(error: &io::Error) -> bool {
    // Windows may call a path that leads through a file an invalid name.
    matches!(
        error.kind(),
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename
    )
}
