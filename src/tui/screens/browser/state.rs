//! What the browser holds: two lists, a search, and the levels that answer to it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::arrangement::Arrangement;
use super::facts::Facts;
use super::search;
use crate::session::{Address, KeptPack, NewLevel, Session};
use crate::store::{LevelId, Summary};
use crate::tui::widgets::field::TextField;
use crate::tui::widgets::list::List;

/// Longer than any title that a list can show.
const LONGEST_SEARCH: usize = 80;

#[derive(Default)]
pub struct Browser {
    pub focus: Pane,
    pub packs: List,
    pub levels: List,
    pub search: Option<TextField>,
    pub arrangement: Arrangement,
    /// Whether a preview has needed the room of the packs. That lasts until they get the focus.
    pub hides_packs: bool,
    /// The level whose progress the player is asked about clearing.
    pub clearing: Option<Address>,
    /// How many packs there were when the counting of their stars began.
    pub counted: usize,
    pub is_counting: bool,
    /// For how many days in a row the daily level is solved.
    pub streak: u32,
    /// The progress on the levels in view, read ahead of drawing.
    pub summaries: Vec<(Address, Summary)>,
    /// The rows, unless they are a whole pack in its own order.
    listed: Option<Vec<Row>>,
    /// What they were listed for.
    query: Option<Query>,
    /// The level to put the cursor on when they are next listed.
    sought: Option<Address>,
    /// All saved progress, once a filter or an order has needed it.
    progress: Option<FxHashMap<LevelId, Summary>>,
}

#[derive(PartialEq, Eq)]
struct Query {
    pack: usize,
    search: Option<String>,
    arrangement: Arrangement,
    /// How many levels there are, and how many packs are identified.
    known: (usize, usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    Packs,
    #[default]
    Levels,
}

/// A row in the list of levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Level(Address),
    /// A level that is made when the player asks for it.
    New(NewLevel),
    /// The heading of the chapter that begins with this level of the course.
    Chapter(Address),
    Practice,
}

impl Browser {
    pub fn row_count(&self, session: &Session) -> usize {
        self.level_count(session) + self.new_levels(session).len()
    }

    pub fn level_count(&self, session: &Session) -> usize {
        self.listed.as_ref().map_or(session.packs[self.packs.cursor].len(), Vec::len)
    }

    fn new_levels(&self, session: &Session) -> Vec<NewLevel> {
        match self.search {
            Some(_) => Vec::new(),
            None => session.packs[self.packs.cursor].new_levels(session.clock.today),
        }
    }

    pub fn row(&self, index: usize, session: &Session) -> Option<Row> {
        match (index.checked_sub(self.level_count(session)), &self.listed) {
            (Some(beyond), _) => self.new_levels(session).get(beyond).copied().map(Row::New),
            (None, Some(listed)) => Some(listed[index]),
            (None, None) => Some(Row::Level(Address { pack: self.packs.cursor, level: index })),
        }
    }

    /// The row under the cursor in the list of levels.
    pub fn chosen_row(&self, session: &Session) -> Option<Row> {
        self.row(self.levels.cursor, session)
    }

    pub fn chosen_level(&self, session: &Session) -> Option<Address> {
        if let Row::Level(address) = self.chosen_row(session)? { Some(address) } else { None }
    }

    /// What is known of a level in view.
    pub fn facts<'a>(&self, address: Address, session: &'a Session) -> Facts<'a> {
        let read = self.summaries.iter().find(|(read, _)| *read == address);
        Facts { session, address, summary: read.map(|&(_, it)| it).unwrap_or_default() }
    }

    /// Ends any search, and puts the cursors on `address`.
    pub fn point_at(&mut self, address: Address) {
        self.packs.cursor = address.pack;
        self.search = None;
        self.sought = Some(address);
        self.query = None;
    }

    pub fn begin_search(&mut self) {
        self.search = Some(TextField::new("", LONGEST_SEARCH));
        self.focus = Pane::Levels;
        self.sought = None;
    }

    /// The search, if it is open to typing.
    pub fn search_field(&mut self) -> Option<&mut TextField> {
        self.search.as_mut().filter(|_| self.clearing.is_none())
    }

    /// Whether the filter or the order waits for levels to be identified.
    pub fn is_reading(&self, session: &Session) -> bool {
        let (all, chosen) = (session.packs.all(), self.packs.cursor);
        let packs = if self.search.is_some() { all } else { &all[chosen..=chosen] };
        !self.arrangement.is_plain() && packs.iter().any(|entry| entry.infos.is_none())
    }

    pub fn forget_progress(&mut self) {
        self.progress = None;
        self.query.iter_mut().for_each(|query| query.known = (0, 0));
    }

    /// Lists the levels anew if what is asked for, or what is known, has changed. A new search or
    /// order begins at its top, and otherwise the cursor stays on its level if that is listed.
    pub fn relist(&mut self, session: &mut Session) {
        let (pack, arrangement, packs) = (self.packs.cursor, self.arrangement, session.packs.all());
        let identified = packs.iter().filter(|entry| entry.infos.is_some()).count();
        let known = (packs.iter().map(|entry| entry.len()).sum(), identified);
        let search = self.search.as_ref().map(|field| field.text().to_owned());
        let query = Query { pack, search, arrangement, known };
        if self.query.as_ref() == Some(&query) {
            return;
        }
        let order = |it: &Query| (it.arrangement.column, it.arrangement.descends);
        let is_as_before = |old: &Query| old.search == query.search && order(old) == order(&query);
        let kept = self.query.take().filter(is_as_before).and(self.chosen_row(session));
        let sought = self.sought.take().map(Row::Level).or(kept);
        if arrangement.needs_progress() && self.progress.is_none() {
            self.progress = Some(session.read_summaries());
        }
        self.listed = self.list(&query, session);
        let row = match (&self.listed, sought) {
            (Some(listed), _) => listed.iter().position(|&row| Some(row) == sought),
            (None, Some(Row::Level(address))) => Some(address.level),
            (None, _) => None,
        };
        let is_on_new_level = self.listed.is_none() && self.chosen_level(session).is_none();
        match row {
            Some(row) if row == self.levels.cursor => {}
            None if is_on_new_level => {}
            row => self.levels = List::at(row.unwrap_or(0)),
        }
        self.query = Some(query);
    }

    fn list(&self, query: &Query, session: &Session) -> Option<Vec<Row>> {
        let (pack, entry) = (query.pack, &session.packs[query.pack]);
        let at = |level| Address { pack, level };
        let mut addresses = match &query.search {
            Some(text) => search::find(text, &session.packs, pack),
            None if entry.kept == Some(KeptPack::Practice) => return Some(vec![Row::Practice]),
            None if !self.arrangement.is_plain() => (0..entry.len()).map(at).collect(),
            None if entry.is_course() => {
                let rows = |levels: Range<usize>| {
                    [Row::Chapter(at(levels.start))]
                        .into_iter()
                        .chain(levels.map(at).map(Row::Level))
                };
                return Some(
                    entry.pack.chapters().into_iter().flat_map(|it| rows(it.levels)).collect(),
                );
            }
            None => return None,
        };
        let progress = self.progress.as_ref();
        self.arrangement.apply(&mut addresses, progress.unwrap_or(&FxHashMap::default()), session);
        Some(addresses.into_iter().map(Row::Level).collect())
    }
}
