//! A collection in the editor: the level that is open, its draft, and what the solver makes of it.

mod collection;
mod saving;
mod work;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::collection::Twin;
pub use self::saving::Saving;
use self::work::{Appraisal, Shapes, shape_of};
pub use self::work::{EditorResponse, EditorTask, EditorWrite};
use super::work::{Requests, Running, Task};
use super::{Address, Notices, Play, Session};
use crate::draft::{Contents, Draft, Item, LevelKey, Outline, OutlineStep, Piece, Survey};
use crate::formats::{Collection, Level, StoredGame};
use crate::library::{Document, Library, OWN_PACK, Origin, Pack, Recovery};
use crate::rules::{Metric, Orientation, Position, Solution};
use crate::solver::Outcome;
use crate::solver::farthest::Farthest;
use crate::store::Store;

/// What a session holds for the editor.
#[derive(Default)]
pub struct Editing {
    /// It stays while its draft is played.
    pub editor: Option<Editor>,
    pub library: Library,
    /// Whether the program was started for the editor, and so has no game to go back to.
    pub is_standalone: bool,
    came_from: Option<Address>,
}

pub struct Editor {
    /// The collection with every edit so far.
    pub outline: Outline,
    pub document: Arc<Document>,
    pub saving: Saving,
    pub is_unsaved: bool,
    recovery: Arc<Recovery>,
    /// The level that the editor added as it opened. It is no work until it is changed.
    untouched: Option<Item>,
    steps_back: Vec<OutlineStep>,
    steps_forth: Vec<OutlineStep>,

    /// The level that is open.
    key: LevelKey,
    pub draft: Draft,
    basis: Basis,
    /// The levels that were open before keep their undo.
    closed: FxHashMap<LevelKey, (Draft, Basis)>,
    pub clipboard: Option<Piece>,
    /// Whether the draft is being played.
    is_on_trial: bool,

    /// The contents that the next fields speak of.
    examined: Contents,
    /// The start of the level, or what it lacks.
    pub position: Result<Position, String>,
    pub survey: Survey,
    pub appraisal: Option<Appraisal>,
    metric: Metric,
    pars: FxHashMap<LevelKey, (Item, Option<Outcome>)>,
    shapes: Shapes,

    appraising: Option<Running>,
    hardening: Option<Running>,
    rating: Option<(Vec<Item>, Running)>,
    _comparing: Running,
    pub(super) requests: Requests,
}

/// What a level has that its draft does not hold.
struct Basis {
    /// The level that the draft began as.
    model: Arc<Level>,
    /// The test plays that were won.
    wins: Vec<StoredGame>,
}

/// The level that an editor opens on.
pub enum Opening {
    /// This is an index in the document.
    Level(usize),
    Copy(Box<Level>),
    Blank,
}

#[derive(Debug, thiserror::Error)]
#[error("the board of this level cannot be read, so it cannot be edited: {0}")]
pub struct Unreadable(String);

impl Editor {
    /// Opens `document`, with what an earlier editor of it left unsaved.
    pub fn open(
        document: Document,
        opening: Opening,
        library: &Library,
    ) -> Result<Self, Unreadable> {
        let (recovery, left) = library.recovery(&document);
        let is_unsaved = left.is_some();
        let mut outline = left.unwrap_or_else(|| document.saved.clone());
        let (index, untouched) = place(opening, &mut outline, &document.saved);
        let item = &outline.items[index];
        let (draft, basis) = begin(item, &document.saved).ok_or_else(|| {
            Unreadable(item.level.position().err().map(|it| it.to_string()).unwrap_or_default())
        })?;
        let document = Arc::new(document);
        let mut requests = Requests::default();
        let compare = EditorTask::Compare(Arc::clone(&document), library.clone());
        let mut editor = Self {
            key: item.key,
            outline,
            document,
            saving: Saving::Idle,
            is_unsaved,
            recovery: recovery.into(),
            untouched,
            steps_back: Vec::new(),
            steps_forth: Vec::new(),
            position: draft.contents().position(),
            draft,
            basis,
            closed: FxHashMap::default(),
            clipboard: None,
            is_on_trial: false,
            examined: Contents::default(),
            survey: Survey::default(),
            appraisal: None,
            metric: Metric::Pushes,
            pars: FxHashMap::default(),
            shapes: Shapes::default(),
            appraising: None,
            hardening: None,
            rating: None,
            _comparing: requests.start(Task::Editor(compare)),
            requests,
        };
        editor.examine();
        Ok(editor)
    }

