//! What a session holds.

use std::time::{Instant, SystemTime};

use super::autoplay::Autoplay;
use super::editor::Editing;
use super::notices::Notices;
use super::play::Play;
use super::shelves::{Orders, Shelves};
use super::work::Request;
use crate::store::{CoachMode, Setting, Settings, Store};

pub struct Session {
    pub clock: Clock,
    pub settings: Settings,
    pub shelves: Shelves,
    pub play: Play,
    pub notices: Notices,
    pub editing: Editing,
    /// Whether a solution is being shortened in the background.
    pub is_shortening: bool,
    pub(super) shades_dead_squares: bool,
    pub(super) knows_price_of_help: bool,
    /// It may read files, so only methods that take `&mut self` use it, and no view can.
    pub(super) store: Store,
    pub(super) orders: Orders,
    pub(super) requests: Vec<Request>,
    pub(super) just_opened: bool,
}

/// The time of what is being handled.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub now: Instant,
    /// Days since 1970, in UTC.
    pub today: u64,
}

impl Clock {
    pub fn read() -> Self {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        Self { now: Instant::now(), today: seconds / 86_400 }
    }
}

impl Session {
    /// How much the coach may say now: all, while the player is asking it for something.
    pub fn coach_mode(&self) -> CoachMode {
        let asking = self.play.aid.is_some()
            || self.play.autoplay.as_ref().is_some_and(|auto| !auto.is_replay());
        if asking { CoachMode::Full } else { self.settings.coach }
    }

    /// Changes a setting, for later games too.
    pub fn choose(&mut self, setting: Setting) {
        match setting {
            Setting::Theme(theme) => self.settings.theme = theme,
            Setting::Speed(speed) => self.settings.speed = speed,
            Setting::Coach(mode) => (self.settings.coach, self.play.aid) = (mode, None),
            Setting::Metric(metric) => {
                self.settings.metric = metric;
                self.play.autoplay.iter_mut().for_each(Autoplay::forget_plan);
            }
        }
        self.requests.push(Request::Remember(setting));
    }

    /// The work that has been asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Whether a level has opened since the last [`Self::take_opened`].
    pub fn has_opened(&self) -> bool {
        self.just_opened
    }

    pub fn take_opened(&mut self) -> bool {
        std::mem::take(&mut self.just_opened)
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn store(&mut self) -> &Store {
        &self.store
    }
}
