//! One solution on its way down, and the tether that keeps its detours short.

use super::plan::Plan;

/// How many pushes detours may add in all, and how many rounds there are to win them back.
const DETOUR_PUSHES: usize = 4;
const DETOUR_ROUNDS: u32 = 200;

pub struct Descent {
    pub plan: Plan,
    /// Detours may make `plan` longer than this for a while.
    pub shortest: Plan,
    pub rounds: u64,
    rounds_astray: u32,
    /// The effort since its last gain.
    pub idle: u64,
}

impl Descent {
    pub fn new(plan: Plan) -> Self {
        Self { shortest: plan.clone(), plan, rounds: 0, rounds_astray: 0, idle: 0 }
    }

    /// The effort since its last gain, for each of its pushes.
    pub fn idleness(&self) -> u64 {
        self.idle / self.shortest.pushes.len() as u64
    }

    /// The pushes that the plan may still add.
    pub fn slack(&self) -> usize {
        self.shortest.pushes.len() + DETOUR_PUSHES - self.plan.pushes.len()
    }

    /// Keeps the plan if it is as short as any, and pulls it back if it has long been longer.
    pub fn end_round(&mut self, effort: u64) {
        (self.rounds, self.rounds_astray) = (self.rounds + 1, self.rounds_astray + 1);
        self.idle =
            if self.plan.length() < self.shortest.length() { 0 } else { self.idle + effort };
        if self.plan.length() <= self.shortest.length() {
            self.shortest.clone_from(&self.plan);
            self.rounds_astray = 0;
        } else if self.rounds_astray > DETOUR_ROUNDS {
            self.plan.clone_from(&self.shortest);
        }
    }
}
