//! Looks for a solution that wastes no more than the bound allows.
//!
//! A dive that packs the goals badly can only fail by blaming every box, and takes an age over
//! it. So dives are cut short and restarted with other tie-breaks. Their nogoods stay.

use super::nogoods::Nogoods;
use super::ordering::MoveOrdering;
use super::refute::{Decision, Refuter};
use super::subproblem::Subproblem;
use super::traps::Traps;
use super::waste::{Waste, Zone};
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;

const SHORTEST_DIVE: u64 = 10_000_000;

pub fn until_proven(
    problem: Problem,
    waste: &mut Waste,
    nogoods: &mut Nogoods,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Waste { prices, findings, .. } = *waste;
    let (subproblem, mut traps) =
        (Subproblem::whole(problem, prices), Traps::new(problem, findings));
    let (mut ordering, mut dives) = (MoveOrdering::new(problem, prices, meter)?, 0);
    loop {
        let bound = findings.lower_bound();
        if bound >= findings.upper_bound() {
            return Ok(());
        }
        dives += 1;
        let slack = bound.0 - prices.base();
        let mut refuter = Refuter::new(&subproblem, nogoods, Some(&mut ordering), meter);
        let dive = |meter: &mut Meter| refuter.decide(problem.start, slack, meter);
        match meter.attempt(SHORTEST_DIVE * luby(dives), dive)? {
            Some(Decision::Done(pushes)) => {
                findings.offer_pushes(pushes.into_iter().map(|push| push.as_push(problem.maze)))?;
            }
            Some(Decision::Wastes(blamed)) => {
                waste.prove(&traps.examine(blamed, nogoods, meter)?, &Zone::none(problem.maze));
            }
            None => ordering.change_tie_breaks(),
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ...: each length of dive gets the same share of the time.
fn luby(number: u64) -> u64 {
    let power = 1 << number.ilog2();
    if number == 2 * power - 1 { power } else { luby(number - power + 1) }
}

#[test]
fn luby_doubles_after_repeating_itself() {
    let lengths: Vec<_> = (1..=15).map(luby).collect();
    assert_eq!(lengths, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}
