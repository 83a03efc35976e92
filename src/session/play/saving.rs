//! What of a level goes to the store, and when.

use super::Play;
use crate::coach::{Judged, Par, Verdict};
use crate::game::{Harm, Manner};
use crate::rules::{Move, Pushes};
use crate::store::{CoachMode, LevelName, SavedSolution, SolutionOrigin, Store};

/// How a level was won.
#[derive(Clone, Copy, Debug)]
pub struct Win {
    pub manner: Manner,
    /// Whether the player only watched, and has never solved the level.
    pub watched: bool,
    /// Whether it beat an earlier solution.
    pub new_best: bool,
    /// Whether the player has put its card away to look at the board.
    pub dismissed: bool,
}

impl Play {
    /// Hands a changed game and a newly proven par to `store`. Says whether the level has just been
    /// won, or is won no longer.
    pub(in crate::session) fn save(&mut self, store: &mut Store) -> bool {
        if let Some(Par::Proven(par)) = self.coach.par() {
            store.save_par(self.game().start(), par);
        }
        let was_won = self.win.is_some();
        if self.attempt.take_unsaved() {
            self.save_game(store);
        }
        self.origin = SolutionOrigin::Played;
        self.summary = store.summary(self.id);
        self.win.is_some() != was_won
    }

    fn save_game(&mut self, store: &mut Store) {
        let (game, name) = (self.attempt.game(), self.name());
        self.meeting = game.meeting().filter(|_| !game.is_won());
        store.save_game(game, &name);
        if self.win.is_some() && game.is_won() {
            // Only lines or the help mark are new, and help that comes after a win had no part in it.
            return;
        }
        self.win = None;
        let Some(solution) = game.solution() else { return };
        self.coach.offer(&solution);
        let (helped, manner) = (game.is_helped(), game.manner());
        let before = store.summary(self.id);
        let solved_before = if helped { before.helped } else { before.own }.is_some();
        let origin = if self.autoplay.is_some() { SolutionOrigin::Watched } else { self.origin };
        let saved = SavedSolution::new(solution, manner, origin);
        let new_best =
            store.save_solutions(game.start(), &name, vec![saved.clone()]) > 0 && solved_before;
        // A solution that is only seen again earns what it earned before.
        let same = |known: &SavedSolution| known.key() == saved.key();
        let manner = store
            .solutions(self.id)
            .into_iter()
            .find(same)
            .map_or(manner, |it| it.manner.min(manner));
        let watched = store.summary(self.id).watched && !self.is_draft;
        self.win = Some(Win { manner, watched, new_best, dismissed: false });
        self.aid = None;
        self.autoplay = None;
    }

    /// Notes in the game which of its pushes the coach shows to be costly or fatal.
    pub(super) fn mark_mistakes(&mut self) {
        /// No window shows the verdicts on more pushes than this.
        const SHOWN: u32 = 40;
        if self.mode == CoachMode::Off || self.autoplay.is_some() || self.game().is_won() {
            return;
        }
        let made = self.game().pushes().0;
        for judged in self.coach.verdicts() {
            let is_shown = self.mode == CoachMode::Full && judged.number + SHOWN > made;
            if let Some(harm) = self.harm_of(judged).filter(|&it| is_shown || it == Harm::Fatal) {
                self.attempt.mark_mistake(Pushes(judged.number), harm);
            }
        }
    }

    /// What is wrong with a push. A detour on the way to it is no mistake.
    pub fn harm_of(&self, judged: Judged) -> Option<Harm> {
        match judged.verdict? {
            Verdict::Fatal => Some(Harm::Fatal),
            Verdict::Wastes(cost) if !judged.is_mere_detour() => {
                Some(Harm::Costs(cost, self.coach.metric()))
            }
            _ => None,
        }
    }

    /// Charges a try that is under way with a wrong push that was made on another board.
    pub fn mark_tried(&mut self, moves: &[Move], harm: Harm) {
        if !self.game().is_won() {
            self.attempt.annotate(|game| game.mark_tried(moves, harm));
        }
    }

    /// Notes that `moves`, which lead from the start, are about to be pasted.
    pub(in crate::session) fn note_paste(&mut self, moves: &[Move]) {
        self.origin = SolutionOrigin::Pasted;
        self.attempt.annotate(|game| game.recall_mistakes(moves));
    }

    pub(super) fn name(&self) -> LevelName {
        LevelName { pack: self.pack.title.clone(), title: self.level().title.clone() }
    }
}
