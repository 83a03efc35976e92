//! The kinds of level that can be generated: their style, and how hard they are.

use std::fmt;
use std::str::FromStr;

/// What generated levels look like, and what they ask of the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Style {
    /// A few boxes in one small, dense room.
    #[default]
    Rooms,
    /// One box, loops, and long ways round to get behind it.
    Maze,
    /// Walls, goals and boxes in a symmetric figure.
    Pattern,
    /// Rooms, doors and corridors, with a goal room to fill in order and boxes to park.
    Depot,
}

/// A word that names no [`Style`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no style: choose rooms, maze, pattern or depot")]
pub struct UnknownStyle(String);

impl Style {
    /// Every style, the default first. A later release may add more.
    pub const ALL: &[Self] = &[Self::Rooms, Self::Maze, Self::Pattern, Self::Depot];

    /// The word that it prints as and is parsed from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rooms => "rooms",
            Self::Maze => "maze",
            Self::Pattern => "pattern",
            Self::Depot => "depot",
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.iter().copied().find(|style| style.name() == word);
        named.ok_or_else(|| UnknownStyle(word.to_owned()))
    }
}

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
