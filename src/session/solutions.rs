//! The solutions of the open level, from wherever they come, and what can be done with one.

use std::time::Duration;

use itertools::Itertools;

use super::autoplay::Autoplay;
use super::limits::limits;
use super::state::Session;
use super::work::{News, Request, Shortening};
use crate::formats::StoredGame;
use crate::game::{Game, title};
use crate::rules::{Metric, Solution};
use crate::solver::{Aim, Cancel, Limits, Solver};
use crate::store::{LevelName, Reached};
use crate::words;

/// How long the game tries to shorten a solution.
const SHORTENING_TIME: Duration = Duration::from_secs(10);

/// Where a solution comes from, in the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finder {
    Player,
    PlayerWithHelp,
    File,
    Solver,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub finder: Finder,
    pub solution: Solution,
}

impl Listed {
    /// Whether it is in the player's progress.
    pub fn is_saved(&self) -> bool {
        self.finder <= Finder::PlayerWithHelp
    }

    /// Whether to play it is to be helped.
    pub fn is_help(&self) -> bool {
        self.finder != Finder::Player
    }
}

impl Session {
    /// The player's solutions and the file's, the best of each kind first. It may read files.
    pub fn read_solutions(&mut self) -> Vec<Listed> {
        let saved = self.store.solutions(self.play.id).into_iter().map(|it| Listed {
            finder: if it.helped { Finder::PlayerWithHelp } else { Finder::Player },
            solution: it.solution,
        });
        let saved = saved.collect_vec();
        let (level, start) = (self.shelves.level(self.play.spot), self.play.game().start());
        let pushed =
            level.games.iter().filter_map(|it| Solution::replay(start, it.steps().ok()?).ok());
        let pulled = level.reverse_games.iter().filter_map(|it| Game::won_in_reverse(start, it));
        let stored = pushed.chain(pulled).map(|solution| Listed { finder: Finder::File, solution });
        let is_new = |it: &Listed| saved.iter().all(|saved| saved.solution != it.solution);
        let stored = stored.filter(|it| it.solution.pushes().0 > 0 && is_new(it)).collect_vec();
        let all = saved.into_iter().chain(stored);
        let order = |it: &Listed| (it.finder, it.solution.metrics().rank(self.settings.metric));
        all.sorted_by_cached_key(order).dedup().collect()
    }

    /// The solutions that the player has reached without help. It may read files.
    pub(super) fn own_solutions(&mut self) -> Vec<Solution> {
        let all = self.store.solutions(self.play.id).into_iter();
        all.filter(|reached| !reached.helped).map(|reached| reached.solution).collect()
    }

    /// The coach's solution from where it stands, which must be the start.
    pub fn solvers_solution(&self) -> Option<Listed> {
        let solution = Solution::from_pushes(self.play.game().start(), self.play.coach.plan()?)?;
        Some(Listed { finder: Finder::Solver, solution })
    }

    /// Plays `listed` for the player to watch, after a restart.
    pub fn replay_listed(&mut self, listed: &Listed) {
        self.play.attempt.jump(Game::restart);
        (self.play.aid, self.play.win) = (None, None);
        self.play.autoplay = Some(Autoplay::replaying(listed.solution.clone(), listed.is_help()));
    }

    /// Stands at the start with all of `listed` to redo.
    pub fn step_through(&mut self, listed: &Listed) {
        self.restart();
        self.go_to(listed.solution.moves(), 0, listed.is_help());
    }

    /// The level with `listed`, as text for the clipboard.
    pub fn copy_solution(&mut self, listed: &Listed) -> String {
        let stored = StoredGame::new(title("Solution", listed.is_help()), listed.solution.moves());
        self.copy_with(stored, "this solution")
    }

    pub fn delete_solution(&mut self, listed: &Listed) {
        let reached = Reached { solution: listed.solution.clone(), helped: listed.is_help() };
        self.store.delete_solution(self.play.game().start(), &self.level_name(), &reached);
    }

    /// Has `listed` shortened in the background, unless another solution is.
    pub fn shorten(&mut self, listed: &Listed) {
        if !std::mem::replace(&mut self.is_shortening, true) {
            let (start, name) = (self.play.game().start().clone(), self.level_name());
            let job = Shortening {
                start,
                name,
                from: listed.solution.clone(),
                metric: self.settings.metric,
            };
            self.requests.push(Request::Shorten(Box::new(job)));
        }
    }

    /// A shorter solution is the solver's work, so it is saved as one with help.
    pub(super) fn keep_shortened(&mut self, job: &Shortening, solution: Solution) {
        self.is_shortening = false;
        let is_better = solution.metrics().rank(job.metric) < job.from.metrics().rank(job.metric);
        if !is_better || solution.length() == job.from.length() {
            return self.notices.say("No shorter solution was found.");
        }
        let (pushes, moves) = solution.length();
        let length = format!("{} and {}", words::pushes(pushes), words::counted(moves, "move"));
        self.notices.say(format!("Shortened to {length}, and saved as a solution with help."));
        self.play.coach.offer(&solution);
        // The player may be trying a draft by now, whose store saves nothing.
        let store = self.editing.real_store.as_mut().unwrap_or(&mut self.store);
        store.save_solution(&job.start, &job.name, Reached { solution, helped: true });
    }

    pub(super) fn level_name(&self) -> LevelName {
        let pack = self.shelves[self.play.spot.shelf].pack.title.clone();
        LevelName { pack, title: self.shelves.level(self.play.spot).title.clone() }
    }
}

/// Does the work of [`Request::Shorten`].
pub fn shorten(job: Box<Shortening>) -> News {
    let aim = match job.metric {
        Metric::Pushes => Aim::FewestPushesThenMoves,
        Metric::Moves => Aim::FewestMoves,
    };
    let limits = Limits { aim, ..limits(SHORTENING_TIME) };
    let mut solver = Solver::new(job.start.board());
    let report = solver.improve(&job.start, &job.from, &limits, &Cancel::new(), |_| {});
    let solution = report.outcome.solution().unwrap_or(&job.from).clone();
    News::Shortened(job, solution)
}
