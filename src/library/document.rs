//! The file that an edited collection comes from, and goes back to.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::catalogue::Library;
use super::files;
use super::pack::{self, Pack};
use crate::draft::{Item, LevelKey, Outline};
use crate::formats::{
    Collection, Level, Limit, ReviseError, Revised, Revision, is_gzip, is_zip, printable,
};
use crate::safe_write;

/// The pack that new levels and copies go to.
pub const OWN_PACK: &str = "my-levels";
const OWN_TITLE: &str = "My levels";

/// A file of levels, as it was last read or written.
#[derive(Clone, Debug)]
pub struct Document {
    pub path: PathBuf,
    pub saved: Outline,
    /// There is one for each level of `saved`.
    pub(super) fingerprints: Vec<Fingerprint>,
    /// The text before the first level, for a copy under another name.
    notes: String,
    state: FileState,
    /// Any number of editors may be adding to the player's own pack, so their work is merged.
    is_own_pack: bool,
}

#[derive(Clone, Debug)]
enum FileState {
    /// The file holds these bytes, unless somebody else has changed it.
    Seen(Arc<[u8]>),
    /// There is no such file yet.
    New,
    /// The levels came from a folder, an archive or a gzip file.
    Gathered,
}

/// A digest of all that a file says of a level, which finds it again wherever it has moved.
pub(super) type Fingerprint = u64;

/// It prints as the words that follow "the file".
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("has changed since it was opened")]
    Changed,
    #[error("is there already")]
    Exists,
    #[error(transparent)]
    Revise(#[from] ReviseError),
    #[error("would be past {0}")]
    Past(#[from] Limit),
    #[error("cannot be written: {0}")]
    Io(#[from] io::Error),
}

impl Document {
    /// The file at `path`, which may be missing or empty.
    pub fn open(path: &Path) -> Self {
        let bytes = path.is_file().then(|| files::bytes_of(path).ok()).flatten();
        // An archive need not compress, and its boards can then be read from its very bytes.
        match bytes.filter(|bytes| !is_zip(bytes) && !is_gzip(bytes)) {
            Some(bytes) => {
                let collection = Collection::read_own("", &bytes).unwrap_or_default();
                Self::new(path, collection, FileState::Seen(bytes.into()))
            }
            None if path.exists() => Self::new(path, Collection::default(), FileState::Gathered),
            None => Self::new(path, Collection::default(), FileState::New),
        }
    }

    /// The levels of `pack`, which was read from `path`.
    pub fn of(path: &Path, pack: &Pack) -> Self {
        let document = Self::open(path);
        if document.saved.items.len() == pack.levels.len() {
            return document;
        }
        let Pack { title, author, notes, levels, .. } = pack.clone();
        Self::new(
            path,
            Collection { title: Some(title), author, notes, levels },
            FileState::Gathered,
        )
    }

    fn new(path: &Path, collection: Collection, state: FileState) -> Self {
        let fingerprints = fingerprints(&collection.levels);
        let Collection { title, author, notes, levels } = collection;
        let saved = Outline { title, author, items: levels.into_iter().map(Item::new).collect() };
        Self { path: path.to_owned(), saved, fingerprints, notes, state, is_own_pack: false }
    }

    /// The key of the level that has each fingerprint.
    pub(super) fn keys(&self) -> FxHashMap<Fingerprint, LevelKey> {
        self.fingerprints.iter().copied().zip(self.saved.items.iter().map(|it| it.key)).collect()
    }

    /// A name for a new SOK file beside this one.
    pub fn other_name(&self) -> PathBuf {
        let stem = self.path.file_prefix().unwrap_or_default().to_string_lossy();
        let name = |taken| format!("{}.sok", pack::variant(&stem, taken));
        safe_write::free_path(|taken| self.path.with_file_name(name(taken)))
    }

    /// Writes `outline`, all at once or not at all, and returns the file as it now is.
    pub fn save(&self, outline: &Outline) -> Result<Self, SaveError> {
        let seen = match &self.state {
            FileState::Gathered => return Err(ReviseError::Format.into()),
            FileState::New => None,
            FileState::Seen(bytes) => Some(&bytes[..]),
        };
        let now = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            bytes => Some(bytes?),
        };
        if now.as_deref() == seen {
            self.write(outline)
        } else if self.is_own_pack {
            let theirs = self.reopened();
            theirs.write(&outline.rebased(&self.saved, &theirs.saved))
        } else {
            Err(if seen.is_some() { SaveError::Changed } else { SaveError::Exists })
        }
    }

    /// Writes `outline` to a new file at `path`.
    pub fn save_as(&self, path: &Path, outline: &Outline) -> Result<Self, SaveError> {
        let notes = self.notes.clone();
        Self::new(path, Collection { notes, ..Collection::default() }, FileState::New)
            .write(outline)
    }

    /// The file as it is now, in which each level that is unchanged has its old key.
    fn reopened(&self) -> Self {
        let mut now = Self { is_own_pack: self.is_own_pack, ..Self::open(&self.path) };
        if now.saved.items.is_empty() {
            now.saved.title.clone_from(&self.saved.title);
        }
        let known = FxHashMap::from_iter(self.fingerprints.iter().zip(&self.saved.items));
        for (item, fingerprint) in now.saved.items.iter_mut().zip(&now.fingerprints) {
            if let Some(&known) = known.get(fingerprint) {
                item.clone_from(known);
            }
        }
        now
    }

    fn write(&self, outline: &Outline) -> Result<Self, SaveError> {
        Limit::Levels.check(outline.items.len() as u64)?;
        let (bytes, read_back) = match &self.state {
            FileState::Seen(bytes) => self.revision(outline).apply(bytes)?,
            FileState::New if !names_another_format(&self.path) => self.anew(outline)?,
            FileState::New | FileState::Gathered => return Err(ReviseError::Format.into()),
        };
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder)?;
        }
        let written = match self.state {
            FileState::New => safe_write::create(&self.path, &bytes),
            _ => safe_write::replace(&self.path, &bytes),
        };
        written.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => SaveError::Exists,
            _ => error.into(),
        })?;
        Ok(Self {
            path: self.path.clone(),
            saved: outline.clone(),
            fingerprints: fingerprints(&read_back.levels),
            notes: read_back.notes,
            state: FileState::Seen(bytes.into()),
            is_own_pack: self.is_own_pack,
        })
    }

    fn revision<'a>(&self, outline: &'a Outline) -> Revision<'a> {
        let indices = self.saved.indices();
        let revised = |item: &'a Item| match indices.get(&item.key) {
            Some(&index) if self.saved.items[index] == *item => Revised::Unchanged(index),
            Some(&index) => Revised::Changed(index, &item.level),
            None => Revised::Added(&item.level),
        };
        let levels = outline.items.iter().map(revised).collect();
        Revision { title: outline.title.as_deref(), author: outline.author.as_deref(), levels }
    }

    fn anew(&self, outline: &Outline) -> Result<(Vec<u8>, Collection), SaveError> {
        let Outline { title, author, items } = outline.clone();
        let mut levels = Vec::from_iter(items.iter().map(|item| Level::clone(&item.level)));
        (1..).zip(&mut levels).for_each(|(number, level)| level.set_number(number));
        let text = Collection { title, author, notes: self.notes.clone(), levels }.to_string();
        Limit::File.check(text.len() as u64)?;
        let read_back = Collection::read_own("", text.as_bytes()).ok();
        let read_back = read_back.filter(|it| it.levels.len() == items.len());
        Ok((text.into(), read_back.ok_or(ReviseError::Format)?))
    }
}

