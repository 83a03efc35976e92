//! Keeps a direction key that is held down from carrying into the next level.

use std::time::{Duration, Instant};

use crate::rules::Direction;

/// Terminals do not tell when a key is let go, but a held one repeats faster than this.
const REPEAT: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct HeldKey(Option<Press>);

#[derive(Clone, Copy)]
struct Press {
    direction: Direction,
    at: Instant,
    /// Whether the key went down before this level opened, and has not been let go.
    stale: bool,
}

impl HeldKey {
    pub fn note_new_level(&mut self) {
        if let Some(last) = &mut self.0 {
            last.stale = true;
        }
    }

    /// Notes a press, and says whether it only repeats a key from before the level opened.
    pub fn is_held_over(&mut self, direction: Direction, at: Instant) -> bool {
        let repeats =
            |last: Press| last.stale && last.direction == direction && at < last.at + REPEAT;
        let stale = self.0.is_some_and(repeats);
        self.0 = Some(Press { direction, at, stale });
        stale
    }
}
