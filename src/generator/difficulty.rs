//! The difficulties, and what each asks of the generator.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// How hard generated levels are. All fit in 11x11 squares, walls included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Two or three boxes, and about 15 pushes.
    Easy,
    /// Three or four boxes, and about 30 pushes.
    Medium,
    /// Four to seven boxes, and about 45 pushes.
    Hard,
}

/// A word that names no [`Difficulty`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no difficulty: choose easy, medium or hard")]
pub struct UnknownDifficulty(String);

/// The ranges from which a level's plan is drawn, and the work that it may take.
pub(super) struct Recipe {
    /// One is drawn, so a count that is listed twice is twice as common.
    pub boxes: &'static [u32],
    /// Of the floor, without the outer walls.
    pub width: RangeInclusive<u16>,
    pub height: RangeInclusive<u16>,
    /// A winner with fewer pushes is thrown away, and the work begins again.
    pub least_par: u32,
    /// Length is rewarded up to here and no further.
    pub wanted_par: u32,
    /// A ceiling keeps levels from scoring by length, and drawing it varies their length.
    pub most_par: RangeInclusive<u32>,
    /// Rooms with more solvable positions are given up: they are loose, and slow to judge.
    pub table_size: usize,
    /// Positions to examine for one level. Never time, which would differ between machines.
    pub work: usize,
}

impl Difficulty {
    /// Every difficulty, the easiest first. A later release may add more.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// The word that it prints as and is parsed from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    pub(super) const fn recipe(self) -> Recipe {
        match self {
            Self::Easy => Recipe {
                boxes: &[2, 3, 3],
                width: 6..=8,
                height: 5..=6,
                least_par: 10,
                wanted_par: 14,
                most_par: 12..=24,
                table_size: 2_000,
                // With more, rooms this small all evolve into the same few levels.
                work: 50_000,
            },
            Self::Medium => Recipe {
                boxes: &[3, 4],
                width: 6..=9,
                height: 5..=7,
                least_par: 20,
                wanted_par: 29,
                most_par: 30..=44,
                table_size: 4_000,
                work: 3_000_000,
            },
            Self::Hard => Recipe {
                boxes: &[4, 4, 5, 5, 5, 6, 6, 7],
                width: 7..=9,
                height: 6..=8,
                least_par: 30,
                wanted_par: 47,
                most_par: 48..=80,
                table_size: 8_000,
                work: 6_000_000,
            },
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = UnknownDifficulty;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.iter().copied().find(|difficulty| difficulty.name() == word);
        named.ok_or_else(|| UnknownDifficulty(word.to_owned()))
    }
}
