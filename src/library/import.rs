//! Putting packs into the library, and taking them out.

use std::fs;
use std::io::{self, ErrorKind, Write};

use tempfile::NamedTempFile;

use super::built_in;
use super::catalogue::Library;
use super::error::OpenError;
use super::pack::{self, Pack};
use crate::formats::{Limit, ReadError};

/// The name under which a pack is now in the library.
#[derive(Debug, PartialEq, Eq)]
pub enum Imported {
    /// It was added.
    New(String),
    /// It was there already, and nothing changed.
    Already(String),
}

impl Library {
    /// Copies `pack` in. If its name is taken by other levels it gets a number: nothing is ever
    /// overwritten.
    pub fn import(&self, pack: &Pack) -> Result<Imported, OpenError> {
        let text = sok_text(pack)?;
        let in_use = self.imported_names();
        let holds_it = |name: &&String| {
            let number = name.strip_prefix(&pack.name).map(|rest| rest.trim_start_matches('-'));
            number.is_some_and(|number| number.bytes().all(|digit| digit.is_ascii_digit()))
                && fs::read(self.path(name)).is_ok_and(|stored| stored == text.as_bytes())
        };
        match in_use.iter().find(holds_it) {
            Some(name) => Ok(Imported::Already(name.clone())),
            None => (self.store(&pack.name, &text).map(Imported::New))
                .map_err(|error| OpenError::io(&self.folder, error)),
        }
    }

    /// Takes an imported pack out, and returns its name. Progress is kept elsewhere, and stays.
    pub fn remove(&self, name: &str) -> Result<String, OpenError> {
        let name = self.resolve(name)?;
        if built_in::has(&name) {
            return Err(OpenError::BuiltIn(name));
        }
        let path = self.path(&name);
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
    let mut text = pack.header().to_string();
    for level in &pack.levels {
        text += &level.to_string();
        Limit::File.check(text.len() as u64).map_err(|limit| ReadError::past(&pack.name, limit))?;
    }
    Ok(text)
}
