//! One solution on its way down, and the tether that keeps its kicks short.

use super::push_list::PushList;

/// How many pushes kicks may add in all, and how many rounds there are to win them back.
const KICK_PUSHES: usize = 4;
const KICK_ROUNDS: u32 = 200;

pub struct Descent {
    pub list: PushList,
    /// Kicks may make `list` longer than this for a while.
    pub shortest: PushList,
    pub rounds: u64,
    rounds_astray: u32,
    /// The effort since its last gain.
    pub idle: u64,
}

impl Descent {
    pub fn new(list: PushList) -> Self {
        Self { shortest: list.clone(), list, rounds: 0, rounds_astray: 0, idle: 0 }
    }

    /// The effort since its last gain, for each of its pushes.
    pub fn idleness(&self) -> u64 {
        self.idle / self.shortest.pushes.len() as u64
    }

    /// The pushes that the list may still add.
    pub fn spare_pushes(&self) -> usize {
        self.shortest.pushes.len() + KICK_PUSHES - self.list.pushes.len()
    }

    /// Keeps the list if it is as short as any, and pulls it back if it has long been longer.
    pub fn end_round(&mut self, effort: u64) {
        (self.rounds, self.rounds_astray) = (self.rounds + 1, self.rounds_astray + 1);
        self.idle =
            if self.list.length() < self.shortest.length() { 0 } else { self.idle + effort };
        if self.list.length() <= self.shortest.length() {
            self.shortest.clone_from(&self.list);
            self.rounds_astray = 0;
        } else if self.rounds_astray > KICK_ROUNDS {
            self.list.clone_from(&self.shortest);
        }
    }
}
