//! What the browser holds: two lists and a search.

use super::search::Search;
use crate::session::{Order, Session, Shelves, Spot};
use crate::store::Summary;
use crate::tui::widgets::list::List;

/// Longer than any title that a list can show.
const LONGEST_SEARCH: usize = 80;

pub struct Browser {
    pub focus: Pane,
    pub packs: List,
    pub levels: List,
    pub search: Option<Search>,
    /// The level whose progress the player is asked about clearing.
    pub clearing: Option<Spot>,
    /// How many shelves there were when their solved levels were counted.
    pub counted: usize,
    /// The progress on the levels in view, read ahead of drawing.
    pub summaries: Vec<(Spot, Summary)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Packs,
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
    pub fn at(spot: Spot) -> Self {
        let (packs, levels) = (List::at(spot.shelf), List::at(spot.level));
        Self {
            focus: Pane::Levels,
            packs,
            levels,
            search: None,
            clearing: None,
            counted: 0,
            summaries: Vec::new(),
        }
    }

    pub fn row_count(&self, session: &Session) -> usize {
        let shelf = &session.shelves[self.packs.cursor];
        match &self.search {
            Some(search) => search.found.len(),
            None => shelf.len() + shelf.orders(session.clock.today).len(),
        }
    }

    pub fn row(&self, index: usize, session: &Session) -> Option<Row> {
        let (shelves, shelf) = (&session.shelves, self.packs.cursor);
        match &self.search {
            Some(search) => search.found.get(index).copied().map(Row::Level),
            None if index < shelves[shelf].len() => Some(Row::Level(Spot { shelf, level: index })),
            None => {
                let orders = shelves[shelf].orders(session.clock.today);
                orders.get(index - shelves[shelf].len()).copied().map(Row::New)
            }
        }
    }

    /// The row under the cursor in the list of levels.
    pub fn chosen_row(&self, session: &Session) -> Option<Row> {
        self.row(self.levels.cursor, session)
    }

    pub fn summary(&self, spot: Spot) -> Summary {
        self.summaries.iter().find(|(read, _)| *read == spot).map(|&(_, it)| it).unwrap_or_default()
    }

    /// Ends any search, and puts the cursors on `spot`.
    pub fn point_at(&mut self, spot: Spot) {
        *self = Self { counted: self.counted, ..Self::at(spot) };
    }

    pub fn begin_search(&mut self, shelves: &Shelves) {
        (self.search, self.focus) = (Some(Search::default()), Pane::Levels);
        self.edit_search(shelves, String::clear);
    }

    /// Says whether a search was open to edit.
    pub fn edit_search(&mut self, shelves: &Shelves, edit: impl FnOnce(&mut String)) -> bool {
        let (Some(search), None) = (&mut self.search, self.clearing) else { return false };
        edit(&mut search.text);
        search.text = search.text.chars().take(LONGEST_SEARCH).collect();
        search.run(shelves, self.packs.cursor);
        self.levels = List::at(0);
        true
    }
}
