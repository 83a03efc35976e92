//! The level browser: two lists and a search.

use std::ops::Range;

use super::{Order, Shelves, Spot};

pub struct Browser {
    pub focus: Pane,
    pub packs: List,
    pub levels: List,
    pub search: Option<Search>,
    /// The level whose progress the player is asked about clearing.
    pub clearing: Option<Spot>,
    /// How many levels of each shelf are solved, where that has been counted.
    pub solved: Vec<Option<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Packs,
    Levels,
}

/// A cursor in a list, and the first row in view.
#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    pub cursor: usize,
    top: Option<usize>,
}

/// Levels of every pack, found by title.
#[derive(Default)]
pub struct Search {
    pub text: String,
    pub found: Vec<Spot>,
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
            solved: Vec::new(),
        }
    }

    pub fn row_count(&self, shelves: &Shelves, today: u64) -> usize {
        let shelf = &shelves[self.packs.cursor];
        match &self.search {
            Some(search) => search.found.len(),
            None => shelf.len() + usize::from(shelf.order(today).is_some()),
        }
    }

    pub fn row(&self, index: usize, shelves: &Shelves, today: u64) -> Option<Row> {
        let shelf = self.packs.cursor;
        match &self.search {
            Some(search) => search.found.get(index).copied().map(Row::Level),
            None if index < shelves[shelf].len() => Some(Row::Level(Spot { shelf, level: index })),
            None => shelves[shelf].order(today).map(Row::New),
        }
    }
}

impl List {
    /// A list that opens with `cursor` in the middle of the view.
    pub fn at(cursor: usize) -> Self {
        Self { cursor, top: None }
    }

    /// The rows, of `length` in all, that `height` lines show.
    pub fn in_view(&self, length: usize, height: u16) -> Range<usize> {
        let height = usize::from(height);
        let top = self.top.unwrap_or(self.cursor.saturating_sub(height / 2));
        let top = top.max((self.cursor + 1).saturating_sub(height)).min(self.cursor);
        let top = top.min(length.saturating_sub(height));
        top..length.min(top + height)
    }

    /// Keeps the cursor in the list, and the view where it now is until the cursor leaves it.
    pub fn settle(&mut self, length: usize, height: u16) {
        self.cursor = self.cursor.min(length.saturating_sub(1));
        self.top = Some(self.in_view(length, height).start);
    }
}

impl Search {
    /// Finds the titles that hold the text, in either case. A number first finds that level of
    /// `shelf`.
    pub fn run(&mut self, shelves: &Shelves, shelf: usize) {
        let wanted = self.text.to_lowercase();
        let holds = |title: &str| match wanted.as_bytes() {
            [] => true,
            // No copy of each title in the common case, as there may be 100,000.
            bytes if wanted.is_ascii() => {
                title.as_bytes().windows(bytes.len()).any(|part| part.eq_ignore_ascii_case(bytes))
            }
            _ => title.to_lowercase().contains(&wanted),
        };
        let number =
            wanted.parse().ok().filter(|number| (1..=shelves[shelf].len()).contains(number));
        let numbered = number.map(|number: usize| Spot { shelf, level: number - 1 });
        self.found.clear();
        self.found.extend(numbered);
        for shelf in (shelf..shelves.all().len()).chain(0..shelf) {
            let levels = shelves[shelf].pack.levels.iter().enumerate();
            let titled = levels.filter(|(_, level)| holds(&level.title));
            let spots = titled.map(|(level, _)| Spot { shelf, level });
            self.found.extend(spots.filter(|&spot| Some(spot) != numbered));
        }
    }
}
