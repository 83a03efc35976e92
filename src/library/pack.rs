//! A named run of levels: what the player picks in the browser. A SOURCE holds one or several.

use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::error::OpenError;
use crate::formats::{Collection, Header, Level, Limit, ReadError};
use crate::rules::{Position, Pushes};

/// The folder of a backup that holds the progress. It is hidden, so that no reader looks for levels there.
pub const PROGRESS_FOLDER: &str = ".progress/";

/// Levels under one name. It has at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    /// What a command line calls it: small letters, digits, `-` and `_`.
    pub name: String,
    /// What the player is shown.
    pub title: String,
    /// Who made it.
    pub author: Option<String>,
    /// What its file says of it.
    pub notes: String,
    /// Where it came from.
    pub origin: Origin,
    /// Its levels, the invalid ones too.
    pub levels: Vec<Level>,
}

/// Where a pack came from, and so how to open it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is compiled into the program.
    BuiltIn,
    /// It is in the player's library.
    Imported,
    /// It is one of the packs at this absolute path.
    Path(PathBuf),
    /// It came from a pipe or a paste, and cannot be opened again.
    Text,
}

impl Pack {
    /// The title is that of `collection`, or else the name.
    pub fn new(name: &str, origin: Origin, collection: Collection) -> Self {
        let noted = ["Collection", "Set"].into_iter().find_map(|key| collection.field(key));
        let title = collection.title.as_deref().or(noted).filter(|title| !title.is_empty());
        let title = title.unwrap_or(name).to_owned();
        let Collection { author, notes, levels, .. } = collection;
        Self { name: name.to_owned(), title, author, notes, origin, levels }
    }

    /// The par that `level` states, if this pack is built in. What other files claim is not proven.
    pub fn proven_par(&self, level: &Level) -> Option<Pushes> {
        let stated = level.field("Par").filter(|_| self.origin == Origin::BuiltIn);
        stated?.parse().ok().map(Pushes)
    }

    /// The text of its file. What could not be read back is refused.
    pub fn to_sok(&self) -> Result<String, ReadError> {
        let mut text = self.header().to_string();
        let mut lines = 0;
        let past = |limit| ReadError::past(&self.name, limit);
        Limit::Levels.check(self.levels.len() as u64).map_err(past)?;
        for level in &self.levels {
            let level = level.to_string();
            lines += level.lines().count() as u64;
            text += &level;
            Limit::File.check(text.len() as u64).and(Limit::Lines.check(lines)).map_err(past)?;
        }
        Ok(text)
    }

    /// What a SOK file of this pack opens with.
    pub(crate) fn header(&self) -> Header<'_> {
        let title = (self.title != self.name).then_some(self.title.as_str());
        Header { title, author: self.author.as_deref(), notes: &self.notes }
    }
}

/// A digest that is equal for starts that play alike in some orientation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape([u8; 32]);

impl Shape {
    pub fn of(start: &Position) -> Self {
        Self(Sha256::digest(start.shape()).into())
    }
}

/// `text` with nothing left that a shell or a file system would treat specially.
pub(super) fn tidy_name(text: &str) -> String {
    let text = text.to_lowercase();
    let words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// A pack name made from the name of a file: tidy, never empty, and short enough for a file name.
pub(super) fn name_from(text: &str) -> String {
    const MOST_SIGNS: usize = 48;
    let name = tidy_name(&tidy_name(text).chars().take(MOST_SIGNS).collect::<String>());
    if name.is_empty() { "levels".into() } else { name }
}

/// The name to try when `taken` earlier ones are in use: `name`, `name-2`, `name-3` and so on.
pub(super) fn variant(name: &str, taken: usize) -> String {
    if taken == 0 { name.to_owned() } else { format!("{name}-{}", taken + 1) }
}

/// What was found in a file, a folder, an archive or the library.
#[derive(Debug, Default)]
pub struct Source {
    /// The packs, in order.
    pub packs: Vec<Pack>,
    /// The files that could not be read. They cost none of the others.
    pub problems: Vec<OpenError>,
    /// Whether it is a backup, whose progress was passed over.
    pub holds_progress: bool,
}

/// A level in its place.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// Counted from 1, straight through the packs.
    pub number: usize,
    /// The pack that holds it.
    pub pack: &'a Pack,
    /// The level itself.
    pub level: &'a Level,
}

impl Source {
    /// Every level in order.
    pub fn levels(&self) -> impl Iterator<Item = Entry<'_>> {
        let levels =
            self.packs.iter().flat_map(|pack| pack.levels.iter().map(move |level| (pack, level)));
        (1..).zip(levels).map(|(number, (pack, level))| Entry { number, pack, level })
    }
}

impl From<Pack> for Source {
    fn from(pack: Pack) -> Self {
        Self { packs: vec![pack], ..Self::default() }
    }
}