fn names_another_format(path: &Path) -> bool {
    const OTHERS: [&str; 8] = ["slc", "xml", "json", "jsonl", "gz", "zip", "tar", "tgz"];
    OTHERS.iter().any(|other| files::has_extension(path, other))
}

/// Levels that are alike in all are told apart by counting them.
fn fingerprints(levels: &[Level]) -> Vec<Fingerprint> {
    let mut seen = FxHashMap::default();
    let fingerprint = |level: &Level| {
        let digest = digest(level.texts());
        let count: &mut u64 = seen.entry(digest).or_default();
        *count += 1;
        digest.wrapping_add(*count)
    };
    levels.iter().map(fingerprint).collect()
}

pub(super) fn digest<'a>(texts: impl IntoIterator<Item = &'a str>) -> u64 {
    let add = |sum: Sha256, text| sum.chain_update(text).chain_update([0]);
    let sum = texts.into_iter().fold(Sha256::new(), add).finalize();
    sum[..8].iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

impl Library {
    /// The player's own pack, which need not exist yet.
    pub fn own_pack(&self) -> Document {
        let mut document = Document::open(&self.path(OWN_PACK));
        document.is_own_pack = true;
        if document.saved.items.is_empty() {
            document.saved.title = Some(OWN_TITLE.into());
        }
        document
    }

    /// The name of the pack that `document` is, if it is in the library.
    pub fn name_of<'a>(&self, document: &'a Document) -> Option<&'a str> {
        document.path.file_stem()?.to_str().filter(|name| document.path == self.path(name))
    }

    /// What the player knows `document` as: the title of a pack, or the path of a file.
    pub fn title_of(&self, document: &Document) -> String {
        match self.name_of(document) {
            Some(name) => document.saved.title.as_deref().unwrap_or(name).to_owned(),
            None => printable(&document.path.to_string_lossy()),
        }
    }
}
