//! Changing files so that neither a kill nor a second game can tear one or lose an update.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use crate::library::{Writers, replace};

/// A game that is suspended while it writes holds its lock for good, so no one waits for ever.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);
const LOCK_RETRY: Duration = Duration::from_millis(2);

/// The sole right to change the files of a folder. The system frees it if its process dies.
pub struct Lock {
    _file: File,
    writers: Writers,
}

impl Lock {
    /// Locks `folder`, making it if need be.
    pub fn take(folder: &Path) -> io::Result<Self> {
        Self::take_by(folder, File::try_lock)
    }

    fn take_by(folder: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        // Windows locks no file that is open only for appending.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(folder.join(".lock"))?;
        let started = Instant::now();
        let writers = loop {
            match try_lock(&file) {
                Ok(()) => break Writers::One,
                Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_PATIENCE => {
                    thread::sleep(LOCK_RETRY);
                }
                Err(TryLockError::WouldBlock) => {
                    return Err(io::Error::new(ErrorKind::TimedOut, "another game holds the lock"));
                }
                // File systems without locks say so in many ways, and saving without one beats not
                // saving. A draft of its own still keeps this game from tearing another's file.
                Err(TryLockError::Error(_)) => break Writers::Many,
            }
        };
        Ok(Self { _file: file, writers })
    }

    /// Gives `path` this content all at once, or leaves it as it was.
    pub fn replace(&self, path: &Path, content: &str) -> io::Result<()> {
        replace(path, content, self.writers)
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
        Err(error) if is_absence(&error) => Ok(None),
        content => content.map(Some),
    }
}

/// Whether `error` says only that there is nothing at a path.
pub fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

#[test]
fn a_file_system_without_locks_is_written_all_the_same() {
    const ENOLCK: i32 = 37;
    let folder = tempfile::TempDir::new().unwrap();
    let refuse = |_: &File| Err(TryLockError::Error(io::Error::from_raw_os_error(ENOLCK)));
    let (path, others_draft) = (folder.path().join("file"), folder.path().join(".draft"));
    fs::write(&others_draft, "half").unwrap();
    Lock::take_by(folder.path(), refuse).unwrap().replace(&path, "whole").unwrap();
    assert_eq!([path, others_draft].map(|it| fs::read_to_string(it).unwrap()), ["whole", "half"]);
}
