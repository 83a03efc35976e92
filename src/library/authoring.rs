//! Where the editor's levels go: the player's own pack, and the backups of unsaved work.

use std::path::{Path, PathBuf};

use super::backup::Backup;
use super::catalogue::Library;
use super::document::Document;
use super::pack::Pack;
use crate::formats::Level;

pub(super) const OWN_NAME: &str = "my-levels";
pub(super) const OWN_TITLE: &str = "My levels";

impl Library {
    /// The end of the player's own pack.
    pub fn own_pack(&self) -> Document {
        Document::joining(self.path(OWN_NAME), OWN_TITLE)
    }

    /// The pack that `document` is, if it is in the library.
    pub fn pack_of(&self, document: &Document) -> Option<Pack> {
        self.name_of(document).map(|name| document.pack(name))
    }

    /// What the player knows `document` as: the title of a pack, or the name of a file.
    pub fn title_of(&self, document: &Document) -> String {
        let title = self.name_of(document).and(document.title());
        title.map_or_else(|| document.file_name(), str::to_owned)
    }

    fn name_of<'a>(&self, document: &'a Document) -> Option<&'a str> {
        document.path.file_stem()?.to_str().filter(|name| document.path == self.path(name))
    }

    /// Where the unsaved state of the level of `document` is kept. A new level of the player's own
    /// pack takes up what any other, or a copy, has left.
    pub fn backup(&self, document: &Document, model: Option<&Level>) -> Backup {
        let folder: PathBuf = self.folder.parent().unwrap_or(Path::new("")).join("drafts");
        let is_new = document.number().is_none() && model.is_none();
        (is_new.then(|| Backup::any_loose(&folder)).flatten())
            .unwrap_or_else(|| Backup::of(&folder, document, model))
    }
}
