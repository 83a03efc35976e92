//! A level in the editor: its draft, its file, and what the solver makes of it.

use std::path::PathBuf;

use super::errands::{Appraisal, Errand, Tidings};
use super::notices::Notices;
use super::shelves::Spot;
use crate::draft::{Contents, Draft, Piece, Survey};
use crate::formats::Level;
use crate::library::{Backup, Document, Library, SaveError};
use crate::rules::Position;
use crate::solver::Cancel;
use crate::solver::farthest::Farthest;
use crate::store::Store;
use crate::words::counted;

/// What a session holds for the editor.
#[derive(Default)]
pub struct Editing {
    /// It stays while its draft is played.
    pub editor: Option<Editor>,
    pub library: Library,
    /// Whether the program was started for the editor, and so has no game to go back to.
    pub is_all: bool,
    pub(super) came_from: Option<Spot>,
    /// The player's store, set aside while a draft is played on one that saves nothing.
    pub(super) real_store: Option<Store>,
}

pub struct Editor {
    pub draft: Draft,
    pub document: Document,
    pub clipboard: Option<Piece>,
    /// The start of the level, or what it lacks.
    pub position: Result<Position, String>,
    pub survey: Survey,
    pub appraisal: Option<Appraisal>,
    pub saving: Saving,
    pub is_unsaved: bool,
    /// The level that the draft began as, for its stored games.
    original: Option<Level>,
    /// The contents as the file has them, or as they were copied.
    saved: Contents,
    /// The contents that the fields above speak of.
    examined: Contents,
    backup: Backup,
    /// Stops the searches on those contents.
    searches: Cancel,
    errands: Vec<Errand>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saving {
    Idle,
    UnderWay,
    Refused { why: String, other_name: PathBuf },
}

#[derive(Debug, thiserror::Error)]
#[error("the board of this level cannot be read, so it cannot be edited: {0}")]
pub struct Unreadable(String);

impl Editor {
    /// Opens the level of `document`, or else a copy of `model`, or else an empty room. What an
    /// earlier editor left unsaved comes back, one undo away from that.
    pub fn open(
        document: Document,
        model: Option<Level>,
        library: &Library,
    ) -> Result<Self, Unreadable> {
        let backup = library.backup(&document, model.as_ref());
        let original = document.level().cloned().or(model);
        let contents = match &original {
            None => Contents::blank(),
            Some(level) => Contents::of(level).ok_or_else(|| {
                Unreadable(level.position().err().map(|it| it.to_string()).unwrap_or_default())
            })?,
        };
        let mut editor = Self {
            draft: Draft::new(contents.clone()),
            document,
            clipboard: None,
            position: contents.position(),
            survey: Survey::default(),
            appraisal: None,
            saving: Saving::Idle,
            is_unsaved: false,
            original,
            saved: contents,
            examined: Contents::default(),
            backup,
            searches: Cancel::new(),
            errands: Vec::new(),
        };
        if let Some(left) = editor.backup.read().as_ref().and_then(Contents::of) {
            _ = editor.draft.replace(left);
        }
        editor.examine();
        Ok(editor)
    }

    /// Catches up with the draft, and returns the work that is due.
    pub fn settle(&mut self) -> Vec<Errand> {
        if *self.draft.contents() != self.examined {
            self.examine();
        }
        std::mem::take(&mut self.errands)
    }

    fn examine(&mut self) {
        let contents = self.draft.contents().clone();
        if contents.sketch != self.examined.sketch {
            std::mem::take(&mut self.searches).cancel();
            (self.position, self.survey) = (contents.position(), Survey::of(&contents.sketch));
            self.appraisal = None;
            let appraise =
                |start: &Position| Errand::Appraise(start.clone(), self.searches.clone());
            self.errands.extend(self.position.iter().map(appraise));
        }
        self.examined = contents;
        self.back_up();
    }

