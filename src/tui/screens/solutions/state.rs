//! The rows of the list.

use crate::coach::Count;
use crate::game::Game;
use crate::session::{ListedSolution, Session, SolutionSource};
use crate::tui::widgets::field::TextField;
use crate::tui::widgets::list::List;

pub struct Solutions {
    pub rows: Vec<ListedSolution>,
    pub list: List,
    pub is_deleting: bool,
    /// The name that is being typed for the chosen solution.
    pub name: Option<TextField>,
    /// The coach follows this, and so works on a solution of the whole level.
    pub at_start: Game,
    /// What the rows were made from: the coach's count, and whether a solution was being shortened.
    seen: (Option<Count>, bool),
}

impl Solutions {
    pub fn open(session: &mut Session) -> Self {
        session.play.cancel();
        let at_start = Game::new(session.play.game().start().clone());
        session.settle(Some(&at_start));
        let (rows, list) = (Vec::new(), List::default());
        let mut screen =
            Self { rows, list, is_deleting: false, name: None, at_start, seen: (None, false) };
        screen.list_anew(session);
        screen
    }

    pub fn chosen(&self) -> Option<&ListedSolution> {
        self.rows.get(self.list.cursor)
    }

    pub fn catch_up(&mut self, session: &mut Session) {
        if self.seen != (session.play.coach.count(), session.is_shortening()) {
            self.list_anew(session);
        }
    }

    /// Makes the rows. The cursor stays on its solution, if that is still there.
    pub fn list_anew(&mut self, session: &mut Session) {
        let chosen = self.chosen().cloned();
        self.seen = (session.play.coach.count(), session.is_shortening());
        let (play, store) = session.play_with_store();
        self.rows = play.solutions(store);
        // The coach learns the solutions above, so it has one of its own only if that is shorter
        // than them all, or proven to be the shortest.
        let is_proven = self.seen.0.is_some_and(Count::is_proven);
        let count = |it: &ListedSolution| it.solution.metrics().count(session.settings.metric);
        let is_news = |solvers: &ListedSolution| {
            is_proven || self.rows.iter().all(|it| count(solvers) < count(it))
        };
        let solvers = session.play.solvers_solution().filter(is_news);
        self.rows.extend(solvers);
        let place = self.rows.iter().position(|listed| {
            chosen
                .as_ref()
                .is_some_and(|it| (it.finder, &it.solution) == (listed.finder, &listed.solution))
        });
        self.list.cursor = place.unwrap_or(self.list.cursor);
    }

    pub fn has(&self, finder: SolutionSource) -> bool {
        self.rows.iter().any(|listed| listed.finder == finder)
    }
}
