//! The level that is open: its game, its coach and what the player has asked of it.

use std::cell::OnceCell;

use super::autoplay::Autoplay;
use super::shelves::{Shelves, Spot};
use super::tracked::TrackedGame;
use crate::coach::{Activity, Coach, Hint, Verdict};
use crate::formats::Diagnostic;
use crate::game::Game;
use crate::rules::{Push, Solution, Square};
use crate::store::{LevelId, Store, Summary};

pub struct Play {
    pub spot: Spot,
    pub id: LevelId,
    pub attempt: TrackedGame,
    pub coach: Coach,
    /// The shortest right solution that came with the level.
    pub stored_solution: Option<Solution>,
    pub aid: Option<Aid>,
    pub autoplay: Option<Autoplay>,
    pub win: Option<Win>,
    /// The solution that the attempt and its reverse game make together.
    pub meeting: Option<Solution>,
    /// What is saved of this level.
    pub summary: Summary,
    pub(super) dead_squares: OnceCell<Vec<Square>>,
}

/// What the player has asked the coach for. It is shown, or done, as soon as the coach knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aid {
    /// `moves` is how many the player had made on asking.
    Hint {
        gentle: bool,
        moves: usize,
        /// It holds still, though the coach may find a better one.
        shown: Option<Box<Hint>>,
    },
    Costs(Vec<(Push, Option<Verdict>)>),
    Rewind,
}

/// How a level was won.
#[derive(Clone, Copy, Debug)]
pub struct Win {
    pub helped: bool,
    /// Whether it beat an earlier solution.
    pub new_best: bool,
    /// Whether the player has put its card away to look at the board.
    pub dismissed: bool,
}

impl Play {
    /// Opens the level at `spot` as the player left it.
    pub fn open(shelves: &Shelves, spot: Spot, store: &Store) -> Result<Self, Diagnostic> {
        let level = shelves.level(spot);
        let start = level.position()?;
        let id = LevelId::of(&start);
        let mut game = store.resume(&start);
        let summary = store.summary(id);
        if !summary.started && !store.is_solved(id) {
            game = Game::saved_in(level, &start);
        }
        let mut coach = Coach::new(&start, summary.par.or(shelves.par(spot)));
        let stored = level
            .games
            .iter()
            .filter_map(|stored| Solution::replay(&start, stored.steps().ok()?).ok());
        let stored_solution = stored.min_by_key(Solution::length);
        let results = store.results(id);
        let reached = results.iter().flat_map(|results| results.own.iter().chain(&results.helped));
        for solution in
            reached.flat_map(|bests| [&bests.by_moves, &bests.by_pushes]).chain(&stored_solution)
        {
            coach.offer(solution);
        }
        let meeting = game.meeting();
        let attempt = TrackedGame::new(game);
        let (aid, autoplay, win) = (None, None, None);
        Ok(Self {
            spot,
            id,
            attempt,
            coach,
            stored_solution,
            aid,
            autoplay,
            win,
            meeting,
            summary,
            dead_squares: OnceCell::new(),
        })
    }

    pub fn game(&self) -> &Game {
        self.attempt.game()
    }

    /// The hint on show, and whether it is a gentle one.
    pub fn hint(&self) -> Option<(&Hint, bool)> {
        match &self.aid {
            Some(Aid::Hint { shown: Some(hint), gentle, .. }) => Some((hint, *gentle)),
            _ => None,
        }
    }

    pub fn coach_is_working(&self) -> bool {
        matches!(self.coach.activity(), Activity::Searching { .. } | Activity::Pondering)
    }

    /// What a replay shows: the solution that came with the level, or else the player's best.
    pub fn replayable(&self, store: &Store) -> Option<Solution> {
        self.stored_solution.clone().or_else(|| best_solution(store, self.id))
    }
}

fn best_solution(store: &Store, id: LevelId) -> Option<Solution> {
    let results = store.results(id)?;
    results
        .own
        .into_iter()
        .chain(results.helped)
        .map(|bests| bests.by_pushes)
        .min_by_key(Solution::length)
}
