//! Unsaved edits, kept in the player's home so that they outlive a killed editor.
//!
//! A recovery file is a SOK file of the levels that have changed. Its first line, a hidden comment,
//! says which levels of the document they are edits of, and in which order all of them stand.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::catalogue::Library;
use super::document::{Document, Fingerprint, OWN_PACK, digest};
use crate::draft::{Item, LevelKey, Outline};
use crate::formats::{Collection, Level};
use crate::safe_write;

const HIDDEN: &str = ":: ";
const PREFIX: &str = "edits-";

/// The file for the unsaved work of one editor.
#[derive(Debug)]
pub struct Recovery {
    pub path: PathBuf,
    /// While this is held, no other editor takes the work up. The system frees it if this one dies.
    lock: Mutex<Option<File>>,
}

#[derive(Default, Serialize, Deserialize)]
struct Index {
    /// The collection's title and author, as they were saved and as they are now.
    names: [(Option<String>, Option<String>); 2],
    saved: Vec<Fingerprint>,
    /// For each level: its index in `saved` unless it is new, and whether the recovery file holds it.
    levels: Vec<(Option<usize>, bool)>,
}

impl Library {
    /// A recovery file for an editor of `document`. If an earlier one has left work unsaved, it is that
    /// one's, and comes with the levels as that work leaves them.
    pub fn recovery(&self, document: &Document) -> (Recovery, Option<Outline>) {
        let prefix = prefix(document);
        // A file whose name lacks the prefix names no document, so it comes back as a new level.
        let takes_strays = self.name_of(document) == Some(OWN_PACK);
        let is_left =
            |name: &str| name.starts_with(&prefix) || takes_strays && !name.starts_with(PREFIX);
        let entries = fs::read_dir(self.drafts()).into_iter().flatten().flatten();
        let entries = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_left));
        let paths =
            entries.map(|entry| entry.path()).filter(|it| it.extension() == Some("sok".as_ref()));
        let take_up = |path| {
            let recovery = Recovery::at(path);
            recovery.hold().ok()?;
            let outline = recovery.read(document)?;
            Some((recovery, Some(outline)))
        };
        paths.into_iter().find_map(take_up).unwrap_or_else(|| (self.new_recovery(document), None))
    }

    pub fn new_recovery(&self, document: &Document) -> Recovery {
        let unique = RandomState::new().hash_one(());
        Recovery::at(self.drafts().join(format!("{}{unique:016x}.sok", prefix(document))))
    }

    fn drafts(&self) -> PathBuf {
        self.folder.with_file_name("drafts")
    }
}

/// How the names of all recovery files of `document` begin.
fn prefix(document: &Document) -> String {
    let path = path::absolute(&document.path).unwrap_or_default();
    // The file may not exist yet, and must have the same name here once it does.
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let path =
        folder.zip(path.file_name()).map_or(path.clone(), |(folder, name)| folder.join(name));
    format!("{PREFIX}{:016x}-", digest([&*path.to_string_lossy()]))
}

impl Recovery {
    fn at(path: PathBuf) -> Self {
        Self { path, lock: Mutex::default() }
    }

    /// Takes the lock. That is a file of its own, since each write replaces the recovery file.
    fn hold(&self) -> io::Result<()> {
        let mut lock = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        if lock.is_none() {
            let file = File::create(self.path.with_extension("lock"))?;
            // Any other error comes from a file system that has no locks.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(ErrorKind::WouldBlock.into());
            }
            *lock = Some(file);
        }
        Ok(())
    }

    /// Keeps what leads from `document` to `outline`.
    pub fn write(&self, document: &Document, outline: &Outline) -> io::Result<()> {
        let saved = &document.saved;
        let indices = saved.indices();
        let mut changed = String::new();
        let describe = |item: &Item| {
            let index = indices.get(&item.key).copied();
            let is_changed = index.is_none_or(|index| saved.items[index] != *item);
            if is_changed {
                changed += &item.level.to_string();
            }
            (index, is_changed)
        };
        let index = Index {
            names: [saved, outline].map(|it| (it.title.clone(), it.author.clone())),
            saved: document.fingerprints.clone(),
            levels: outline.items.iter().map(describe).collect(),
        };
        fs::create_dir_all(self.path.parent().unwrap_or(Path::new("")))?;
        self.hold()?;
        let index = serde_json::to_string(&index)?;
        safe_write::replace(&self.path, format!("{HIDDEN}{index}\n\n{changed}"))
    }

    /// Removes the recovery file, as nothing is unsaved any more.
    pub fn remove(&self) -> io::Result<()> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    /// The levels of `document`, which may have changed since, with the work in this recovery file.
    fn read(&self, document: &Document) -> Option<Outline> {
        let text = fs::read_to_string(&self.path).ok()?;
        let changed = Collection::read_own("", text.as_bytes()).unwrap_or_default().levels;
        let index = match text.lines().next()?.strip_prefix(HIDDEN) {
            Some(index) => serde_json::from_str(index).ok()?,
            None => Index { levels: vec![(None, true); changed.len().max(1)], ..Index::default() },
        };
        let keys = document.keys();
        let levels = FxHashMap::from_iter(document.saved.items.iter().map(|it| (it.key, it)));
        // A level that the document has lost needs only a key, and an empty board will do.
        let item = |fingerprint| match keys.get(fingerprint) {
            Some(key) => Item::clone(levels[key]),
            None => Item::new(Level::of_signs("")),
        };
        let [(title, author), names] = index.names;
        let base = Outline { title, author, items: index.saved.iter().map(item).collect() };
        let mut changed = changed.into_iter();
        let item = |&(place, is_changed): &(Option<usize>, bool)| {
            let old = place.and_then(|place| base.items.get(place));
            if !is_changed {
                return old.cloned();
            }
            let key = old.map_or_else(LevelKey::unused, |old| old.key);
            let mut level = changed.next()?;
            // A level without a title was written with its number, which may be another by now.
            if let Some(old) =
                old.filter(|old| old.level.is_untitled() && level.title.parse::<usize>().is_ok())
            {
                level.retitle(&old.level.title);
            }
            Some(Item { key, level: level.into() })
        };
        let items = index.levels.iter().map(item).collect::<Option<_>>()?;
        Some(Outline { title: names.0, author: names.1, items }.rebased(&base, &document.saved))
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if self.lock.get_mut().is_ok_and(|lock| lock.is_some()) {
            _ = fs::remove_file(self.path.with_extension("lock"));
        }
    }
}
