//! Advisors: each names the best haul that serves one purpose, and that haul weighs nothing.

use super::agenda::QueueId;
use super::{Choice, Niche, Score};
use crate::solver::race::{Lease, Stop};

/// How a search takes advice. Searches of different tempers get stuck in different places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    /// Packs a box only if that closes nothing off.
    Careful,
    /// Packs a box whenever it can.
    Eager,
    /// Eager, and forgives a path all its weight when it makes a new haul possible.
    Curious,
}

#[derive(Clone, Copy, Debug)]
pub enum Advisor {
    Pack,
    JoinRegions,
    OpenLoop,
    ClearHotspot,
    FetchStray,
}

impl Advisor {
    pub const ALL: [Self; 5] =
        [Self::Pack, Self::JoinRegions, Self::OpenLoop, Self::ClearHotspot, Self::FetchStray];

    /// Whether going from the score `now` to the score `then` serves this advisor's purpose.
    #[inline]
    pub fn approves(self, temper: Temper, now: Score, then: Score) -> bool {
        let Niche { progress, clutter } = then.niche;
        let closes_nothing = clutter.regions <= now.niche.clutter.regions;
        let harmless = closes_nothing && progress.steps <= now.niche.progress.steps;
        match self {
            Self::Pack => {
                progress.steps < now.niche.progress.steps
                    && (closes_nothing || temper != Temper::Careful)
            }
            Self::JoinRegions => harmless && clutter.regions < now.niche.clutter.regions,
            Self::OpenLoop => harmless && clutter.loops < now.niche.clutter.loops,
            Self::ClearHotspot => harmless && then.hotspots < now.hotspots,
            Self::FetchStray => harmless && progress.strays < now.niche.progress.strays,
        }
    }
}

/// The advisor with a memory: it names a haul that ends as none in its niche could before.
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
        let cells = choices.iter().map(|choice| choice.haul.to.index() + 1).max().unwrap_or(0);
        lengthen(&mut self.arrivals, queue.0 + 1, &mut self.lease)?;
        let arrivals = &mut self.arrivals[queue.0];
        lengthen(arrivals, cells, &mut self.lease)?;
        let is_new = |choice: &&Choice| {
            let (seen, bit) =
                (&mut arrivals[choice.haul.to.index()], 1 << choice.haul.direction as u8);
            std::mem::replace(seen, *seen | bit) & bit == 0
        };
        Ok(choices.iter().filter(is_new).min().copied())
    }
}

fn lengthen<T: Default>(list: &mut Vec<T>, length: usize, lease: &mut Lease) -> Result<(), Stop> {
    if list.len() < length {
        lease.reserve(list, length - list.len())?;
        list.resize_with(length, T::default);
    }
    Ok(())
}
