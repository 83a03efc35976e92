//! The file that an edited level comes from, and goes back to.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::pack::{self, Origin, Pack};
use super::replace::{Writers, replace};
use crate::formats::{Collection, Level, Limit, is_archive, is_gzip, printable};

/// One level's place among the others of a file.
#[derive(Clone, Debug)]
pub struct Document {
    pub path: PathBuf,
    /// The levels as they were last read or written.
    collection: Collection,
    /// One past the last for a level that is still to be added.
    index: usize,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    /// The file holds these bytes, unless somebody else has changed it.
    Seen(Vec<u8>),
    /// There is no such file yet.
    New,
    /// The level is to join whatever the file holds by then.
    Joining,
    /// The levels came from a folder, an archive or a gzip file.
    Gathered,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("has changed since it was opened")]
    Changed,
    #[error("is there already")]
    Exists,
    #[error("cannot be written in its own format")]
    Format,
    #[error("would be past {}", Limit::File)]
    TooLarge,
    #[error("cannot be written: {0}")]
    Io(#[from] io::Error),
}

impl Document {
    /// The level at `index` of `pack`, which was read from `path`.
    pub fn of(path: &Path, pack: Pack, index: usize) -> Self {
        let bytes = fs::read(path).unwrap_or_default();
        // An archive need not compress, and its boards can then be read from its very bytes.
        let is_plain = !is_archive(&bytes) && !is_gzip(&bytes);
        let (collection, state) = match is_plain.then(|| Collection::read("", &bytes)) {
            Some(Ok(read)) if read.levels.len() == pack.levels.len() => (read, State::Seen(bytes)),
            _ => {
                let Pack { title, author, notes, levels, .. } = pack;
                (Collection { title: Some(title), author, notes, levels }, State::Gathered)
            }
        };
        Self { path: path.to_owned(), collection, index, state }
    }

    /// The first level of a file that is missing or empty.
    pub fn new(path: &Path) -> Self {
        let state = fs::read(path).map_or(State::New, State::Seen);
        Self { path: path.to_owned(), collection: Collection::default(), index: 0, state }
    }

    /// A level that will be the last of the pack at `path`. If there is none it gets this `title`.
    pub fn joining(path: PathBuf, title: &str) -> Self {
        let collection = Collection { title: Some(title.to_owned()), ..Collection::default() };
        Self { path, collection, index: 0, state: State::Joining }
    }

    /// What the file has in this place.
    pub fn level(&self) -> Option<&Level> {
        self.collection.levels.get(self.index)
    }

    /// Counted from 1; none while the level has yet to join its pack.
    pub fn number(&self) -> Option<usize> {
        (!matches!(self.state, State::Joining)).then_some(self.index + 1)
    }

    pub fn title(&self) -> Option<&str> {
        self.collection.title.as_deref()
    }

    pub fn file_name(&self) -> String {
        printable(&self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy())
    }

    pub fn pack(&self, name: &str) -> Pack {
        Pack::new(name, Origin::Imported, self.collection.clone())
    }

    /// The same levels, bound for a new file.
    pub fn renamed(&self, path: PathBuf) -> Self {
        Self { path, state: State::New, ..self.clone() }
    }

    /// A name for a new SOK file beside this one.
    pub fn other_name(&self) -> PathBuf {
        let stem = self.path.file_prefix().unwrap_or_default().to_string_lossy();
        let names = (0..).map(|taken| format!("{}.sok", pack::variant(&stem, taken)));
        let mut paths = names.map(|name| self.path.with_file_name(name));
        paths.find(|path| !path.exists()).expect("names never run out")
    }

    /// Writes `level` in its place, all at once or not at all, and returns the file as it now is.
    pub fn save(&self, level: Level) -> Result<Self, SaveError> {
        let mut saved = self.clone();
        let on_disk = match fs::read(&self.path) {
            Err(_) if matches!(self.state, State::Gathered) => None,
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            bytes => Some(bytes?),
        };
        match (&self.state, &on_disk) {
            (State::Gathered, _) => return Err(SaveError::Format),
            (State::Seen(seen), now) if now.as_ref() != Some(seen) => {
                return Err(SaveError::Changed);
            }
            (State::New, Some(_)) => return Err(SaveError::Exists),
            (State::Joining, Some(bytes)) => {
                saved.collection = Collection::read("", bytes).map_err(|_| SaveError::Format)?;
                saved.index = saved.collection.levels.len();
            }
            _ => {}
        }
        match saved.collection.levels.get_mut(saved.index) {
            Some(old) => *old = level,
            None => saved.collection.levels.push(level),
        }
        let text = match &on_disk {
            Some(bytes) => saved.collection.revised(bytes, saved.index).ok_or(SaveError::Format)?,
            None if names_another_format(&self.path) => return Err(SaveError::Format),
            None => saved.collection.to_string(),
        };
        Limit::File.check(text.len() as u64).map_err(|_| SaveError::TooLarge)?;
        saved.collection = Collection::read("", text.as_bytes()).map_err(|_| SaveError::Format)?;
        replace(&self.path, &text, Writers::Many)?;
        Ok(Self { state: State::Seen(text.into()), ..saved })
    }
}

fn names_another_format(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["slc", "xml", "json", "gz", "zip"].iter().any(|other| ending.eq_ignore_ascii_case(other))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::write::SimpleFileOptions;
    use zip::{CompressionMethod, ZipWriter};

    use super::*;
    use crate::library::Library;
    use crate::rules::drawn;

    #[test]
    fn an_archive_that_does_not_compress_is_not_overwritten_with_text() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("levels.zip");
        let mut zip = ZipWriter::new(fs::File::create(&path).unwrap());
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file("hall.xsb", stored).unwrap();
        zip.write_all(b"; Hall\n\n#####\n#@$.#\n#####\n").unwrap();
        zip.finish().unwrap();

        let pack = Library::default().open(&path).unwrap().packs.remove(0);
        let level = Level::new("Hall", &drawn("######\n#@$-.#\n######"));
        assert!(matches!(Document::of(&path, pack, 0).save(level), Err(SaveError::Format)));
        assert!(is_archive(&fs::read(&path).unwrap()));
    }
}