    /// The place of the open level in the outline.
    pub fn index(&self) -> usize {
        self.outline.index_of(self.key).unwrap_or_default()
    }

    pub fn item(&self) -> &Item {
        &self.outline.items[self.index()]
    }

    /// Opens the level at `index`, and says whether there is one whose board can be read.
    pub fn go_to(&mut self, index: usize) -> bool {
        let Some(item) = self.outline.items.get(index) else { return false };
        if item.key == self.key {
            return true;
        }
        let kept = self.closed.remove(&item.key);
        let Some((draft, basis)) = kept.or_else(|| begin(item, &self.document.saved)) else {
            return false;
        };
        let key = std::mem::replace(&mut self.key, item.key);
        self.draft.let_go();
        let closed =
            (std::mem::replace(&mut self.draft, draft), std::mem::replace(&mut self.basis, basis));
        self.closed.insert(key, closed);
        if let Some((level, appraisal)) =
            self.outline.level(key).cloned().zip(self.appraisal.take())
            && !appraisal.is_early
        {
            self.pars.insert(key, (Item { key, level }, Some(appraisal.outcome)));
        }
        self.examined = Contents::default();
        self.examine();
        true
    }

    /// If the open level is gone from `index`, opens the nearest that can be. Says whether one is open.
    fn stay_near(&mut self, index: usize) -> bool {
        let mut nearest = (index..self.outline.items.len()).chain((0..index).rev());
        self.outline.index_of(self.key).is_some() || nearest.any(|index| self.go_to(index))
    }

    /// Catches up with the draft, and with what is counted.
    fn settle(&mut self, metric: Metric) {
        if std::mem::replace(&mut self.metric, metric) != metric {
            self.appraise();
        }
        if *self.draft.contents() != self.examined {
            self.examine();
        }
    }

    fn examine(&mut self) {
        let contents = self.draft.contents().clone();
        if contents.sketch != self.examined.sketch || self.examined == Contents::default() {
            self.position = contents.position();
            self.survey = Survey::of(&contents.sketch);
            self.hardening = None;
            self.appraise();
        }
        self.examined = contents;
        self.take_draft();
    }

    fn appraise(&mut self) {
        self.appraisal = None;
        let task = self.position.clone().ok().map(|start| EditorTask::Appraise(start, self.metric));
        self.appraising = task.map(|task| self.requests.start(Task::Editor(task)));
    }

    /// Puts the level that the draft now is into the outline.
    fn take_draft(&mut self) {
        let mut level = self.draft.contents().level(&self.basis.model);
        if let Ok(start) = &self.position {
            for win in &self.basis.wins {
                let mut turned = Orientation::all().map(|orientation| win.turned(orientation));
                let game = turned.find(|game| matches!(game.solution(start), Some(Ok(_))));
                let game =
                    game.filter(|game| level.games.iter().all(|old| old.steps() != game.steps()));
                level.games.extend(game);
            }
        }
        self.shapes.own.insert(self.key, shape_of(&level));
        let index = self.index();
        self.outline.items[index].level = level.into();
        self.back_up();
    }

    /// Stores a test play that was won with the level, and says whether it is new.
    fn keep(&mut self, solution: &Solution) -> bool {
        let title = format!("Solution {}/{}", solution.moves().len(), solution.pushes());
        let game = StoredGame::new(title, solution.moves());
        if self.basis.wins.contains(&game) {
            return false;
        }
        let before = self.item().level.games.len();
        self.basis.wins.push(game);
        self.take_draft();
        self.item().level.games.len() > before
    }

