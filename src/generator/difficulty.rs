//! How hard a generated level is.

use std::fmt;
use std::str::FromStr;

/// How hard generated levels are. The figures are those of the default style.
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
