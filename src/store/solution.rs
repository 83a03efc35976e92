//! A solution in the player's progress, and what is known of how it came there.

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::formats::{StoredGame, printable};
use crate::game::{Manner, tells_of_help, title};
use crate::rules::{Metric, Move, Solution};

/// A solution in the player's progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedSolution {
    /// It is shared, as it may hold millions of moves.
    pub solution: Arc<Solution>,
    pub manner: Manner,
    pub origin: SolutionOrigin,
    /// It is empty until the player or a file gives one.
    pub name: String,
    pub date: Option<Date>,
    /// What a level file said under its moves.
    pub notes: String,
}

/// How a solution came into the player's progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SolutionOrigin {
    Played,
    /// Auto-solve or a replay made its last push.
    Watched,
    Pasted,
    Imported,
    Shortened,
    /// It was saved before origins were.
    Unknown,
}

/// A time, in whole seconds since 1970. It prints as `2026-01-31 18:04:00`, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(u64);

impl SavedSolution {
    /// A solution that is reached now.
    pub fn new(solution: Solution, manner: Manner, origin: SolutionOrigin) -> Self {
        Self {
            solution: Arc::new(solution),
            manner,
            origin,
            name: String::new(),
            date: Some(Date::now()),
            notes: String::new(),
        }
    }

    /// The `solution` of a file, with what `stored` says of it. Our own last note tells its origin
    /// and its manner. Without that note it is clean, unless its title tells of help.
    pub fn from_stored(solution: Solution, stored: &StoredGame) -> Self {
        let (notes, last) = stored.notes.rsplit_once('\n').unwrap_or(("", &stored.notes));
        let mut stories = SolutionOrigin::ALL.into_iter().cartesian_product(Manner::ALL);
        let story = stories.find(|&(origin, manner)| last == origin_note(origin, manner));
        let by_title = if tells_of_help(&stored.title) { Manner::Helped } else { Manner::Clean };
        let (origin, manner) = story.unwrap_or((SolutionOrigin::Imported, by_title));
        let mut saved = Self::new(solution, manner, origin);
        if story.is_some() || stored.field("Date").is_some() {
            saved.date = stored.field("Date").and_then(Date::parse);
        }
        saved.notes = if story.is_some() { notes } else { &stored.notes }.to_owned();
        let kind = stored.title.replace(", my fewest", ", fewest");
        let kind = kind.split(", fewest").next().unwrap_or_default();
        if !["Solution", "Snapshot", "SaveGame"].contains(&kind.trim_end_matches(" with help")) {
            saved.name = printable(&stored.title);
        }
        saved
    }

    /// It as a file stores it. With no name of its own, its title tells what it is `best_by`.
    pub fn to_stored(&self, best_by: Option<Metric>) -> StoredGame {
        let claim =
            best_by.map(|metric| format!(", my fewest {}", metric.name())).unwrap_or_default();
        let unnamed = title("Solution", self.is_helped()) + &claim;
        let title = if self.name.is_empty() { &unnamed } else { &self.name };
        let mut stored = StoredGame::new(title, self.solution.moves());
        stored.notes.clone_from(&self.notes);
        let date = self.date.filter(|_| stored.field("Date").is_none());
        let date = date.map(|date| format!("Date: {date}"));
        let ours = date.into_iter().chain([origin_note(self.origin, self.manner)]);
        stored.notes = self.notes.lines().map(str::to_owned).chain(ours).join("\n");
        stored
    }

    pub fn is_helped(&self) -> bool {
        self.manner == Manner::Helped
    }

    /// The lower, the better by `metric`.
    pub fn rank(&self, metric: Metric) -> impl Ord + Copy + use<> {
        self.solution.metrics().rank(metric)
    }

    /// What tells it from the other solutions of its level.
    pub fn key(&self) -> (&[Move], bool) {
        (self.solution.moves(), self.is_helped())
    }

    /// Takes what is new in `again`, which is this solution reached once more.
    pub(super) fn merge(&mut self, again: &Self) {
        use SolutionOrigin::{Pasted, Shortened, Watched};
        // To watch or to paste a solution is not to play it again.
        if !matches!(again.origin, Watched | Pasted | Shortened) {
            self.manner = self.manner.max(again.manner);
            if matches!(self.origin, Watched | Shortened) {
                self.origin = again.origin;
            }
        }
        if self.name.is_empty() {
            self.name.clone_from(&again.name);
        }
        if self.notes.is_empty() {
            self.notes.clone_from(&again.notes);
        }
    }
}

impl SolutionOrigin {
    const ALL: [Self; 6] =
        [Self::Played, Self::Watched, Self::Pasted, Self::Imported, Self::Shortened, Self::Unknown];

    pub fn name(self) -> &'static str {
        ["played", "watched", "pasted", "imported", "shortened", "unknown"][self as usize]
    }
}

fn origin_note(origin: SolutionOrigin, manner: Manner) -> String {
    let manner = match manner {
        Manner::Helped => ", with help",
        Manner::Guessed => ", with pushes taken back",
        Manner::Clean => "",
    };
    format!("Origin: {}{manner}", origin.name())
}

impl Date {
    const DAY: u64 = 86_400;
    /// The last second of the year 9999, past which no date can be printed.
    const LAST: u64 = 253_402_300_799;

    pub(super) fn now() -> Self {
        Self::of(SystemTime::now())
    }

    fn of(time: SystemTime) -> Self {
        Self(time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs()).min(Self::LAST))
    }

    /// Reads what [`std::fmt::Display`] wrote, or a day alone.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let midnight = || humantime::parse_rfc3339_weak(&format!("{text} 00:00:00"));
        humantime::parse_rfc3339_weak(text).or_else(|_| midnight()).ok().map(Self::of)
    }

    /// How many days lie between 1970 and it.
    pub(super) fn day(self) -> u64 {
        self.0 / Self::DAY
    }
}

impl std::fmt::Display for Date {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(self.0));
        formatter.pad(&text.to_string().replace('T', " ").replace('Z', ""))
    }
}