    /// Looks for the hardest start. The boxes that there are do not matter.
    pub fn harden(&mut self, notices: &mut Notices) {
        let Some(board) = self.draft.contents().board() else {
            return notices.say("It needs a player and a goal first.");
        };
        self.hardening = Some(self.requests.start(Task::Editor(EditorTask::Harden(board))));
        notices.say("Looking for the hardest start…");
    }

    fn hear(&mut self, response: EditorResponse, library: &Library, notices: &mut Notices) {
        match response {
            EditorResponse::Appraised(start, appraisal) if self.position.as_ref() == Ok(&start) => {
                self.appraisal = Some(*appraisal);
            }
            EditorResponse::Hardened(board, found)
                if self.draft.contents().board().as_ref() == Some(&board) =>
            {
                notices.say(self.take_start(found));
            }
            EditorResponse::Appraised(..) | EditorResponse::Hardened(..) => {}
            EditorResponse::Rated(item, outcome) => _ = self.pars.insert(item.key, (item, outcome)),
            EditorResponse::Compared(mut shapes) => {
                // Levels that were edited meanwhile, or came from a recovery file, are not as in the file.
                let saved = self.document.saved.indices();
                for item in &self.outline.items {
                    if saved.get(&item.key).is_none_or(|&it| self.document.saved.items[it] != *item)
                    {
                        shapes.own.insert(item.key, shape_of(&item.level));
                    }
                }
                shapes.own.extend(self.shapes.own.drain());
                self.shapes = shapes;
            }
            EditorResponse::Saved(saved, sent) => self.hear_saved(saved, &sent, library, notices),
            EditorResponse::NoRecovery(problem) => notices.say(format!("warning: {problem}")),
        }
    }

    fn take_start(&mut self, found: Option<Farthest>) -> String {
        let least = self.appraisal.as_ref().and_then(|it| match &it.outcome {
            Outcome::Optimal(solution) => Some(solution.pushes()),
            Outcome::Solved { lower_bound, .. } | Outcome::Unknown { lower_bound } => {
                Some(*lower_bound)
            }
            Outcome::Unsolvable => None,
        });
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
}

/// The index in `outline` of the level to open, and that level if it has been added for the purpose.
/// A new level that was left unsaved is taken up in the place of another.
fn place(opening: Opening, outline: &mut Outline, saved: &Outline) -> (usize, Option<Item>) {
    let (level, title) = match opening {
        Opening::Level(index) => {
            let moved = saved.items.get(index).and_then(|item| outline.index_of(item.key));
            match moved.or(outline.items.len().checked_sub(1).map(|last| last.min(index))) {
                Some(index) => return (index, None),
                None => (Contents::blank().bare_level(), None),
            }
        }
        Opening::Copy(level) => (Level::clone(&level), Some(level.title)),
        Opening::Blank => (Contents::blank().bare_level(), None),
    };
    let known = saved.indices();
    let is_left = |item: &Item| {
        !known.contains_key(&item.key) && title.as_ref().is_none_or(|it| *it == item.level.title)
    };
    if let Some(index) = outline.items.iter().position(is_left) {
        return (index, None);
    }
    outline.items.push(Item::new(level));
    (outline.items.len() - 1, outline.items.last().cloned())
}

/// A draft of `item`. If the level is not as it was `saved`, that is one undo away.
fn begin(item: &Item, saved: &Outline) -> Option<(Draft, Basis)> {
    let model = Arc::clone(saved.level(item.key).unwrap_or(&item.level));
    let mut draft = Draft::new(Contents::of(&model)?);
    _ = draft.replace(Contents::of(&item.level)?);
    let wins = item.level.games_missing_from(&model).cloned().collect();
    Some((draft, Basis { model, wins }))
}

impl Session {
    /// Opens the editor, unless it has a level already: on the open level if that is in the player's
    /// own pack, and else on a copy of it there.
    pub fn edit_open_level(&mut self) {
        if self.editing.editor.is_none() {
            let library = &self.editing.library;
            let document = library.own_pack();
            let opening = match self.place_in_own_pack(&document) {
                Some(index) => Opening::Level(index),
                None => Opening::Copy(self.play.bare_level().into()),
            };
            match Editor::open(document, opening, library) {
                Ok(editor) => self.edit(editor),
                Err(error) => self.notices.report(error, self.clock.now),
            }
        }
        self.editing.editor.iter_mut().for_each(|editor| editor.is_on_trial = false);
        self.play.rest();
    }

