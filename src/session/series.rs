//! The packs that come from no file. Their boards are kept with the player's progress.

use std::time::{Duration, UNIX_EPOCH};

use rustc_hash::FxHashMap;

use crate::formats::{Collection, Level};
use crate::generator::{Difficulty, Style};
use crate::library::{Origin, Pack};
use crate::store::{Series, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeptPack {
    Daily,
    /// It has no levels, as its positions are those of other packs.
    Practice,
    Endless,
    Pasted,
}

/// A level to be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewLevel {
    /// For this many days since 1970.
    Daily(u64),
    Endless(Style, Difficulty),
}

impl KeptPack {
    pub fn of(series: Series) -> Self {
        match series {
            Series::Daily(_) => Self::Daily,
            Series::Endless(..) => Self::Endless,
            Series::Pasted => Self::Pasted,
        }
    }

    /// What saved places call it. No pack's name or absolute path begins so.
    pub fn source(self) -> String {
        format!(":{}", self.words()[0])
    }

    /// Its name, its title and its notes.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Daily => ["daily", "Daily", "One level a day, the same for everyone."],
            Self::Practice => {
                ["practice", "Practice", "Your own mistakes, until you make them no more."]
            }
            Self::Endless => {
                ["endless", "Endless", "Levels made as you play, each with a proven par."]
            }
            Self::Pasted => ["pasted", "Pasted before", "Levels that came from no file."],
        }
    }

    /// The levels kept so far, and where each comes from.
    pub(super) fn read(self, store: &Store) -> (Pack, Vec<Series>) {
        let (mut levels, mut origins) = (Vec::new(), Vec::new());
        let mut counts: FxHashMap<Series, usize> = FxHashMap::default();
        for kept in store.kept().iter().filter(|kept| Self::of(kept.series) == self) {
            let count = counts.entry(kept.series).or_default();
            *count += 1;
            let title = match kept.series {
                Series::Endless(style, difficulty) => {
                    format!("{} {count}", NewLevel::Endless(style, difficulty).title())
                }
                Series::Daily(_) | Series::Pasted => kept.title.clone(),
            };
            levels.push(Level::new(&title, &kept.start));
            origins.push(kept.series);
        }
        let [name, title, notes] = self.words();
        let collection = Collection {
            title: Some(title.into()),
            notes: notes.into(),
            levels,
            ..Default::default()
        };
        (Pack::new(name, Origin::Text, collection), origins)
    }
}

impl NewLevel {
    pub fn every_endless() -> impl Iterator<Item = Self> {
        let kinds = itertools::iproduct!(Style::ALL, Difficulty::ALL);
        kinds.map(|(&style, &difficulty)| Self::Endless(style, difficulty))
    }

    /// The date, or the kind of level.
    pub fn title(self) -> String {
        match self {
            Self::Daily(day) => {
                let midnight = UNIX_EPOCH + Duration::from_secs(day * 86_400);
                humantime::format_rfc3339(midnight).to_string().chars().take(10).collect()
            }
            Self::Endless(style, difficulty) => {
                let (initial, rest) = difficulty.name().split_at(1);
                format!("{}{rest} {style}", initial.to_uppercase())
            }
        }
    }
}

impl From<NewLevel> for Series {
    fn from(level: NewLevel) -> Self {
        match level {
            NewLevel::Daily(day) => Self::Daily(day),
            NewLevel::Endless(style, difficulty) => Self::Endless(style, difficulty),
        }
    }
}
