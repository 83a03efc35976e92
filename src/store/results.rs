//! The best solutions of a level, with the player's own kept apart from the helped.

use crate::rules::{Metric, Position, Pushes, Solution};

/// What a level was called when it was solved. It plays no part in the level's identity.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LevelName {
    pub pack: String,
    pub title: String,
}

/// A solved level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    pub start: Position,
    pub name: LevelName,
    /// Reached alone.
    pub own: Option<Bests>,
    /// Reached with help.
    pub helped: Option<Bests>,
}

/// A solution that the player has reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reached {
    pub solution: Solution,
    pub helped: bool,
}

/// The best solution by each metric. The other counts break ties.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bests {
    pub by_pushes: Solution,
    pub by_moves: Solution,
}

/// The fewest pushes and the fewest moves, which may come from different solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub pushes: Pushes,
    pub moves: usize,
}

impl Reached {
    /// `known`, and after them those of `new` that are not among them.
    pub(super) fn union(mut known: Vec<Self>, new: Vec<Self>) -> Vec<Self> {
        for reached in new {
            if !known.contains(&reached) {
                known.push(reached);
            }
        }
        known
    }
}

impl Results {
    pub(super) fn of(start: &Position, name: &LevelName, reached: Reached) -> Self {
        let bests = Some(Bests { by_pushes: reached.solution.clone(), by_moves: reached.solution });
        let (own, helped) = if reached.helped { (None, bests) } else { (bests, None) };
        Self { start: start.clone(), name: name.clone(), own, helped }
    }

    /// The best of `solutions`, if there are any.
    pub(super) fn best_of(
        start: &Position,
        name: &LevelName,
        solutions: Vec<Reached>,
    ) -> Option<Self> {
        let each = solutions.into_iter().map(|reached| Self::of(start, name, reached));
        each.reduce(|known, new| new.merged_into(Some(known)))
    }

    /// The best solutions. One that is best by both metrics comes twice.
    pub fn reached(&self) -> impl Iterator<Item = Reached> {
        [(&self.own, false), (&self.helped, true)].into_iter().flat_map(|(bests, helped)| {
            let solutions = bests.iter().flat_map(|bests| [&bests.by_pushes, &bests.by_moves]);
            solutions.map(move |solution| Reached { solution: solution.clone(), helped })
        })
    }

    /// Each different solution, with a title for it.
    pub fn solutions(&self) -> Vec<(&'static str, &Solution)> {
        let kinds = [
            (&self.own, ["Solution", "Solution, fewest pushes", "Solution, fewest moves"]),
            (
                &self.helped,
                [
                    "Solution with help",
                    "Solution with help, fewest pushes",
                    "Solution with help, fewest moves",
                ],
            ),
        ];
        let mut solutions = Vec::new();
        for (bests, [only, pushes, moves]) in kinds {
            match bests {
                Some(it) if it.by_pushes == it.by_moves => solutions.push((only, &it.by_pushes)),
                Some(it) => solutions.extend([(pushes, &it.by_pushes), (moves, &it.by_moves)]),
                None => {}
            }
        }
        solutions
    }

    /// The best of `known` and these, under the known name. No order of merging loses a record.
    pub(super) fn merged_into(self, known: Option<Self>) -> Self {
        let Some(known) = known else { return self };
        let merge = |known: Option<Bests>, new| known.into_iter().chain(new).reduce(Bests::merge);
        Self { own: merge(known.own, self.own), helped: merge(known.helped, self.helped), ..known }
    }
}

impl Bests {
    pub(super) fn score(&self) -> Score {
        Score { pushes: self.by_pushes.pushes(), moves: self.by_moves.moves().len() }
    }

    fn merge(self, new: Self) -> Self {
        let best = |known, new, metric| {
            std::cmp::min_by_key(known, new, |it: &Solution| it.metrics().rank(metric))
        };
        Self {
            by_pushes: best(self.by_pushes, new.by_pushes, Metric::Pushes),
            by_moves: best(self.by_moves, new.by_moves, Metric::Moves),
        }
    }
}
