//! All that the screen shows. Only `update` changes it, and the view only reads it.

mod autoplay;
mod browser;
mod notices;
mod play;
mod review;
mod shelves;
mod stage;

use std::time::{Duration, Instant, SystemTime};

use ratatui::layout::Size;

pub use autoplay::{Autoplay, State as AutoplayState};
pub use browser::{Browser, List, Pane, Row, Search};
pub use notices::Notices;
pub use play::{Aid, Play, Win};
pub use review::{Review, Task};
pub use shelves::{LevelIds, Order, Orders, Series, Shelf, Shelves, Spot, level_ids};
pub use stage::{Stage, Way};

use super::keys::Keymap;
use super::look::{Abilities, Look};
use crate::rules::Direction;
use crate::store::{CoachMode, Settings, Store};

/// The time between two frames of an animation.
const FRAME: Duration = Duration::from_millis(16);

pub struct Model {
    pub clock: Clock,
    pub size: Size,
    pub preferences: Preferences,
    /// Progress. It lives in memory, and its own thread does the writing.
    pub store: Store,
    pub shelves: Shelves,
    pub orders: Orders,
    pub play: Play,
    pub screen: Screen,
    /// While the help covers the screen, how many of its lines are scrolled out.
    pub help: Option<usize>,
    pub notices: Notices,
    pub last_arrow: Option<Arrow>,
}

/// The time of the message being handled.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub now: Instant,
    /// Days since 1970, in UTC.
    pub today: u64,
}

pub enum Screen {
    Play,
    Browser(Browser),
    Review(Box<Review>),
}

/// The settings, and what follows from them.
pub struct Preferences {
    pub settings: Settings,
    pub keymap: Keymap,
    pub look: Look,
    pub terminal: Abilities,
}

/// The last press of a direction key, by which a held key is told from a fresh one.
#[derive(Clone, Copy, Debug)]
pub struct Arrow {
    pub direction: Direction,
    pub at: Instant,
    /// Whether it was pressed before this level opened, and has not been let go.
    pub stale: bool,
}

impl Clock {
    pub fn read() -> Self {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        Self { now: Instant::now(), today: seconds / 86_400 }
    }
}

impl Preferences {
    pub fn new(settings: Settings, terminal: Abilities) -> Self {
        let mut keymap = Keymap::default();
        for (action, keys) in &settings.keys {
            // Each binding was checked, with its line at hand, when the file was read.
            let _ = keymap.bind(action, keys);
        }
        Self { look: Look::new(&settings, terminal), settings, keymap, terminal }
    }
}

impl Model {
    pub fn new(
        play: Play,
        shelves: Shelves,
        store: Store,
        preferences: Preferences,
        clock: Clock,
    ) -> Self {
        Self {
            clock,
            size: Size::ZERO,
            preferences,
            store,
            shelves,
            orders: Orders::default(),
            play,
            screen: Screen::Play,
            help: None,
            notices: Notices::default(),
            last_arrow: None,
        }
    }

    /// The board in view.
    pub fn stage(&self) -> &Stage {
        match &self.screen {
            Screen::Review(review) => &review.stage,
            Screen::Play | Screen::Browser(_) => &self.play.stage,
        }
    }

    pub fn stage_mut(&mut self) -> &mut Stage {
        match &mut self.screen {
            Screen::Review(review) => &mut review.stage,
            Screen::Play | Screen::Browser(_) => &mut self.play.stage,
        }
    }

    /// The row under the cursor in the list of levels.
    pub fn chosen_row(&self, browser: &Browser) -> Option<Row> {
        browser.row(browser.levels.cursor, &self.shelves, self.clock.today)
    }

    /// How much the coach may say now: all, while the player is asking it for something.
    pub fn coach_mode(&self) -> CoachMode {
        let asking = self.play.aid.is_some()
            || self.play.autoplay.as_ref().is_some_and(|auto| !auto.is_replay());
        if asking { CoachMode::Full } else { self.preferences.settings.coach }
    }

    /// When an animation next needs a tick. With none, the game sleeps until a message comes.
    pub fn next_tick(&self) -> Option<Instant> {
        let frame = self.stage().is_moving().then(|| self.clock.now + FRAME);
        frame.into_iter().chain(self.play.autoplay.as_ref().and_then(Autoplay::due)).min()
    }
}
