//! The level that is open: its game, its coach and what the player has asked of it.

mod autoplay;
mod coaching;
mod explaining;
mod ideas;
mod lines;
mod mistakes;
mod saving;
mod solutions;
#[cfg(test)]
mod stars_tests;
mod tracked;

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Instant;

pub use autoplay::{Autoplay, State as AutoplayState};
pub use coaching::{Aid, AidKind};
pub use explaining::Reason;
pub use ideas::TourStop;
pub use lines::Side;
pub use saving::Win;
pub use solutions::{Copied, ListedSolution, Shortening, SolutionSource};
pub use tracked::{Motion, Pace, TrackedGame, Travel};

use super::notices::Notices;
use super::packs::{Address, Packs};
use super::series::NewLevel;
use crate::coach::{Coach, Job};
use crate::formats::{Diagnostic, Level};
use crate::game::Game;
use crate::library::{Chapter, Pack};
use crate::rules::{Metric, Solution, Square};
use crate::store::{CoachMode, LevelId, Series, Settings, SolutionOrigin, Store, Summary};

pub struct Play {
    pub address: Address,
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
    /// The level that takes this one's place as soon as it is generated. A move ends the wait.
    pub awaited: Option<NewLevel>,
    /// Whether the level is the editor's draft, of which nothing is saved.
    pub is_draft: bool,
    /// Whether the level was solved when it was opened.
    pub was_solved: bool,
    pub daily: Option<Daily>,
    /// The origin of the solution, should the change in hand win.
    origin: SolutionOrigin,
    pack: Arc<Pack>,
    /// How much the settings let the coach say.
    mode: CoachMode,
    /// What the analyst is to do next.
    job: Option<Job>,
    unjudged: Vec<mistakes::OwnPush>,
    dead_squares: OnceCell<Vec<Square>>,
}

/// What belongs to a daily level.
#[derive(Clone, Copy, Debug)]
pub struct Daily {
    /// Its date, in days since 1970.
    pub day: u64,
    /// For how many days in a row the player has solved one.
    pub streak: u32,
}

impl Play {
    /// Opens the level at `address` as the player left it.
    pub(super) fn open(
        packs: &Packs,
        address: Address,
        store: &Store,
        settings: &Settings,
    ) -> Result<Self, Diagnostic> {
        let level = packs.level(address);
        let start = level.position()?;
        let id = LevelId::of(&start);
        let mut game = store.resume(&start);
        let summary = store.summary(id);
        if !summary.started && summary.best().is_none() {
            game = Game::saved_in(level, &start);
        }
        let stored = level.games.iter().filter_map(|it| it.steps().ok());
        let stored = stored.filter_map(|steps| Solution::replay(&start, steps).ok());
        let stored_solution = stored.min_by_key(Solution::length);
        let mut coach = Coach::new(&start, summary.par.or(packs.par(address)));
        let record = summary.best().and_then(|_| store.record(id));
        let bests = [Metric::Moves, Metric::Pushes].map(|metric| record.as_ref()?.best(metric));
        for solution in bests.iter().flatten().map(|best| &*best.solution).chain(&stored_solution) {
            coach.offer(solution);
        }
        coach.count_in(settings.metric);
        coach.lesson = packs[address.pack].pack.chapter_of(address.level).and_then(|it| it.motif);
        Ok(Self {
            address,
            id,
            meeting: game.meeting(),
            attempt: TrackedGame::new(game),
            coach,
            stored_solution,
            aid: None,
            autoplay: None,
            win: None,
            summary,
            awaited: None,
            is_draft: false,
            was_solved: summary.best().is_some() && !summary.watched,
            daily: match packs[address.pack].series.get(address.level) {
                Some(&Series::Daily(day)) => Some(Daily { day, streak: 0 }),
                _ => None,
            },
            origin: SolutionOrigin::Played,
            pack: Arc::clone(&packs[address.pack].pack),
            mode: settings.coach,
            job: None,
            unjudged: Vec::new(),
            dead_squares: OnceCell::new(),
        })
    }

    /// Takes in settings that have changed.
    pub(super) fn obey(&mut self, settings: &Settings) {
        if self.mode != settings.coach {
            self.mode = settings.coach;
            self.aid = None;
        }
        if self.coach.metric() != settings.metric {
            self.coach.count_in(settings.metric);
            self.autoplay.iter_mut().for_each(Autoplay::forget_plan);
        }
    }

    /// Keeps the coach abreast of the game, or of `trial`, and does what the player waits for.
    pub(super) fn settle(
        &mut self,
        trial: Option<&Game>,
        now: Instant,
        speed: u8,
        notices: &mut Notices,
    ) {
        self.follow(trial);
        if trial.is_none() {
            self.mark_mistakes();
        }
        self.serve(notices);
        self.make_due_move(now, speed);
        // Serving and auto-solve may have moved.
        self.follow(trial);
        if trial.is_none() && self.game().is_won() {
            // The card of the win names the level's idea.
            self.want_ideas();
        }
    }

    pub fn game(&self) -> &Game {
        self.attempt.game()
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn chapter(&self) -> Option<Chapter> {
        self.pack.chapter_of(self.address.level)
    }

    pub fn level(&self) -> &Level {
        &self.pack.levels[self.address.level]
    }

    /// Whether a win earns stars. Those of a draft would not be kept.
    pub fn has_stars(&self) -> bool {
        !self.game().start().is_solved() && !self.is_draft
    }

    /// Makes the player's own moves, which end an auto-solve and the wait for a new level.
    pub fn take_over(&mut self, pace: Pace, play: impl FnOnce(&mut Game)) {
        self.autoplay = None;
        if !self.game().is_won() {
            self.awaited = None;
            let earlier = self.game().push_list().len();
            self.attempt.advance(pace, play);
            self.note_own_pushes(earlier);
        }
    }

    /// Goes through the history move by move.
    pub fn travel(&mut self, travel: Travel, change: impl FnOnce(&mut Game) -> bool) {
        let changed = self.attempt.glide(travel, Pace::Stride, change);
        self.arrive(changed);
    }

    /// Goes through the history in one leap.
    pub fn leap(&mut self, change: impl FnOnce(&mut Game) -> bool) {
        let changed = self.attempt.jump(change);
        self.arrive(changed);
    }

    fn arrive(&mut self, changed: bool) {
        self.autoplay = None;
        if changed && self.game().is_won() {
            // The game may have come straight from the win of another try.
            self.win = None;
            // To leaf through a solution is to watch it, and not to play it again.
            self.origin = SolutionOrigin::Watched;
        }
    }

    pub fn restart(&mut self) {
        self.aid = None;
        self.leap(Game::restart);
    }

    /// Plays on from `other`, a game of the open level. Help that the attempt had stays with it.
    pub fn adopt(&mut self, mut other: Game) {
        if self.game().is_helped() {
            other.mark_helped();
        }
        self.win = None;
        self.attempt.jump(|game| {
            *game = other;
            true
        });
    }

    /// Leaves the game at rest while the player attends to something else.
    pub fn rest(&mut self) {
        self.autoplay = None;
        self.aid.take_if(|aid| !matches!(aid, Aid::Costs(_)));
        self.awaited = None;
    }

    /// Ends all that the player has asked for, and puts the card of a win away.
    pub fn cancel(&mut self) {
        self.rest();
        self.aid = None;
        if let Some(win) = &mut self.win {
            win.dismissed = true;
        }
    }
}
