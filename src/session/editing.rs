//! Going into the editor, playing its draft, and coming out again.

use super::editor::Editor;
use super::errands::Tidings;
use super::shelves::Spot;
use super::state::Session;
use super::work::Request;
use crate::formats::{Collection, Level};
use crate::library::{Origin, Pack};
use crate::store::Store;

impl Session {
    /// Opens the editor on a copy of the open level, unless it has a level already.
    pub fn edit_copy(&mut self) {
        if self.editing.editor.is_none() {
            let (library, level) = (&self.editing.library, self.shelves.level(self.play.spot));
            let mut copy = Level::new(&level.title, self.play.game().start());
            copy.author.clone_from(&level.author);
            match Editor::open(library.own_pack(), Some(copy), library) {
                Ok(editor) => self.edit(editor),
                Err(error) => self.notices.report(error, self.clock.now),
            }
        }
        self.rest();
    }

    pub fn edit(&mut self, editor: Editor) {
        if editor.is_unsaved {
            self.notices.say("Your unsaved work is back. Undo shows the level without it.");
        }
        (self.editing.editor, self.editing.came_from) = (Some(editor), Some(self.play.spot));
    }

    /// Opens the draft as a level. Nothing of that game is saved.
    pub fn try_draft(&mut self) {
        let Some(editor) = &self.editing.editor else { return };
        let level = match &editor.position {
            Ok(start) => Level::new(&editor.draft.contents().words.title, start),
            Err(lack) => return self.notices.say(format!("It cannot be played yet. {lack}")),
        };
        let collection =
            Collection { title: Some("Draft".into()), levels: vec![level], ..Default::default() };
        let shelf = self.shelves.renew(Pack::new("draft", Origin::Text, collection));
        self.flush();
        let store = std::mem::replace(&mut self.store, Store::in_memory());
        let real_store = self.editing.real_store.take().unwrap_or(store);
        self.open(Spot { shelf, level: 0 });
        self.editing.real_store = Some(real_store);
    }

    pub fn is_trying_draft(&self) -> bool {
        self.editing.real_store.is_some()
    }

    pub(super) fn stop_trying_draft(&mut self) {
        if let Some(store) = self.editing.real_store.take() {
            self.store = store;
        }
    }

    /// Closes the editor, and goes back to the level that was open before.
    pub fn leave_editor(&mut self) {
        self.settle_editor();
        self.editing.editor = None;
        if let Some(spot) = self.editing.came_from.take() {
            self.open(spot);
        }
    }

    pub(super) fn settle_editor(&mut self) {
        let errands = self.editing.editor.iter_mut().flat_map(Editor::settle);
        self.requests.extend(errands.map(Request::Errand));
    }

    pub(super) fn hear_errand(&mut self, tidings: Tidings) {
        if let Tidings::Saved(Ok(document), _) = &tidings
            && let Some(pack) = self.editing.library.pack_of(document)
        {
            self.shelves.renew(pack);
        }
        if let Some(editor) = &mut self.editing.editor {
            editor.hear(tidings, &self.editing.library, &mut self.notices);
        }
    }
}
