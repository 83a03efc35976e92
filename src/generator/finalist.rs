//! Has the solver prove the winners of evolution, and chooses among them.

use std::ops::RangeInclusive;

use crate::rules::{Position, Pushes};
use crate::solver::{Cancel, Limits, Outcome, Solver};

/// A proof that takes more is given up, so that `solve` repeats each one in a moment.
const NODES: u64 = 200_000;
/// Far more than so many nodes take. The default would differ between machines.
const MEMORY: usize = 256 << 20;

/// A level whose par is proven.
pub struct Finalist {
    pub position: Position,
    pub par: Pushes,
}

impl Finalist {
    /// `None` unless the solver proves a par in `pars`.
    pub fn prove(position: Position, pars: RangeInclusive<u32>, cancel: &Cancel) -> Option<Self> {
        let limits = Limits { time: None, nodes: Some(NODES), memory: MEMORY, ..Limits::default() };
        let report = Solver::new(position.board()).solve(&position, &limits, cancel, |_| {});
        let Outcome::Optimal(solution) = report.outcome else { return None };
        pars.contains(&solution.pushes().0).then(|| Self { position, par: solution.pushes() })
    }
}

/// The first finalist that `attempt` gives; `None` if it was cancelled.
pub fn best(mut attempt: impl FnMut() -> Option<Finalist>, cancel: &Cancel) -> Option<Finalist> {
    loop {
        let finalist = attempt();
        if cancel.is_cancelled() {
            return None;
        }
        if finalist.is_some() {
            return finalist;
        }
    }
}
