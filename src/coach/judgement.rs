//! The coach's words: counts, verdicts, hints, par and stars. Each claims only what is proven.

use std::fmt;

use crate::rules::{Push, Pushes};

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
    pub(super) fn within(least: u32, most: Option<u32>) -> Self {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No other push leads to a shorter solution.
    Best,
    /// The shortest solution grows by this much.
    Wastes(u32),
    /// No solution is left.
    Fatal,
}

impl Verdict {
    /// The verdict on a push that `spent` so much between these counts, if they prove one. A push
    /// from a dead position has none.
    pub(super) fn between(before: Count, spent: u32, after: Count) -> Option<Self> {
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

/// A push that the player made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judged {
    /// Which push, counted from 1.
    pub number: u32,
    pub push: Push,
    /// `None` until it is proven, and for a push made in a dead position.
    pub verdict: Option<Verdict>,
    /// Where moves count, by how many the walk to it was longer than the shortest.
    pub detour: u32,
}

impl Judged {
    /// Whether it was a best push, and only the walk to it cost something.
    pub fn is_mere_detour(self) -> bool {
        self.verdict == Some(Verdict::Wastes(self.detour))
    }
}

/// The last position of the attempt that is known to be solvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rewind {
    /// How many pushes lead to it.
    pub pushes: Pushes,
    /// Whether it is proven that the very next push was fatal.
    pub sure: bool,
}

/// The pushes, or the moves, to beat on a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Par<N = Pushes> {
    /// The minimum.
    Proven(N),
    /// The shortest solution found, which may not be the minimum.
    BestKnown(N),
}

impl Par<u32> {
    /// The par of a level with this `count`, if a solution is known.
    pub(super) fn of(count: Count) -> Option<Self> {
        match count {
            Count::Exact(par) => Some(Self::Proven(par)),
            count => count.most().map(Self::BestKnown),
        }
    }
}

impl<N> Par<N> {
    /// The same claim, of the number in another form.
    pub fn map<M>(self, convert: impl FnOnce(N) -> M) -> Par<M> {
        match self {
            Self::Proven(par) => Par::Proven(convert(par)),
            Self::BestKnown(par) => Par::BestKnown(convert(par)),
        }
    }
}

/// The reward for a solution, from one to three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stars(pub u8);

impl Stars {
    /// Help earns one star. Alone, par earns three; two go to a solution within a quarter of par
    /// or two pushes of it, and to any solution of a level whose minimum is not proven.
    pub fn earned(pushes: Pushes, par: Option<Par>, helped: bool) -> Self {
        Self(match par {
            _ if helped => 1,
            Some(Par::Proven(par)) if pushes <= par => 3,
            Some(Par::Proven(par)) if pushes.0 - par.0 > (par.0 / 4).max(2) => 1,
            _ => 2,
        })
    }
}

/// An attempt, looked back on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// The count at the start and after each push.
    pub counts: Vec<Count>,
    /// The pushes that are proven to have cost something, in order.
    pub mistakes: Vec<Mistake>,
}

/// A push that cost something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Which push, counted from 1.
    pub number: u32,
    pub push: Push,
    pub verdict: Verdict,
    /// The first push of the best solution known from before the mistake.
    pub better: Option<Push>,
    /// See [`Judged::detour`].
    pub detour: u32,
}

impl From<&Mistake> for Judged {
    fn from(&Mistake { number, push, verdict, detour, .. }: &Mistake) -> Self {
        Self { number, push, verdict: Some(verdict), detour }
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

    #[test]
    fn only_proven_par_without_help_earns_three_stars() {
        let stars = |pushes, par, helped| Stars::earned(Pushes(pushes), par, helped).0;
        let proven = |pushes| Some(Par::Proven(Pushes(pushes)));
        assert_eq!([20, 24, 26].map(|pushes| stars(pushes, proven(20), false)), [3, 2, 1]);
        assert_eq!([3, 5, 7].map(|pushes| stars(pushes, proven(3), false)), [3, 2, 1]);
        assert_eq!(stars(20, proven(20), true), 1);
        assert_eq!(stars(20, Some(Par::BestKnown(Pushes(20))), false), 2);
        assert_eq!(stars(20, None, false), 2);
    }
}
