//! Advisors: each names the best macro move that serves one purpose, and that macro move weighs
//! nothing.

use super::feature_space::QueueId;
use super::score::{Choice, FeatureCell, Score};
use crate::solver::meter::{Lease, Stop};

/// How a search takes advice. Searches with different policies get stuck in different places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// Packs a box only if that closes nothing off.
    Careful,
    /// Packs a box whenever it can.
    Eager,
    /// Eager, and forgives a path all its weight when it makes a new macro move possible.
    Curious,
}

#[derive(Clone, Copy, Debug)]
pub enum Advisor {
    Pack,
    JoinRegions,
    OpenLoop,
    FetchStray,
}

impl Advisor {
    pub const ALL: [Self; 4] = [Self::Pack, Self::JoinRegions, Self::OpenLoop, Self::FetchStray];

    /// Whether going from the score `now` to the score `then` serves this advisor's purpose.
    #[inline]
    pub fn approves(self, policy: Policy, now: Score, then: Score) -> bool {
        let FeatureCell { progress, connectivity } = then.feature_cell;
        let closes_nothing = connectivity.regions <= now.feature_cell.connectivity.regions;
        let harmless = closes_nothing && progress.steps <= now.feature_cell.progress.steps;
        match self {
            Self::Pack => {
                progress.steps < now.feature_cell.progress.steps
                    && (closes_nothing || policy != Policy::Careful)
            }
            Self::JoinRegions => {
                harmless && connectivity.regions < now.feature_cell.connectivity.regions
            }
            Self::OpenLoop => harmless && connectivity.loops < now.feature_cell.connectivity.loops,
            Self::FetchStray => harmless && progress.strays < now.feature_cell.progress.strays,
        }
    }
}

/// The advisor with a memory: it names a macro move that ends as none in its feature cell could
/// before.
pub struct Explorer {
    /// For each queue and each cell, a bit for each direction in which a box could arrive.
    arrivals: Vec<Vec<u8>>,
    lease: Lease,
}

impl Explorer {
    pub fn new(lease: Lease) -> Self {
        Self { arrivals: Vec::new(), lease }
    }

    /// The best of `choices` that are new to `queue`. From now on none of them is.
    pub fn discover(&mut self, queue: QueueId, choices: &[Choice]) -> Result<Option<Choice>, Stop> {
        let cells =
            choices.iter().map(|choice| choice.macro_move.to.index() + 1).max().unwrap_or(0);
        self.lease.lengthen(&mut self.arrivals, queue.0 + 1)?;
        let arrivals = &mut self.arrivals[queue.0];
        self.lease.lengthen(arrivals, cells)?;
        let is_new = |choice: &&Choice| {
            let (seen, bit) = (
                &mut arrivals[choice.macro_move.to.index()],
                1 << choice.macro_move.direction as u8,
            );
            std::mem::replace(seen, *seen | bit) & bit == 0
        };
        Ok(choices.iter().filter(is_new).min().copied())
    }
}
