//! What the browser holds: two lists, a search, and the levels that answer to it.

use rustc_hash::FxHashMap;

use super::arrangement::Arrangement;
use super::facts::Facts;
use super::search;
use crate::session::{Order, Session, Spot};
use crate::store::{LevelId, Summary};
use crate::tui::widgets::list::List;

/// Longer than any title that a list can show.
const LONGEST_SEARCH: usize = 80;

#[derive(Default)]
pub struct Browser {
    pub focus: Pane,
    pub packs: List,
    pub levels: List,
    pub search: Option<String>,
    pub arrangement: Arrangement,
    /// Whether a preview has needed the room of the packs. That lasts until they get the focus.
    pub hides_packs: bool,
    /// The level whose progress the player is asked about clearing.
    pub clearing: Option<Spot>,
    /// How many shelves there were when their solved levels were counted.
    pub counted: usize,
    /// The progress on the levels in view, read ahead of drawing.
    pub summaries: Vec<(Spot, Summary)>,
    /// The rows, unless they are a whole pack in its own order.
    listed: Option<Vec<Spot>>,
    /// What they were listed for.
    query: Option<Query>,
    /// The level to put the cursor on when they are next listed.
    sought: Option<Spot>,
    /// All saved progress, once a filter or an order has needed it.
    progress: Option<FxHashMap<LevelId, Summary>>,
}

#[derive(PartialEq, Eq)]
struct Query {
    shelf: usize,
    search: Option<String>,
    arrangement: Arrangement,
    /// How many levels there are, and how many shelves are identified.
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
    Level(Spot),
    /// A level that is made when the player asks for it.
    New(Order),
}

impl Browser {
    pub fn row_count(&self, session: &Session) -> usize {
        self.level_count(session) + self.orders(session).len()
    }

    pub fn level_count(&self, session: &Session) -> usize {
        self.listed.as_ref().map_or(session.shelves[self.packs.cursor].len(), Vec::len)
    }

    fn orders(&self, session: &Session) -> Vec<Order> {
        match self.search {
            Some(_) => Vec::new(),
            None => session.shelves[self.packs.cursor].orders(session.clock.today),
        }
    }

    pub fn row(&self, index: usize, session: &Session) -> Option<Row> {
        match (index.checked_sub(self.level_count(session)), &self.listed) {
            (Some(beyond), _) => self.orders(session).get(beyond).copied().map(Row::New),
            (None, Some(listed)) => Some(Row::Level(listed[index])),
            (None, None) => Some(Row::Level(Spot { shelf: self.packs.cursor, level: index })),
        }
    }

    /// The row under the cursor in the list of levels.
    pub fn chosen_row(&self, session: &Session) -> Option<Row> {
        self.row(self.levels.cursor, session)
    }

    pub fn chosen_level(&self, session: &Session) -> Option<Spot> {
        if let Row::Level(spot) = self.chosen_row(session)? { Some(spot) } else { None }
    }

    /// What is known of a level in view.
    pub fn facts<'a>(&self, spot: Spot, session: &'a Session) -> Facts<'a> {
        let read = self.summaries.iter().find(|(read, _)| *read == spot);
        Facts { session, spot, summary: read.map(|&(_, it)| it).unwrap_or_default() }
    }

    /// Ends any search, and puts the cursors on `spot`.
    pub fn point_at(&mut self, spot: Spot) {
        (self.packs.cursor, self.search) = (spot.shelf, None);
        (self.sought, self.query) = (Some(spot), None);
    }

    pub fn begin_search(&mut self) {
        (self.search, self.focus) = (Some(String::new()), Pane::Levels);
        self.sought = None;
    }

    /// Says whether a search was open to edit.
    pub fn edit_search(&mut self, edit: impl FnOnce(&mut String)) -> bool {
        let (Some(text), None) = (&mut self.search, self.clearing) else { return false };
        edit(text);
        *text = text.chars().take(LONGEST_SEARCH).collect();
        true
    }

    /// Whether the filter or the order waits for levels to be identified.
    pub fn is_reading(&self, session: &Session) -> bool {
        let (all, chosen) = (session.shelves.all(), self.packs.cursor);
        let shelves = if self.search.is_some() { all } else { &all[chosen..=chosen] };
        !self.arrangement.is_plain() && shelves.iter().any(|shelf| shelf.ids.is_none())
    }

    pub fn forget_progress(&mut self) {
        self.progress = None;
        self.query.iter_mut().for_each(|query| query.known = (0, 0));
    }

    /// Lists the levels anew if what is asked for, or what is known, has changed. A new search or
    /// order begins at its top, and otherwise the cursor stays on its level if that is listed.
    pub fn relist(&mut self, session: &mut Session) {
        let (shelf, arrangement, shelves) =
            (self.packs.cursor, self.arrangement, session.shelves.all());
        let identified = shelves.iter().filter(|shelf| shelf.ids.is_some()).count();
        let known = (shelves.iter().map(|shelf| shelf.len()).sum(), identified);
        let query = Query { shelf, search: self.search.clone(), arrangement, known };
        if self.query.as_ref() == Some(&query) {
            return;
        }
        let order = |it: &Query| (it.arrangement.column, it.arrangement.descends);
        let is_as_before = |old: &Query| old.search == query.search && order(old) == order(&query);
        let kept = self.query.take().filter(is_as_before).and(self.chosen_level(session));
        let sought = self.sought.take().or(kept);
        if arrangement.needs_progress() && self.progress.is_none() {
            self.progress = Some(session.read_summaries());
        }
        let whole = || (0..session.shelves[shelf].len()).map(|level| Spot { shelf, level });
        self.listed = match &self.search {
            Some(text) => Some(search::find(text, &session.shelves, shelf)),
            None => (!arrangement.is_plain()).then(|| whole().collect()),
        };
        if let Some(listed) = &mut self.listed {
            arrangement.apply(listed, self.progress.as_ref().unwrap_or(&<_>::default()), session);
        }
        let row = sought.and_then(|sought| match &self.listed {
            Some(listed) => listed.iter().position(|&spot| spot == sought),
            None => Some(sought.level),
        });
        let is_on_order = self.listed.is_none() && self.chosen_level(session).is_none();
        match row {
            Some(row) if row == self.levels.cursor => {}
            None if is_on_order => {}
            row => self.levels = List::at(row.unwrap_or(0)),
        }
        self.query = Some(query);
    }
}
