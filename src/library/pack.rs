//! A named run of levels: what the player picks in the browser.

use std::path::PathBuf;

use crate::formats::{Collection, Header, Level};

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

    /// What a SOK file of this pack opens with.
    pub(crate) fn header(&self) -> Header<'_> {
        let title = (self.title != self.name).then_some(self.title.as_str());
        Header { title, author: self.author.as_deref(), notes: &self.notes }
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
