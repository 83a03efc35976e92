//! The solutions of the open level, from wherever they come, and what can be done with one.

use std::time::Duration;

use itertools::Itertools;

use super::{Autoplay, Play};
use crate::formats::{Level, StoredGame};
use crate::game::{Game, Manner, through_last_push, title};
use crate::rules::{Metric, Move, Position, Solution};
use crate::solver::{Aim, Cancel, Limits, Solver};
use crate::store::{LevelName, SavedSolution, SolutionOrigin, Store};
use crate::words;

/// How long the game tries to shorten a solution.
const SHORTENING_TIME: Duration = Duration::from_secs(10);

/// Where a solution comes from, in the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SolutionSource {
    Player,
    PlayerWithHelp,
    File,
    Solver,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedSolution {
    pub finder: SolutionSource,
    pub solution: Solution,
    /// What the player's progress knows of it, if it is there.
    pub saved: Option<SavedSolution>,
}

impl ListedSolution {
    fn unsaved(finder: SolutionSource, solution: Solution) -> Self {
        Self { finder, solution, saved: None }
    }

    /// Whether it is in the player's progress.
    pub fn is_saved(&self) -> bool {
        self.saved.is_some()
    }

    /// Whether to play it is to be helped.
    pub fn is_help(&self) -> bool {
        self.finder != SolutionSource::Player
    }
}

/// Text for the clipboard.
pub struct Copied {
    pub text: String,
    /// What the player is told that it holds.
    pub what: String,
}

impl Play {
    /// The player's solutions and the file's, the best of each kind first.
    pub fn solutions(&self, store: &Store) -> Vec<ListedSolution> {
        let saved = store.solutions(self.id).into_iter().map(|it| ListedSolution {
            finder: if it.is_helped() {
                SolutionSource::PlayerWithHelp
            } else {
                SolutionSource::Player
            },
            solution: Solution::clone(&it.solution),
            saved: Some(it),
        });
        let saved = saved.collect_vec();
        let (level, start) = (self.level(), self.game().start());
        let pushed =
            level.games.iter().filter_map(|it| Solution::replay(start, it.steps().ok()?).ok());
        let pulled = level.reverse_games.iter().filter_map(|it| Game::won_in_reverse(start, it));
        let stored = pushed
            .chain(pulled)
            .map(|solution| ListedSolution::unsaved(SolutionSource::File, solution));
        let is_new = |it: &ListedSolution| saved.iter().all(|saved| saved.solution != it.solution);
        let stored = stored.filter(|it| it.solution.pushes().0 > 0 && is_new(it)).collect_vec();
        let all = saved.into_iter().chain(stored);
        let order =
            |it: &ListedSolution| (it.finder, it.solution.metrics().rank(self.coach.metric()));
        all.sorted_by_cached_key(order).dedup().collect()
    }

    /// The solutions that the player has reached without help.
    fn own_solutions(&self, store: &Store) -> Vec<Solution> {
        let all = store.solutions(self.id).into_iter();
        all.filter(|saved| !saved.is_helped())
            .map(|saved| Solution::clone(&saved.solution))
            .collect()
    }

    /// Whether the player has made `moves` from the start without help, as far as their last push.
    pub(in crate::session) fn is_own(&self, moves: &[Move], store: &Store) -> bool {
        let moves = through_last_push(moves);
        self.game().has_played_alone(moves)
            || self.own_solutions(store).iter().any(|own| own.moves().starts_with(moves))
    }

    /// The coach's solution from where it stands, which must be the start.
    pub fn solvers_solution(&self) -> Option<ListedSolution> {
        let solution = Solution::from_pushes(self.game().start(), self.coach.plan()?)?;
        Some(ListedSolution::unsaved(SolutionSource::Solver, solution))
    }

    /// The solution that came with the level, or else the player's best.
    pub fn replayable(&self, store: &Store) -> Option<ListedSolution> {
        let best = || Some(Solution::clone(&store.record(self.id)?.best(Metric::Pushes)?.solution));
        let solution = self.stored_solution.clone().or_else(best).filter(|it| it.pushes().0 > 0)?;
        let is_own = self.own_solutions(store).contains(&solution);
        Some(ListedSolution::unsaved(
            if is_own { SolutionSource::Player } else { SolutionSource::File },
            solution,
        ))
    }

