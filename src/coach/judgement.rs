//! The coach's words: counts, verdicts, hints and par. Each claims only what is proven.

use crate::analysis::{Count, Verdict};
use crate::rules::{Push, Pushes};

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
    pub fn proven(self) -> Option<N> {
        if let Self::Proven(par) = self { Some(par) } else { None }
    }

    /// The same claim, of the number in another form.
    pub fn map<M>(self, convert: impl FnOnce(N) -> M) -> Par<M> {
        match self {
            Self::Proven(par) => Par::Proven(convert(par)),
            Self::BestKnown(par) => Par::BestKnown(convert(par)),
        }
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
