//! Has the solver prove the winners of evolution, and chooses among them.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::explain::{Plan, Purpose};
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
    /// The purposes of those steps of its plan that take an idea.
    ideas: Vec<Purpose>,
}

impl Finalist {
    /// `None` unless the solver proves a par in `pars`.
    pub fn prove(position: Position, pars: RangeInclusive<u32>, cancel: &Cancel) -> Option<Self> {
        let limits = Limits { time: None, nodes: Some(NODES), memory: MEMORY, ..Limits::default() };
        let report = Solver::new(position.board()).solve(&position, &limits, cancel, |_| {});
        let Outcome::Optimal(solution) = report.outcome else { return None };
        let plan = Plan::new(&position, &solution).ok()?;
        let purposes = plan.steps().iter().map(|step| step.purpose);
        let ideas = purposes.filter(|it| !matches!(it, Purpose::Home | Purpose::Advance)).collect();
        let par = solution.pushes();
        pars.contains(&par.0).then_some(Self { position, par, ideas })
    }

    /// A level whose `par` its table has proven, and that is compared with no other.
    pub fn unrivalled(position: Position, par: Pushes) -> Self {
        Self { position, par, ideas: Vec::new() }
    }

    /// Whether in its plan some box waits on the way, for a reason.
    pub fn needs_an_idea(&self) -> bool {
        !self.ideas.is_empty()
    }
}

/// The finalist that needs the most different ideas, and then the most ideas.
pub fn best(finalists: impl Iterator<Item = Finalist>) -> Option<Finalist> {
    finalists.max_by_key(|it| (it.ideas.iter().unique().count(), it.ideas.len()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

    #[test]
    fn a_short_level_with_an_idea_beats_a_long_one_without() {
        let (long, cancel) = (drawn("@$---------."), &Cancel::new());
        let parking = drawn(
            "--@--
             -#$$-
             ..--#",
        );
        for levels in [[&long, &parking], [&parking, &long]] {
            let prove = |level: &Position| Finalist::prove(level.clone(), 0..=99, cancel);
            let winner = best(levels.into_iter().filter_map(prove));
            assert_eq!(winner.unwrap().position, parking);
        }
    }

    #[test]
    fn only_a_par_in_range_is_accepted() {
        let prove = |picture, pars| Finalist::prove(drawn(picture), pars, &Cancel::new());
        assert_eq!(prove("@$-.", 2..=2).unwrap().par, Pushes(2));
        assert!(prove("@$-.", 3..=9).is_none() && prove("$@.", 0..=9).is_none());
    }
}