    fn back_up(&mut self) {
        let contents = self.draft.contents();
        let differs = contents.words != self.saved.words
            || contents.sketch.setup() != self.saved.sketch.setup();
        if std::mem::replace(&mut self.is_unsaved, differs) || differs {
            let level = differs.then(|| contents.level(None).into());
            self.errands.push(Errand::BackUp(self.backup.clone(), level));
        }
    }

    /// Gives up what is unsaved, for good.
    pub fn discard(&mut self) {
        self.saved = self.draft.contents().clone();
        self.back_up();
    }

    /// Saves in the level's own file, or else in a new one at `path`.
    pub fn save(&mut self, path: Option<PathBuf>) {
        if self.saving == Saving::UnderWay {
            return;
        }
        let document =
            path.map_or_else(|| self.document.clone(), |path| self.document.renamed(path));
        let contents = self.draft.contents().clone();
        let level = contents.level(self.original.as_ref());
        self.errands.push(Errand::Save(document.into(), level.into(), contents.into()));
        self.saving = Saving::UnderWay;
    }

    /// Looks for the hardest start. The boxes that there are do not matter.
    pub fn harden(&mut self, notices: &mut Notices) {
        let Some(board) = self.draft.contents().board() else {
            return notices.say("It needs a player and a goal first.");
        };
        self.errands.push(Errand::Harden(board, self.searches.clone()));
        notices.say("Looking for the hardest start…");
    }

    pub fn hear(&mut self, tidings: Tidings, library: &Library, notices: &mut Notices) {
        match tidings {
            Tidings::Appraised(start, appraisal) if self.position.as_ref() == Ok(&start) => {
                self.appraisal = Some(appraisal);
            }
            Tidings::Hardened(board, found)
                if self.draft.contents().board().as_ref() == Some(&board) =>
            {
                notices.say(self.take_start(found));
            }
            Tidings::Saved(Ok(document), contents) => {
                notices.say(self.account_of(&document, library));
                if document.path != self.document.path && self.document.number().is_some() {
                    let backup = library.backup(&document, None);
                    self.errands
                        .push(Errand::BackUp(std::mem::replace(&mut self.backup, backup), None));
                }
                (self.document, self.saved, self.saving) = (document, *contents, Saving::Idle);
                self.back_up();
            }
            Tidings::Saved(Err(error), _) => {
                let why = match error {
                    SaveError::Exists => "That file is there already.".to_owned(),
                    error => format!("The file {error}."),
                };
                self.saving = Saving::Refused { why, other_name: self.document.other_name() };
            }
            Tidings::NoBackup(problem) => notices.say(format!("warning: {problem}")),
            Tidings::Appraised(..) | Tidings::Hardened(..) => {}
        }
    }

    fn take_start(&mut self, found: Option<Farthest>) -> String {
        let least = self.appraisal.as_ref().and_then(|it| it.outcome.lower_bound());
        let is_harder = |found: &Farthest| found.par > least.unwrap_or_default();
        match found {
            Some(found) if is_harder(&found) => {
                _ = self.draft.start_from(&found.position);
                let which = if found.is_hardest { "start there is" } else { "start found" };
                format!("This is the hardest {which}, with par {}. Undo takes it back.", found.par)
            }
            Some(Farthest { is_hardest: true, .. }) => "No start needs more pushes.".into(),
            _ => "No start was found that needs more pushes.".into(),
        }
    }

    fn account_of(&self, saved: &Document, library: &Library) -> String {
        let games = |document: &Document| {
            document.level().map_or(0, |level| level.games.len() + level.reverse_games.len())
        };
        let place = library.title_of(saved);
        let account = format!("Saved as level {} of {place}.", saved.number().unwrap_or(1));
        match games(&self.document).saturating_sub(games(saved)) {
            0 => account,
            lost => {
                format!("{account} Dropped {} that no longer held.", counted(lost, "stored game"))
            }
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.searches.cancel();
    }
}