    /// Plays `listed` for the player to watch, after a restart, so that undo brings the attempt back.
    pub fn replay(&mut self, listed: &ListedSolution) {
        self.attempt.jump(Game::restart);
        self.attempt.annotate(|game| game.recall_mistakes(listed.solution.moves()));
        self.aid = None;
        self.win = None;
        self.autoplay = Some(Autoplay::replaying(listed.solution.clone(), listed.is_help()));
    }

    /// Stands at the start with all of `listed` to redo.
    pub fn step_through(&mut self, listed: &ListedSolution) {
        self.restart();
        self.go_to(listed.solution.moves(), 0, listed.is_help());
    }

    pub fn rename_solution(&self, listed: &ListedSolution, name: &str, store: &mut Store) {
        if let Some(saved) = &listed.saved {
            store.rename_solution(self.game().start(), saved, name);
        }
    }

    pub fn delete_solution(&self, listed: &ListedSolution, store: &mut Store) {
        if let Some(saved) = &listed.saved {
            store.delete_solution(self.game().start(), saved);
        }
    }

    pub(in crate::session) fn shortening(&self, from: &Solution) -> Shortening {
        let start = self.game().start().clone();
        Shortening {
            start,
            is_draft: self.is_draft,
            name: self.name(),
            from: from.clone(),
            metric: self.coach.metric(),
        }
    }

    /// The level with the moves made.
    pub fn copy(&self) -> Copied {
        let game = self.game();
        let kind = if game.is_won() { "Solution" } else { "Snapshot" };
        let mut stored = StoredGame::new(title(kind, game.is_helped()), game.moves());
        if let Some(solution) = game.solution().filter(|_| game.manner() == Manner::Guessed) {
            // A title cannot tell that, and the copy must not come back clean.
            stored = SavedSolution::new(solution, Manner::Guessed, SolutionOrigin::Played)
                .to_stored(None);
        }
        self.copy_with(stored, &words::counted(game.moves().len(), "move"))
    }

    pub fn copy_reverse(&self) -> Option<Copied> {
        let reverse = self.game().reverse()?;
        let (title, line) = (title("Snapshot", reverse.is_helped()), reverse.played());
        let pulls = words::counted(reverse.pulls().0 as usize, "pull");
        Some(self.copy_with(StoredGame::reverse(&title, line, line.len()), &pulls))
    }

    pub fn copy_solution(&self, listed: &ListedSolution) -> Copied {
        let plain =
            || StoredGame::new(title("Solution", listed.is_help()), listed.solution.moves());
        let stored = listed.saved.as_ref().map_or_else(plain, |saved| saved.to_stored(None));
        self.copy_with(stored, "this solution")
    }

    fn copy_with(&self, game: StoredGame, what: &str) -> Copied {
        let mut level = self.bare_level();
        level.games.push(game);
        Copied { text: level.to_string(), what: format!("the level and {what}") }
    }

    /// The level with its title and author, and no notes or games.
    pub(in crate::session) fn bare_level(&self) -> Level {
        let mut level = Level::new(&self.level().title, self.game().start());
        level.author.clone_from(&self.level().author);
        level
    }
}

/// A solution to shorten, with its level, which may be closed by the time that it is done.
pub struct Shortening {
    pub start: Position,
    pub is_draft: bool,
    pub name: LevelName,
    from: Solution,
    metric: Metric,
}

impl Shortening {
    pub fn run(&self, cancel: &Cancel) -> Solution {
        let aim = match self.metric {
            Metric::Pushes => Aim::FewestPushesThenMoves,
            Metric::Moves => Aim::FewestMoves,
        };
        let limits = Limits { aim, time: Some(SHORTENING_TIME), ..Limits::default() };
        let mut solver = Solver::new(self.start.board());
        let report = solver.improve(&self.start, &self.from, &limits, cancel, |_| {});
        report.outcome.solution().unwrap_or(&self.from).clone()
    }

    /// The length of `found` in words, if it is shorter than the solution that was given.
    pub fn gain(&self, found: &Solution) -> Option<String> {
        let is_better = found.metrics().rank(self.metric) < self.from.metrics().rank(self.metric);
        let (pushes, moves) = found.length();
        (is_better && found.length() != self.from.length())
            .then(|| format!("{} and {}", words::pushes(pushes), words::counted(moves, "move")))
    }
}
