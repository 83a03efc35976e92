//! A game on show. Moves take effect at once, and the picture trails behind them, so that no
//! animation ever delays or drops input.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::game::Game;
use crate::rules::{BoxRoutes, Move, Position, Square};
use crate::tui::board::{Camera, Scene, Slide};

/// The longest that the picture may take to catch up, however many moves it is behind.
const CATCH_UP: Duration = Duration::from_millis(900);

pub struct Stage {
    game: Game,
    trail: Option<Trail>,
    /// Whether the game has changed since [`Self::take_change`].
    changed: bool,
    /// The box that was clicked, and where it can be pushed.
    pub selection: Option<(Square, BoxRoutes)>,
    pub camera: Camera,
}

/// Moves that are made, or taken back, but not yet shown.
struct Trail {
    /// The position once `step` is shown.
    shown: Position,
    step: Move,
    step_ends: Instant,
    later: VecDeque<Move>,
    pace: Duration,
    way: Way,
}

/// Which way through the history a change is meant to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    On,
    Back,
}

impl Trail {
    fn show(&mut self, step: Move) {
        self.step = step;
        match self.way {
            Way::On => _ = self.shown.step(step.direction()),
            Way::Back => self.shown.step_back(step),
        }
    }
}

impl Stage {
    pub fn new(game: Game) -> Self {
        Self { game, trail: None, changed: false, selection: None, camera: Camera::default() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Changes the game and shows the result at once. `change` says whether it did anything.
    pub fn jump(&mut self, change: impl FnOnce(&mut Game) -> bool) -> bool {
        let changed = change(&mut self.game);
        if changed {
            (self.trail, self.selection, self.changed) = (None, None, true);
        }
        changed
    }

    /// Like [`Self::jump`], but shows the moves that `change` makes or takes back one by one, at
    /// `pace`. A change that goes against `way` has crossed a restart, and is shown at once.
    pub fn glide(
        &mut self,
        way: Way,
        now: Instant,
        pace: Duration,
        change: impl FnOnce(&mut Game) -> bool,
    ) -> bool {
        let (shown, before) = (self.game.position().clone(), self.game.moves().to_vec());
        if !self.jump(change) {
            return false;
        }
        let after = self.game.moves();
        let mut later: VecDeque<Move> = match way {
            Way::On => after.iter().skip(before.len()).copied().collect(),
            Way::Back => before.into_iter().skip(after.len()).rev().collect(),
        };
        let pace = pace.min(CATCH_UP / later.len().max(1) as u32);
        if let Some(step) = later.pop_front().filter(|_| !pace.is_zero()) {
            // A head start, so that the first frame already answers the key.
            let step_ends = now + pace * 3 / 4;
            self.trail.insert(Trail { shown, step, step_ends, later, pace, way }).show(step);
        }
        true
    }

    pub fn mark_helped(&mut self) {
        if !self.game.is_helped() {
            self.game.mark_helped();
            self.changed = true;
        }
    }

    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// Brings the picture up to `now`.
    pub fn catch_up(&mut self, now: Instant) {
        while let Some(trail) = self.trail.as_mut().filter(|trail| trail.step_ends <= now) {
            match trail.later.pop_front() {
                Some(step) => {
                    trail.show(step);
                    trail.step_ends += trail.pace;
                }
                None => self.trail = None,
            }
        }
    }

    pub fn is_moving(&self) -> bool {
        self.trail.is_some()
    }

    /// Whether the picture has its boxes where the game has them, so that marks fit it.
    pub fn shows_last_push(&self) -> bool {
        let pushing =
            |trail: &Trail| trail.step.is_push() || trail.later.iter().any(|step| step.is_push());
        !self.trail.as_ref().is_some_and(pushing)
    }

    /// The picture at `now`, with the selection as its only marks.
    pub fn scene(&self, now: Instant) -> Scene<'_> {
        let mut scene = Scene { facing: self.game.facing(), ..Scene::still(self.game.position()) };
        if let Some(trail) = &self.trail {
            let to_go = trail.step_ends.saturating_duration_since(now).div_duration_f32(trail.pace);
            let to_go = if trail.way == Way::On { to_go } else { -to_go };
            scene.position = &trail.shown;
            scene.facing = trail.step.direction();
            scene.slide = Some(Slide { step: trail.step, to_go });
        }
        if let Some((square, routes)) = &self.selection {
            scene.marks.chosen = Some(*square);
            scene.marks.routes = Some(routes);
        }
        scene
    }
}
