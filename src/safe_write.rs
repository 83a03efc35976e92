//! Writing a file so that neither a kill nor a full disk can tear it.
//!
//! The bytes go to a draft beside the file, which takes the file's name once it is on the disk.

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".sokoban-draft-";

/// Gives `path` these bytes all at once, or leaves it as it was. A link stays a link, and a file
/// keeps its permissions. The folder must exist.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, such as /dev/stdout, must not be renamed away.
        return fs::write(path, bytes);
    }
    let permissions = old.map(|old| old.permissions());
    if permissions.as_ref().is_some_and(Permissions::readonly) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let target = follow_links(path)?;
    let mut draft = write_draft(&target, bytes.as_ref(), permissions)?;
    // Windows replaces no file that is open, so a reader gets a second to finish.
    let deadline = Instant::now() + Duration::from_secs(1);
    while let Err(failed) = draft.persist(&target) {
        let may_be_open = cfg!(windows) && failed.error.kind() == ErrorKind::PermissionDenied;
        if !may_be_open || Instant::now() > deadline {
            return Err(failed.error);
        }
        draft = failed.file;
        thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

/// Like [`replace`], but fails with [`ErrorKind::AlreadyExists`] if the name is taken.
pub fn create(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let target = follow_links(path)?;
    write_draft(&target, bytes.as_ref(), None)?.persist_noclobber(&target)?;
    Ok(())
}

/// The first of the paths that `numbered` makes of 0, 1, 2 and so on that is not taken.
pub fn free_path(numbered: impl Fn(usize) -> PathBuf) -> PathBuf {
    (0..).map(numbered).find(|path| path.symlink_metadata().is_err()).expect("names never run out")
}

/// Unlike `fs::canonicalize`, this follows a link whose target does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links form a loop"))
}

/// The draft deletes itself unless it is persisted.
fn write_draft(
    target: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    remove_abandoned_drafts(folder);
    // `File::create_new` obeys the umask, where a temporary file would be private.
    let mut names = tempfile::Builder::new();
    let draft = names.prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
    let mut file = draft.as_file();
    // Some file systems have no locks, and some no permissions.
    _ = file.try_lock();
    if let Some(permissions) = permissions {
        _ = file.set_permissions(permissions);
    }
    file.write_all(bytes)?;
    match file.sync_all() {
        Err(error) if !is_unsupported(&error) => Err(error),
        _ => Ok(draft),
    }
}

/// Whether a failed sync says only that the file system has no such thing.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [rustix::io::Errno::NOTSUP, rustix::io::Errno::NOTTY].map(|it| it.raw_os_error());
    // These are ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Removes the drafts of programs that were killed. A folder may be large, so each is searched once.
fn remove_abandoned_drafts(folder: &Path) {
    static SEARCHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SEARCHED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX);
        if is_draft && is_abandoned(&entry.path()).unwrap_or(false) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// A writer locks its draft before the first byte, and the system frees the lock if it dies.
fn is_abandoned(draft: &Path) -> io::Result<bool> {
    const LONGEST_WRITE: Duration = Duration::from_secs(3600);
    let file = File::open(draft)?;
    let metadata = file.metadata()?;
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age > LONGEST_WRITE);
    Ok(is_old || (metadata.len() > 0 && file.try_lock().is_ok()))
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn names_in(folder: &TempDir) -> BTreeSet<String> {
        let entries = fs::read_dir(folder).unwrap().flatten();
        entries.map(|entry| entry.file_name().into_string().unwrap()).collect()
    }

    #[test]
    fn a_file_is_replaced_though_a_reader_has_it_open_for_a_moment() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("file");
        create(&path, "first").unwrap();
        let reader = File::open(&path).unwrap();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(30));
            drop(reader);
        });
        replace(&path, "second").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "second");
    }

    #[test]
    fn only_replace_takes_a_name_that_exists_and_neither_leaves_a_draft() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("file");
        create(&path, "first").unwrap();
        assert_eq!(create(&path, "second").unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        replace(&path, "third").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "third");
        assert_eq!(names_in(&folder), ["file".to_owned()].into());
    }

    #[test]
    fn the_draft_of_a_killed_writer_is_removed_and_that_of_a_living_one_stays() {
        let folder = TempDir::new().unwrap();
        let [killed, living] = ["killed", "living"].map(|name| format!("{DRAFT_PREFIX}{name}"));
        fs::write(folder.path().join(killed), "half").unwrap();
        let mut draft = File::create(folder.path().join(&living)).unwrap();
        draft.lock().unwrap();
        draft.write_all(b"half").unwrap();
        replace(&folder.path().join("file"), "whole").unwrap();
        assert_eq!(names_in(&folder), [living, "file".to_owned()].into());
    }

    #[cfg(unix)]
    #[test]
    fn a_new_file_gets_the_usual_mode_and_an_old_one_keeps_its_own() {
        use std::os::unix::fs::PermissionsExt;
        let folder = TempDir::new().unwrap();
        let [usual, ours] = ["usual", "ours"].map(|name| folder.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&usual, "").unwrap();
        create(&ours, "").unwrap();
        assert_eq!(mode(&ours), mode(&usual));
        fs::set_permissions(&ours, Permissions::from_mode(0o640)).unwrap();
        replace(&ours, "").unwrap();
        assert_eq!(mode(&ours), 0o640);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_even_if_it_dangles_but_not_round_a_loop() {
        let folder = TempDir::new().unwrap();
        let [link, ring] = ["link", "ring"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("target", &link).unwrap();
        for text in ["made", "replaced"] {
            replace(&link, text).unwrap();
            assert_eq!(fs::read_to_string(folder.path().join("target")).unwrap(), text);
        }
        std::os::unix::fs::symlink("ring", &ring).unwrap();
        assert!(replace(&ring, "").is_err() && ring.is_symlink());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_sync_that_is_unsupported_is_told_from_one_that_fails() {
        use rustix::io::Errno;
        assert!(is_unsupported(&File::open("/dev/null").unwrap().sync_all().unwrap_err()));
        assert!([Errno::NOSYS, Errno::OPNOTSUPP].iter().all(|&it| is_unsupported(&it.into())));
        assert!([Errno::IO, Errno::NOSPC].iter().all(|&it| !is_unsupported(&it.into())));
    }
}
