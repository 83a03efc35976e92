//! How far a position is from solved, and what a push costs. Each claims only what is proven.

use std::fmt;

/// The fewest pushes, or moves, that solve a position, as far as they are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// The minimum.
    Exact(u32),
    /// The minimum is at least the first, and a solution with the second is known.
    Between(u32, u32),
    /// No solution is known, and there may be none.
    AtLeast(u32),
    /// There is no solution.
    Dead,
}

impl Count {
    /// What is known if the minimum is at least `least`, and the best solution known has `most`.
    pub(crate) fn within(least: u32, most: Option<u32>) -> Self {
        match most {
            None => Self::AtLeast(least),
            Some(most) if most <= least => Self::Exact(most),
            Some(most) => Self::Between(least, most),
        }
    }

    /// What every solution needs at least; `None` if there is no solution.
    pub fn least(self) -> Option<u32> {
        match self {
            Self::Exact(least) | Self::Between(least, _) | Self::AtLeast(least) => Some(least),
            Self::Dead => None,
        }
    }

    /// The count of the best solution known.
    pub fn most(self) -> Option<u32> {
        match self {
            Self::Exact(most) | Self::Between(_, most) => Some(most),
            Self::AtLeast(_) | Self::Dead => None,
        }
    }

    /// Whether no search can change it.
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Exact(_) | Self::Dead)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(count) => write!(formatter, "{count}"),
            Self::Between(least, most) => write!(formatter, "{least}-{most}"),
            Self::AtLeast(least) => write!(formatter, "at least {least}"),
            Self::Dead => write!(formatter, "Dead end"),
        }
    }
}

/// What a push costs. Where moves count, the walk that leads to it is a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// No other push leads to a shorter solution.
    Best,
    /// It is costly: the shortest solution grows by this much.
    Wastes(u32),
    /// No solution is left.
    Fatal,
}

impl Verdict {
    /// The verdict on a push that `spent` so much between these counts, if they prove one. A push
    /// from a dead position has none.
    pub(crate) fn between(before: Count, spent: u32, after: Count) -> Option<Self> {
        match (before, after) {
            (Count::Exact(_) | Count::Between(..), Count::Dead) => Some(Self::Fatal),
            (Count::Exact(before), Count::Exact(after)) => match after + spent - before {
                0 => Some(Self::Best),
                wasted => Some(Self::Wastes(wasted)),
            },
            _ => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Best => write!(formatter, "best"),
            Self::Wastes(wasted) => write!(formatter, "+{wasted}"),
            Self::Fatal => write!(formatter, "fatal"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_verdicts_read_as_the_screen_shows_them() {
        let (few, many) = (12, 18);
        let counts =
            [Count::Exact(few), Count::Between(few, many), Count::AtLeast(few), Count::Dead];
        assert_eq!(counts.map(|it| it.to_string()), ["12", "12-18", "at least 12", "Dead end"]);
        let verdicts = [Verdict::Best, Verdict::Wastes(2), Verdict::Fatal];
        assert_eq!(verdicts.map(|it| it.to_string()), ["best", "+2", "fatal"]);
    }
}
