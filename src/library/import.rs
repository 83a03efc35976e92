//! Putting packs into the library, and taking them out.

use std::fs;
use std::io::{self, ErrorKind, Write};

use rustc_hash::FxHashMap;
use tempfile::NamedTempFile;

use super::authoring::{OWN_NAME, OWN_TITLE};
use super::built_in;
use super::catalogue::Library;
use super::error::OpenError;
use super::pack::{self, Origin, Pack};
use crate::formats::{Limit, ReadError, printable};

/// The name under which a pack is now in the library.
#[derive(Debug, PartialEq, Eq)]
pub enum Imported {
    /// It was added.
    New(String),
    /// It was there already, and nothing changed.
    Already(String),
}

impl Library {
    /// Copies each of `packs` in. If its name is taken by other levels it gets a number: nothing is
    /// ever overwritten.
    pub fn import(&self, packs: &[Pack]) -> impl Iterator<Item = Result<Imported, OpenError>> {
        // For each name, the packs that may have asked for it: `set` and `set-2` for `set`.
        let mut namesakes: FxHashMap<String, Vec<String>> = FxHashMap::default();
        for name in self.imported_names() {
            let numbered =
                name.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
            for wanted in [&*name].into_iter().chain(numbered.map(|(wanted, _)| wanted)) {
                namesakes.entry(wanted.to_owned()).or_default().push(name.clone());
            }
        }
        packs.iter().map(move |pack| {
            self.import_beside(pack, namesakes.get(&pack.name).map_or(&[], Vec::as_slice))
        })
    }

    fn import_beside(&self, pack: &Pack, namesakes: &[String]) -> Result<Imported, OpenError> {
        if matches!(pack.origin, Origin::BuiltIn | Origin::Imported) {
            return Ok(Imported::Already(pack.name.clone()));
        }
        let text = sok_text(pack)?;
        // An earlier release may have written the same levels in other words.
        let is_same = |stored: Pack| sok_text(&stored).is_ok_and(|stored| stored == text);
        let holds_it = |name: &&String| {
            fs::read(self.path(name)).is_ok_and(|stored| stored == text.as_bytes())
                || self.load(name).is_ok_and(is_same)
        };
        match namesakes.iter().find(holds_it) {
            Some(name) => Ok(Imported::Already(name.clone())),
            None => (self.store(&pack.name, &text).map(Imported::New))
                .map_err(|error| OpenError::io(&self.folder, error)),
        }
    }

    /// Takes an imported pack out, and returns its name. Progress is kept elsewhere, and stays.
    pub fn remove(&self, name: &str) -> Result<String, OpenError> {
        let name = self.resolve(name)?;
        if self.is_built_in(&name) {
            return Err(OpenError::BuiltIn(name));
        }
        let path = self.path(&name);
        if name == OWN_NAME && self.load(&name).is_ok_and(|pack| pack.title == OWN_TITLE) {
            return Err(OpenError::Own(printable(&path.to_string_lossy())));
        }
        fs::remove_file(&path).map_err(|error| OpenError::io(&path, error))?;
        Ok(name)
    }

    /// The file is complete before it gets its name, and takes none that exists.
    fn store(&self, wanted: &str, text: &str) -> io::Result<String> {
        fs::create_dir_all(&self.folder)?;
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        for name in
            (0..).map(|taken| pack::variant(wanted, taken)).filter(|name| !built_in::has(name))
        {
            match file.persist_noclobber(self.path(&name)) {
                Ok(_) => return Ok(name),
                Err(clash) if clash.error.kind() == ErrorKind::AlreadyExists => file = clash.file,
                Err(failure) => return Err(failure.error),
            }
        }
        unreachable!("names never run out")
    }
}

/// What could not be read back is refused.
fn sok_text(pack: &Pack) -> Result<String, ReadError> {
    let (mut text, mut lines) = (pack.header().to_string(), 0);
    let past = |limit| ReadError::past(&pack.name, limit);
    Limit::Levels.check(pack.levels.len() as u64).map_err(past)?;
    for level in &pack.levels {
        let level = level.to_string();
        lines += level.lines().count() as u64;
        text += &level;
        Limit::File.check(text.len() as u64).and(Limit::Lines.check(lines)).map_err(past)?;
    }
    Ok(text)
}
