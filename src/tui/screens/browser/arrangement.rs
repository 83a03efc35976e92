//! Which levels are listed, and in what order.

use rustc_hash::FxHashMap;

use super::facts::Facts;
use crate::session::{Address, LevelInfo, Session};
use crate::store::{LevelId, Summary};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arrangement {
    pub filter: Filter,
    pub column: Column,
    pub descends: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    Unsolved,
    InProgress,
    AbovePar,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Column {
    #[default]
    Number,
    Title,
    Size,
    Boxes,
    Par,
    Best,
    Stars,
}

impl Filter {
    pub fn next(self) -> Self {
        [Self::Unsolved, Self::InProgress, Self::AbovePar, Self::All][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["all", "unsolved", "in progress", "above par"][self as usize]
    }

    fn keeps(self, facts: &Facts) -> bool {
        match self {
            Self::All => true,
            Self::Unsolved => !facts.is_solved(),
            Self::InProgress => !facts.is_solved() && facts.summary.started,
            Self::AbovePar => facts.is_above_par(),
        }
    }
}

impl Column {
    pub fn next(self) -> Self {
        use Column::*;
        [Title, Size, Boxes, Par, Best, Stars, Number][self as usize]
    }

    pub fn heading(self) -> &'static str {
        ["#", "title", "size", "box", "par", "best", "★"][self as usize]
    }

    /// What a column of figures is sorted by, where that is known.
    fn figure(self, facts: &Facts, info: LevelInfo) -> Option<u32> {
        match self {
            Self::Number | Self::Title => None,
            Self::Size => Some(u32::from(info.width) * u32::from(info.height)),
            Self::Boxes => Some(info.boxes),
            Self::Par => facts.shown_par().map(|pushes| pushes.0),
            Self::Best => facts.best().map(|pushes| pushes.0),
            Self::Stars => facts.stars().map(|stars| stars.0.into()),
        }
    }
}

impl Arrangement {
    pub fn is_plain(self) -> bool {
        self == Self::default()
    }

    pub fn needs_progress(self) -> bool {
        self.filter != Filter::All
            || matches!(self.column, Column::Par | Column::Best | Column::Stars)
    }

    /// Sorts by `column`, or the other way round if it does so already.
    pub fn sort_by(&mut self, column: Column) {
        self.descends = column == self.column && !self.descends;
        self.column = column;
    }

    /// Levels without the figure come last, either way. No board is parsed here, so a filter leaves
    /// out the levels of a pack until it is identified.
    pub fn apply(
        self,
        addresses: &mut Vec<Address>,
        progress: &FxHashMap<LevelId, Summary>,
        session: &Session,
    ) {
        let known = |address: Address| {
            let info = session.packs[address.pack].infos.as_ref()?[address.level]?;
            let summary = progress.get(&info.id).copied().unwrap_or_default();
            Some((Facts { session, address, summary }, info))
        };
        if self.filter != Filter::All {
            addresses.retain(|&address| {
                known(address).is_some_and(|(facts, _)| self.filter.keeps(&facts))
            });
        }
        let title = |address: Address| &session.packs.level(address).title;
        match self.column {
            Column::Number => {}
            Column::Title => addresses.sort_by_cached_key(|&address| title_key(title(address))),
            column => {
                let sign = if self.descends { -1 } else { 1 };
                return addresses.sort_by_cached_key(|&address| {
                    let figure = known(address).and_then(|(facts, it)| column.figure(&facts, it));
                    figure.map_or(i64::MAX, |figure| sign * i64::from(figure))
                });
            }
        }
        if self.descends {
            addresses.reverse();
        }
    }
}

/// Sorts titles in either case, and numbers in them by value. To compare 100,000 titles pair by
/// pair, as `natord` does, can take most of a second.
fn title_key(title: &str) -> Vec<u8> {
    let title = title.to_lowercase();
    let mut key = Vec::with_capacity(title.len() + 4);
    for mut run in title.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            while let [b'0', rest @ ..] = run {
                run = rest;
            }
            key.extend([b'0', run.len().try_into().unwrap_or(u8::MAX)]);
        }
        key.extend(run);
    }
    key
}

#[test]
fn titles_sort_in_either_case_and_by_the_value_of_their_numbers() {
    let titles =
        ["", "0", "9", "10", "a", "B", "room 2", "Room 2b", "Room 010", "Room 11", "Rooms"];
    assert!(titles.map(title_key).is_sorted_by(|a, b| a < b));
}
