//! The packs that have a name, and what a command line's SOURCE means.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::error::OpenError;
use super::home::Home;
use super::pack::{self, Origin, Pack, Source};
use super::{built_in, files};
use crate::formats::printable;

const EXTENSION: &str = "sok";

/// The packs that have a name. Each imported one is a SOK file in one folder. The default has no
/// folder, and so only the built-in packs.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub(super) folder: PathBuf,
}

impl Library {
    /// The library in `home`. Nothing is read or made until it is needed.
    pub fn new(home: &Home) -> Self {
        Self { folder: home.data.join("packs") }
    }

    /// The name of every pack, without reading any: the built-in ones in the order in which they
    /// are played, then the imported ones.
    pub fn names(&self) -> Vec<String> {
        let built_in = built_in::names().filter(|name| self.is_built_in(name));
        built_in.map(str::to_owned).chain(self.imported_names()).collect()
    }

    /// Every pack, in the order of [`Self::names`].
    pub fn packs(&self) -> Source {
        let mut source = Source::default();
        for name in self.names() {
            match self.load(&name) {
                Ok(pack) => source.packs.push(pack),
                Err(problem) => source.problems.push(problem),
            }
        }
        source
    }

    /// The built-in or imported pack of this name.
    pub fn pack(&self, name: &str) -> Result<Pack, OpenError> {
        self.load(&self.resolve(name)?)
    }

    /// The pack of exactly this name. Unlike [`Self::pack`] it does not list the folder.
    pub fn load(&self, name: &str) -> Result<Pack, OpenError> {
        match built_in::named(name).filter(|_| self.is_built_in(name)) {
            Some(pack) => Ok(pack),
            None => Ok(Pack::new(name, Origin::Imported, files::read_alone(&self.path(name))?)),
        }
    }

    /// Opens what a command line calls SOURCE: a file, or else a pack, or else the board that
    /// it spells.
    pub fn open(&self, source: &Path) -> Result<Source, OpenError> {
        if source == Path::new("-") {
            return files::read_stream(io::stdin().lock());
        }
        self.open_named(source).or_else(|error| {
            let board = source.to_str().filter(|text| is_drawn(text) && !source.exists());
            board.and_then(files::read_typed).ok_or(error)
        })
    }

    fn open_named(&self, source: &Path) -> Result<Source, OpenError> {
        let is_bare_name = source.file_name() == Some(source.as_os_str());
        let pack = || self.pack(&source.to_string_lossy()).map(Source::from);
        match files::open(source) {
            Err(OpenError::Io { error, .. })
                if error.kind() == ErrorKind::NotFound && is_bare_name =>
            {
                pack()
            }
            // A folder that merely shares a pack's name does not hide it.
            Err(error) if error.is_no_levels() && is_bare_name && source.is_dir() => {
                pack().map_err(|_| error)
            }
            opened => opened,
        }
    }

    /// The name of the pack that `typed` means, or else the nearest one in the error.
    pub(super) fn resolve(&self, typed: &str) -> Result<String, OpenError> {
        let names = self.names();
        let wanted = pack::tidy_name(typed);
        if let Some(name) = names.iter().find(|&name| *name == wanted) {
            return Ok(name.clone());
        }
        const ALIKE: f64 = 0.8;
        let likeness = names.into_iter().map(|name| (strsim::jaro_winkler(&name, &wanted), name));
        let nearest =
            likeness.filter(|&(likeness, _)| likeness >= ALIKE).max_by(|a, b| a.0.total_cmp(&b.0));
        Err(OpenError::Unknown { name: printable(typed), nearest: nearest.map(|(_, name)| name) })
    }

    /// A file whose name is no tidy pack name was not put here by an import, and is ignored.
    pub fn imported_names(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| {
            let name =
                entry.file_name().to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?.to_owned();
            (!name.is_empty() && name == pack::tidy_name(&name)).then_some(name)
        };
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries.filter_map(name).collect();
        names.sort_by(|a, b| natord::compare(a, b));
        names
    }

    /// A pack that was imported before its name was built in keeps that name.
    pub fn is_built_in(&self, name: &str) -> bool {
        let has_folder = !self.folder.as_os_str().is_empty();
        built_in::has(name) && !(has_folder && self.path(name).is_file())
    }

    /// Puts the file of a pack back under its own name, as a backup held it. Returns whether the
    /// library now has exactly that; a pack of other content is left as it is.
    pub fn restore(&self, name: &str, bytes: &[u8]) -> io::Result<bool> {
        if name.is_empty() || name != pack::tidy_name(name) {
            return Err(io::Error::new(ErrorKind::InvalidInput, "that is no name of a pack"));
        }
        fs::create_dir_all(&self.folder)?;
        match crate::safe_write::create(&self.path(name), bytes) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Ok(fs::read(self.path(name))? == bytes)
            }
            created => created.map(|()| true),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.{EXTENSION}"))
    }
}

/// Whether `text` has a sign that no mistyped name is likely to, such as `pb.sok` or `BST`.
fn is_drawn(text: &str) -> bool {
    text.contains(['#', '$', '[', '|', '\n'])
        || text.contains(['.', ' ']) && !text.contains(char::is_lowercase)
}