    /// The file may have changed since the game read it, so the level is looked for by its board.
    fn place_in_own_pack(&self, document: &Document) -> Option<usize> {
        let Address { pack, level } = self.play.address;
        let items = &document.saved.items;
        let has_board = |&index: &usize| {
            items.get(index).is_some_and(|it| it.level.has_board_of(self.play.level()))
        };
        is_own(&self.packs[pack].pack)
            .then(|| [level].into_iter().chain(0..items.len()).find(has_board))?
    }

    pub fn edit(&mut self, editor: Editor) {
        if editor.is_unsaved {
            let saved = editor.document.saved.level(editor.key);
            let can_undo = saved.is_some_and(|saved| *saved != editor.item().level);
            let undo = if can_undo { " Undo shows the level without it." } else { "" };
            self.notices.say(format!("Your unsaved work is back.{undo}"));
        }
        self.editing.editor = Some(editor);
        self.editing.came_from = Some(self.play.address);
    }

    /// Opens the draft as a level. Nothing of that game is saved.
    pub fn try_draft(&mut self) {
        let Some(editor) = &mut self.editing.editor else { return };
        editor.is_on_trial = editor.position.is_ok();
        let level = match &editor.position {
            Ok(start) => Level::new(&editor.draft.contents().words.title, start),
            Err(lack) => return self.notices.say(format!("It cannot be played yet. {lack}")),
        };
        let collection =
            Collection { title: Some("Draft".into()), levels: vec![level], ..Default::default() };
        let pack = self.packs.renew(Pack::new("draft", Origin::Text, collection));
        self.draft_store = Store::in_memory();
        let address = Address { pack, level: 0 };
        if let Ok(play) = Play::open(&self.packs, address, &self.draft_store, &self.settings) {
            self.play = play;
            self.play.is_draft = true;
            self.begin_level();
        }
    }

    pub(super) fn settle_editor(&mut self) {
        let Some(editor) = &mut self.editing.editor else { return };
        editor.settle(self.settings.metric);
        let game = self.play.game();
        if self.play.is_draft
            && editor.is_on_trial
            && game.solution().is_some_and(|solution| editor.keep(&solution))
        {
            self.notices.say("This solution will be saved with the level.");
        }
    }

    /// Closes the editor, and goes back to the level that was open before. In the player's own pack,
    /// where the levels may have moved, that is the one that the editor was on.
    pub fn leave_editor(&mut self) {
        self.settle_editor();
        let Some(mut editor) = self.editing.editor.take() else { return };
        self.requests.append(&mut editor.requests);
        let mut address = self.editing.came_from.take().unwrap_or(self.play.address);
        let library = &self.editing.library;
        if let Some(pack) =
            library.name_of(&editor.document).and_then(|name| library.load(name).ok())
            && self.packs.renew(pack) == address.pack
        {
            address.level = editor.document.saved.index_of(editor.key).unwrap_or(address.level);
        }
        let all = (0..self.packs.all().len()).flat_map(|pack| self.packs.order_of_play(pack));
        let is_playable =
            |it: &Address| it.level < self.packs[it.pack].len() && self.packs.id(*it).is_some();
        let found = [address]
            .into_iter()
            .chain(self.packs.order_of_play(address.pack))
            .chain(all)
            .find(is_playable);
        if let Some(address) = found {
            self.open(address);
        }
    }

    pub(super) fn hear_for_editor(&mut self, response: EditorResponse) {
        if let Some(editor) = &mut self.editing.editor {
            editor.hear(response, &self.editing.library, &mut self.notices);
        }
    }
}

fn is_own(pack: &Pack) -> bool {
    pack.origin == Origin::Imported && pack.name == OWN_PACK
}
