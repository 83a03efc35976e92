//! Changing files so that neither a kill nor a second game can tear one or lose an update.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

/// A game that is suspended while it writes holds its lock for good, so no one waits for ever.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);
const LOCK_RETRY: Duration = Duration::from_millis(2);

/// The sole right to change the files of a folder. The system frees it if its process dies.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Locks `folder`, making it if need be.
    pub fn take(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let file = File::options().append(true).create(true).open(folder.join(".lock"))?;
        let started = Instant::now();
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_PATIENCE => {
                    thread::sleep(LOCK_RETRY);
                }
                Err(TryLockError::WouldBlock) => {
                    return Err(io::Error::new(ErrorKind::TimedOut, "another game holds the lock"));
                }
                // On a file system with no locks, saving without one beats not saving.
                Err(TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
                    return Err(error);
                }
                _ => return Ok(Self { _file: file }),
            }
        }
    }

    /// Gives `path` this content all at once, or leaves it as it was.
    pub fn replace(&self, path: &Path, content: &str) -> io::Result<()> {
        // A link is followed, so that it stays a link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let permissions = fs::metadata(&path).ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(|permissions| permissions.readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        // The lock lets every writer use one name, so kills leave no heap of drafts.
        let draft = path.with_file_name(".draft");
        let written = File::create(&draft).and_then(|mut file| {
            file.write_all(content.as_bytes())?;
            permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
            file.sync_all()
        });
        written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))
    }

    /// Renames `path` to a free name that says that it is damaged, and returns that.
    pub fn set_aside(&self, path: &Path) -> io::Result<PathBuf> {
        let names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
        let aside = names.into_iter().find(|name| !name.exists()).expect("the names never end");
        fs::rename(path, &aside).map(|()| aside)
    }
}

/// The content of `path`; `None` if there is no such file.
pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        content => content.map(Some),
    }
}
