//! What it would cost to force something that the boxes' prospects rule out.
//!
//! The shortest way to force it ends in some harm. The next search avoids that harm, and so on.
//! When a search finds no way, every way is proven to do one of the harms found.

use itertools::Itertools;

use super::inquiry::Inquiry;
use super::prospects::{Lineup, search};
use crate::explain::sentence::{Sentence, clause};
use crate::solver::deadlocks::frozen_among;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{CellSet, Shift, State};

/// The effort for all the searches of one price.
const EFFORT: u64 = 10_000_000;
/// More harms than this are too many to tell.
const MOST_HARMS: usize = 4;

/// A kind of jam. The number is a box's place in the lineup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Cornered(usize),
    /// It can only slide along a wall that has no goal.
    Pinned(usize),
    /// It reaches no goal.
    Stranded(usize),
    /// Boxes hold each other still, and one is off its goal.
    Frozen,
    /// Any push of some boxes would strand one, and one is off its goal.
    Locked,
    /// Some boxes reach fewer goals than they number.
    Crowded,
}

/// Pushes that end in a jam.
pub struct Trial {
    pub pushes: Vec<Shift>,
    pub harm: Harm,
}

pub struct Price {
    pub trials: Vec<Trial>,
    /// Whether every way does the harm of one of the trials.
    pub is_complete: bool,
}

impl Price {
    pub fn is_impossible(&self) -> bool {
        self.is_complete && self.trials.is_empty()
    }

    /// What every way does, as in "corners the other", if that can be said in few words. `name` gives
    /// the words for a box.
    pub fn words(&self, name: impl Fn(usize) -> Sentence) -> Option<Sentence> {
        let (mut lost, mut freezes) = (Vec::new(), false);
        for trial in &self.trials {
            match trial.harm {
                Harm::Cornered(index) | Harm::Pinned(index) | Harm::Stranded(index) => {
                    lost.push((index, trial.harm))
                }
                Harm::Frozen => freezes = true,
                Harm::Locked | Harm::Crowded => return None,
            }
        }
        let all = |kind: fn(usize) -> Harm| lost.iter().all(|&(index, harm)| harm == kind(index));
        let verb = if all(Harm::Cornered) { "corners" } else { "strands" };
        let whom = lost.iter().map(|&(index, _)| index).all_equal_value();
        let whom = whom.map_or_else(|_| clause!["a box"], name);
        self.is_complete.then(|| match (lost.is_empty(), freezes) {
            (true, _) => clause!["freezes a box"],
            (false, true) => clause![verb, " or freezes a box"],
            (false, false) if all(Harm::Pinned) => clause!["pins ", whom, " to a wall"],
            (false, false) => clause![verb, " ", whom],
        })
    }

    /// The same with no box named. That every way jams one is proven by the prospects alone.
    pub fn plain_words(&self) -> Sentence {
        self.words(|_| clause!["a box"]).unwrap_or_else(|| clause!["jams a box"])
    }
}

impl Inquiry<'_> {
    /// The price of getting from `start` to a lineup that is `wanted`, which takes a jam.
    pub fn price(
        &self,
        start: &Lineup,
        wanted: impl Fn(&Lineup, &CellSet) -> bool,
        meter: &mut Meter,
    ) -> Result<Price, Stop> {
        let mut trials: Vec<Trial> = Vec::new();
        let gather = |meter: &mut Meter| {
            while trials.len() <= MOST_HARMS {
                let is_unharmed = |lineup: &Lineup, state: &State| {
                    !trials.iter().any(|trial| self.suffers(lineup, state, trial.harm))
                };
                let Some(pushes) = search(self.maze, start, is_unharmed, &wanted, meter)? else {
                    return Ok(true);
                };
                // The first harm on the way is the one that a player would see.
                let mut beginnings = (1..=pushes.len()).map(|count| pushes[..count].to_vec());
                let Some(trial) = beginnings.find_map(|it| self.trial(start, it)) else { break };
                trials.push(trial);
            }
            Ok(false)
        };
        let is_complete = meter.attempt(EFFORT, gather)? == Some(true);
        Ok(Price { trials, is_complete })
    }

    /// `pushes` with the plainest harm that they end in, if any.
    pub fn trial(&self, start: &Lineup, pushes: Vec<Shift>) -> Option<Trial> {
        let end = pushes.iter().fold(start.clone(), |lineup, &push| lineup.after(push));
        let state = end.state(self.maze);
        let each = |kind: fn(usize) -> Harm| (0..end.boxes.len()).map(kind);
        let mut harms = each(Harm::Cornered)
            .chain(each(Harm::Pinned))
            .chain([Harm::Frozen])
            .chain(each(Harm::Stranded))
            .chain([Harm::Locked, Harm::Crowded]);
        Some(Trial { pushes, harm: harms.find(|&harm| self.suffers(&end, &state, harm))? })
    }

    fn suffers(&self, lineup: &Lineup, state: &State, harm: Harm) -> bool {
        let maze = self.maze;
        let held = |landings| &frozen_among(maze, landings, &state.boxes) - maze.goals();
        let is_lost = |index: usize| self.is_stranded(lineup.boxes[index], lineup.player);
        match harm {
            Harm::Cornered(index) => is_lost(index) && self.is_corner(lineup.boxes[index]),
            Harm::Pinned(index) => is_lost(index) && self.dead_rail(lineup.boxes[index]).is_some(),
            Harm::Stranded(index) => is_lost(index),
            Harm::Frozen => held(maze.floor()).iter().any(|cell| !self.is_corner(cell)),
            Harm::Locked => !held(self.distances.live()).is_empty(),
            Harm::Crowded => self.crowd(state).is_some(),
        }
    }
}
