//! Keeping the editor's work: in its recovery file after every change, and in its file when asked.

use std::path::PathBuf;
use std::sync::Arc;

use super::Editor;
use super::work::EditorWrite;
use crate::draft::{Item, Outline, OutlineStep};
use crate::library::{Document, Library, SaveError};
use crate::session::Notices;
use crate::session::work::Write;
use crate::words::counted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saving {
    Idle,
    UnderWay,
    Refused { why: String, other_name: PathBuf },
}

impl Editor {
    pub(super) fn back_up(&mut self) {
        let mut outline = self.outline.clone();
        outline.items.retain(|item| Some(item) != self.untouched.as_ref());
        let was_unsaved = std::mem::replace(&mut self.is_unsaved, outline != self.document.saved);
        let recovery = Arc::clone(&self.recovery);
        if self.is_unsaved {
            self.write(EditorWrite::Recovery(recovery, Arc::clone(&self.document), outline));
        } else if was_unsaved {
            self.write(EditorWrite::RemoveRecovery(recovery));
        }
    }

    fn write(&mut self, write: EditorWrite) {
        self.requests.write(Write::Editor(write));
    }

    /// Gives up what is unsaved, for good.
    pub fn discard(&mut self) {
        self.is_unsaved = false;
        self.write(EditorWrite::RemoveRecovery(Arc::clone(&self.recovery)));
    }

    /// Saves in the collection's own file, or else in a new one at `path`.
    pub fn save(&mut self, path: Option<PathBuf>) {
        if self.saving == Saving::UnderWay {
            return;
        }
        // An author who has turned to other levels does not want the one that the editor began with.
        if let Some(item) = self.untouched.clone().filter(|it| it.key != self.key)
            && self.outline.items.contains(&item)
        {
            self.outline.take(OutlineStep::Remove(item.key));
        }
        self.write(EditorWrite::Save(Arc::clone(&self.document), self.outline.clone(), path));
        self.saving = Saving::UnderWay;
    }

    pub(super) fn hear_saved(
        &mut self,
        saved: Result<Document, SaveError>,
        sent: &Outline,
        library: &Library,
        notices: &mut Notices,
    ) {
        let document = match saved {
            Ok(document) => Arc::new(document),
            Err(error) => {
                let why = match error {
                    SaveError::Exists => "That file is there already.".to_owned(),
                    error => format!("The file {error}."),
                };
                self.saving = Saving::Refused { why, other_name: self.document.other_name() };
                return;
            }
        };
        if document.path != self.document.path {
            self.discard();
            self.recovery = library.new_recovery(&document).into();
        }
        let index = self.index();
        // The author may have gone on meanwhile, and another editor may have added to the file.
        self.outline = self.outline.rebased(sent, &document.saved);
        let old = std::mem::replace(&mut self.document, document);
        self.untouched = None;
        self.saving = Saving::Idle;
        self.stay_near(index);
        self.back_up();
        notices.say(self.account_of_save(&old.saved, library));
    }

    fn account_of_save(&self, old: &Outline, library: &Library) -> String {
        let document = &self.document;
        let mut account =
            format!("Saved as level {} of {}.", self.index() + 1, library.title_of(document));
        if let Some(name) = library.name_of(document) {
            account += &format!(" That is the pack {name} in your library.");
        }
        let indices = old.indices();
        let missing = |item: &Item| {
            let old = &old.items[*indices.get(&item.key)?];
            (old != item).then(|| old.level.games_missing_from(&item.level).count())
        };
        match document.saved.items.iter().filter_map(missing).sum() {
            0 => account,
            count => format!(
                "{account} Set aside {} that no longer held.",
                counted(count, "stored game")
            ),
        }
    }
}
