//! The progress folder: reading documents, and changing them under its lock.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use rustc_hash::FxHashSet;

use super::disk::{self, Lock};
use super::format::{Document, Fault};
use super::level_id::LevelId;
use super::trouble::Trouble;

pub struct Folder {
    root: PathBuf,
    on_trouble: Box<dyn Fn(Trouble) + Send + Sync>,
    /// The same trouble comes up at every move, and is worth telling once.
    told: Mutex<FxHashSet<Trouble>>,
}

impl Folder {
    pub fn new(root: PathBuf, on_trouble: impl Fn(Trouble) + Send + Sync + 'static) -> Self {
        Self { root, on_trouble: Box::new(on_trouble), told: Mutex::default() }
    }

    /// The document in `file`. One that cannot be used is reported, and counts as missing.
    pub fn read<D: Document>(&self, file: &Path) -> Option<D> {
        // Files are replaced whole, so only setting one aside needs the lock.
        let document = self.decode(file).and_then(|decoded| match decoded {
            Err(Fault::Damaged(cause)) => self
                .lock()
                .map_err(|_| self.unreadable(file, format!("it is damaged: {cause}")))
                .and_then(|lock| self.read_locked(&lock, file)),
            Err(Fault::Newer) => Err(Trouble::Newer { path: self.root.join(file) }),
            Ok(document) => Ok(document),
        });
        document.unwrap_or_else(|trouble| {
            self.report(trouble);
            None
        })
    }

    /// Applies `change` to what `file` holds now, which another game may have written. `None`
    /// stands for no file.
    pub fn update<D: Document>(
        &self,
        lock: &Lock,
        file: &Path,
        change: impl FnOnce(Option<D>) -> Option<D>,
    ) -> Result<(), Trouble> {
        let (path, old) = (self.root.join(file), self.read_locked(lock, file)?);
        let existed = old.is_some();
        match change(old) {
            Some(document) => lock.replace(&path, &document.encode()),
            None if existed => fs::remove_file(path),
            None => Ok(()),
        }
        .map_err(|error| self.unsaved(&error))
    }

    pub fn lock(&self) -> Result<Lock, Trouble> {
        Lock::take(&self.root).map_err(|error| self.unsaved(&error))
    }

    /// The levels that have a file in `folder`. No file is opened, so it is quick however many there are.
    pub fn ids(&self, folder: &str) -> FxHashSet<LevelId> {
        let id = |entry: fs::DirEntry| {
            LevelId::parse(entry.file_name().to_str()?.strip_suffix(".json")?)
        };
        let report = |error: &io::Error| {
            if !disk::is_absence(error) {
                self.report(self.unreadable(folder.as_ref(), error.to_string()));
            }
        };
        let entries = fs::read_dir(self.root.join(folder)).inspect_err(report);
        entries.into_iter().flatten().filter_map(|it| id(it.inspect_err(report).ok()?)).collect()
    }

    pub fn has(&self, file: &Path) -> bool {
        self.root.join(file).exists()
    }

    pub fn report(&self, trouble: Trouble) {
        if self.told.lock().unwrap_or_else(PoisonError::into_inner).insert(trouble.clone()) {
            (self.on_trouble)(trouble);
        }
    }

    /// Reports what has kept changes from being written. Once saving works, its next failure is news.
    pub fn report_failures(&self, troubles: Vec<Trouble>) {
        let is_unsaved = |trouble: &Trouble| matches!(trouble, Trouble::Unsaved { .. });
        if !troubles.iter().any(is_unsaved) {
            let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
            told.retain(|trouble| !is_unsaved(trouble));
        }
        troubles.into_iter().for_each(|trouble| self.report(trouble));
    }

    /// Reports what has kept changes from being written for the last time, told before or not.
    pub fn report_losses(&self, troubles: Vec<Trouble>) {
        troubles.into_iter().for_each(|trouble| self.report(Trouble::Lost(Box::new(trouble))));
    }

    fn read_locked<D: Document>(&self, lock: &Lock, file: &Path) -> Result<Option<D>, Trouble> {
        let path = self.root.join(file);
        match self.decode(file)? {
            Ok(document) => Ok(document),
            Err(Fault::Newer) => Err(Trouble::Newer { path }),
            Err(Fault::Damaged(cause)) => {
                let aside = lock.set_aside(&path).map_err(|error| self.unsaved(&error))?;
                self.report(Trouble::SetAside { aside, cause });
                Ok(None)
            }
        }
    }

    fn decode<D: Document>(&self, file: &Path) -> Result<Result<Option<D>, Fault>, Trouble> {
        let bytes = disk::read(&self.root.join(file));
        let bytes = bytes.map_err(|error| self.unreadable(file, error.to_string()))?;
        let decode = |bytes: Vec<u8>| match D::decode(&bytes)? {
            document if document.file() == file => Ok(document),
            _ => Err(Fault::Damaged("it holds another level".to_owned())),
        };
        Ok(bytes.map(decode).transpose())
    }

    fn unreadable(&self, file: &Path, cause: String) -> Trouble {
        Trouble::Unreadable { path: self.root.join(file), cause }
    }

    fn unsaved(&self, error: &io::Error) -> Trouble {
        Trouble::Unsaved { folder: self.root.clone(), cause: error.to_string() }
    }
}
