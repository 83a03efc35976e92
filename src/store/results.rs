//! The best solutions of a level, with the player's own kept apart from the helped.

use crate::rules::{Position, Pushes, Solution};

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

/// The best solution by each measure. The other measure breaks ties.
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

impl Results {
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
    pub(super) fn of(solution: Solution) -> Self {
        Self { by_pushes: solution.clone(), by_moves: solution }
    }

    pub(super) fn score(&self) -> Score {
        Score { pushes: self.by_pushes.pushes(), moves: self.by_moves.moves().len() }
    }

    fn merge(self, new: Self) -> Self {
        use std::cmp::min_by_key;
        Self {
            by_pushes: min_by_key(self.by_pushes, new.by_pushes, Solution::length),
            by_moves: min_by_key(self.by_moves, new.by_moves, |it| (it.moves().len(), it.pushes())),
        }
    }
}
