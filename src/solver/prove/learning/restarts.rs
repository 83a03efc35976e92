//! Looks for a solution that wastes no more than the bound allows.
//!
//! A dive that packs the goals badly can only fail by blaming every box, and takes an age over
//! it. So dives are cut short and restarted with other tie-breaks. Their nogoods stay.

use super::nogoods::Nogoods;
use super::ordering::{MoveOrdering, TieBreaks};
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
    let ordering = &mut MoveOrdering::new(problem, prices, meter)?;
    let mut ties = TieBreaks::default();
    for round in 1.. {
        let effort = SHORTEST_DIVE * luby(round);
        for studies in [false, true] {
            let bound = findings.lower_bound();
            if bound >= findings.upper_bound() {
                return Ok(());
            }
            let mut refuter =
                Refuter::new(&subproblem, nogoods, meter).diving(ordering, ties, studies);
            let dive =
                |meter: &mut Meter| refuter.decide(problem.start, bound.0 - prices.base(), meter);
            match meter.attempt(effort, dive)? {
                Some(Decision::Done(pushes)) => {
                    findings.offer_pushes(pushes.into_iter().map(|it| it.as_push(problem.maze)))?;
                }
                Some(Decision::Wastes(blamed)) => {
                    waste.prove(&traps.examine(blamed, nogoods, meter)?, &Zone::none(problem.maze));
                }
                None => ties.0 += 1,
            }
        }
    }
    Ok(())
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
