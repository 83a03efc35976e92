//! What the game has to tell the player, beside the coach.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::{Duration, Instant};

use crate::formats::printable;
use crate::rules::Direction;

/// Keys leave a problem or a tip in view this long, so that it is read even in the middle of a run of moves.
pub const READING_TIME: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub struct Notices {
    /// The answer to the last key. The next key clears it.
    remark: Option<String>,
    /// Moves that the remark offers to play from the start of the level.
    offer: Option<Vec<Direction>>,
    /// The offer that the key in hand has cleared, and so may accept.
    open_offer: Option<Vec<Direction>>,
    problems: VecDeque<String>,
    /// When the first of the problems came into view.
    since: Option<Instant>,
}

impl Notices {
    pub fn remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }

    /// The problem in view, and how many more wait behind it.
    pub fn problem(&self) -> Option<(&str, usize)> {
        self.problems.front().map(|problem| (problem.as_str(), self.problems.len() - 1))
    }

    pub fn say(&mut self, remark: impl Into<String>) {
        self.remark = Some(remark.into());
    }

    pub fn has_offer(&self) -> bool {
        self.offer.is_some()
    }

    pub(super) fn offer(&mut self, steps: Vec<Direction>) {
        self.offer = Some(steps);
    }

    pub(super) fn take_open_offer(&mut self) -> Option<Vec<Direction>> {
        self.open_offer.take()
    }

    pub fn report(&mut self, problem: impl Display, now: Instant) {
        let problem = printable(&problem.to_string().replace('\n', " "));
        if !self.problems.contains(&problem) {
            self.problems.push_back(problem);
            self.since.get_or_insert(now);
        }
    }

    /// Clears what the player has had the time to read.
    pub fn move_on(&mut self, now: Instant) {
        (self.remark, self.open_offer) = (None, self.offer.take());
        if self.since.is_some_and(|since| now >= since + READING_TIME) {
            self.dismiss(now);
        }
    }

    /// Puts the problem in view away, and says whether there was one.
    pub fn dismiss(&mut self, now: Instant) -> bool {
        let dismissed = self.problems.pop_front().is_some();
        self.since = self.problems.front().map(|_| now);
        dismissed
    }
}
