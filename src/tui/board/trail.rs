//! Moves that are made, or taken back, but not yet shown.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::picture::Slide;
use crate::rules::{Move, Position};
use crate::session::{Motion, Pace, Travel};

/// How long a single step slides.
const STEP: Duration = Duration::from_millis(80);
/// How long each step of a longer way slides.
const STRIDE: Duration = Duration::from_millis(45);
/// The longest that the picture may take to catch up, however many moves it is behind.
const CATCH_UP: Duration = Duration::from_millis(900);

pub struct Trail {
    /// The position once `step` is shown.
    pub shown: Position,
    step: Move,
    step_ends: Instant,
    later: VecDeque<Move>,
    pace: Duration,
    travel: Travel,
}

impl Trail {
    /// None for a change that has no moves to show.
    pub fn of(change: Motion, now: Instant) -> Option<Self> {
        let Motion::Moved { from: shown, moves: mut later, travel, pace } = change else {
            return None;
        };
        let pace = match pace {
            Pace::Step => STEP,
            Pace::Stride => STRIDE,
            Pace::Timed(pace) => pace,
        };
        let pace = pace.min(CATCH_UP / later.len().max(1) as u32);
        let step = later.pop_front().filter(|_| !pace.is_zero())?;
        // A head start, so that the first frame already answers the key.
        let mut trail = Self { shown, step, step_ends: now + pace * 3 / 4, later, pace, travel };
        trail.show(step);
        Some(trail)
    }

    /// What is left of it at `now`.
    pub fn at(mut self, now: Instant) -> Option<Self> {
        while self.step_ends <= now {
            let step = self.later.pop_front()?;
            self.show(step);
            self.step_ends += self.pace;
        }
        Some(self)
    }

    pub fn slide(&self, now: Instant) -> Slide {
        let to_go = self.step_ends.saturating_duration_since(now).div_duration_f32(self.pace);
        Slide {
            step: self.step,
            to_go: if self.travel == Travel::Forward { to_go } else { -to_go },
        }
    }

    pub fn has_push(&self) -> bool {
        self.step.is_push() || self.later.iter().any(|step| step.is_push())
    }

    fn show(&mut self, step: Move) {
        self.step = step;
        match self.travel {
            Travel::Forward => _ = self.shown.step(step.direction()),
            Travel::Back => self.shown.step_back(step),
        }
    }
}
