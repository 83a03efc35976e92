//! The lock that keeps two games from changing a folder's files at once.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// A game that is suspended while it writes holds its lock for good, so no one waits for ever.
const PATIENCE: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(2);

/// The sole right to change the files of a folder. The system frees it if its process dies.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Locks `folder`, making it if need be.
    pub fn take(folder: &Path) -> io::Result<Self> {
        // Locks are not fair, so a long run of writes pauses now and then to let another game in.
        static TAKEN: AtomicU32 = AtomicU32::new(1);
        if TAKEN.fetch_add(1, Ordering::Relaxed).is_multiple_of(32) {
            thread::sleep(2 * RETRY);
        }
        Self::take_by(folder, File::try_lock)
    }

    fn take_by(folder: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        // Windows locks no file that is open only for appending.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(folder.join(".lock"))?;
        let started = Instant::now();
        // File systems without locks say so in many ways, and saving without one beats not saving.
        while let Err(TryLockError::WouldBlock) = try_lock(&file) {
            if started.elapsed() > PATIENCE {
                return Err(io::Error::new(ErrorKind::TimedOut, "another game holds the lock"));
            }
            thread::sleep(RETRY);
        }
        Ok(Self { _file: file })
    }
}

#[test]
fn a_file_system_without_locks_is_written_all_the_same() {
    const ENOLCK: i32 = 37;
    let folder = tempfile::TempDir::new().unwrap();
    let refuse = |_: &File| Err(TryLockError::Error(io::Error::from_raw_os_error(ENOLCK)));
    assert!(Lock::take_by(folder.path(), refuse).is_ok());
}
