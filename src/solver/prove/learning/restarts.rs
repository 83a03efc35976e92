//! Looks for a solution that wastes no more than the bound allows.
//!
//! A dive that packs the goals badly can only fail by blaming every box, and takes an age over
//! it. So dives are cut short and restarted with other tie-breaks. Their nogoods stay.

use super::ends;
use super::nogood::Nogood;
use super::nogoods::Nogoods;
use super::ordering::MoveOrdering;
use super::refute::{Decision, Refuter};
use super::subproblem::Subproblem;
use super::tie_breaks::TieBreaks;
use super::traps::Traps;
use super::waste::{Waste, Zone};
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;

const SHORTEST_DIVE: u64 = 10_000_000;

pub fn until_proven(
    problem: Problem,
    waste: &mut Waste,
    nogoods: &mut Nogoods,
    mut ties: TieBreaks,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Waste { prices, findings, .. } = *waste;
    let (subproblem, mut traps) =
        (Subproblem::whole(problem, prices), Traps::new(problem, findings));
    let zone = &waste.zone.clone();
    let ordering = &mut MoveOrdering::new(problem, prices, &[], meter)?;
    for round in 1.. {
        let effort = SHORTEST_DIVE * luby(round);
        // A proof is only wanted of a solution that is known.
        if zone.waste > 0 && nogoods.log().is_none() {
            meter.attempt(SHORTEST_DIVE, |meter| rehearse(problem, waste, zone, ties, meter))?;
        }
        for studies in [false, true] {
            let bound = findings.lower_bound();
            if bound >= findings.upper_bound() {
                return Ok(());
            }
            let mut refuter =
                Refuter::new(&subproblem, nogoods, ties, meter).diving(ordering, studies);
            let dive =
                |meter: &mut Meter| refuter.decide(problem.start, bound.0 - prices.base(), meter);
            match meter.attempt(effort, dive)? {
                Some(Decision::Done(pushes)) => {
                    findings.offer_pushes(pushes.into_iter().map(|it| it.as_push(problem.maze)))?;
                }
                Some(Decision::Wastes(blamed)) => {
                    waste.prove(&traps.examine(blamed, nogoods, meter)?, &Zone::none(problem.maze));
                }
                None => ties = ties.next(),
            }
        }
    }
    Ok(())
}

/// A dive that follows a plan for the waste in `zone`, and may waste only the rest elsewhere. It
/// can fail where another plan would not, so it proves nothing, and its nogoods are its own.
pub fn rehearse(
    problem: Problem,
    &Waste { prices, findings, .. }: &Waste,
    zone: &Zone,
    ties: TieBreaks,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Problem { maze, start, .. } = problem;
    let Some(plan) = &ends::plan(problem, prices, zone, ties, meter)? else { return Ok(()) };
    let outside = &Subproblem::up_to(problem, prices, &zone.cells);
    let whole = &Subproblem::whole(problem, prices);
    let nogoods = &mut Nogoods::new(maze, None, meter.lease());
    let ordering = &mut MoveOrdering::new(problem, prices, &plan.runs, meter)?;
    let planned = prices.base() + plan.waste;
    let mut slack = findings.lower_bound().0.saturating_sub(planned);
    Refuter::new(outside, nogoods, ties, meter).decide(start, slack, meter)?;
    while slack < Nogood::DEAD && planned + slack < findings.upper_bound().0 {
        let mut refuter = Refuter::new(whole, nogoods, ties, meter).diving(ordering, false);
        match refuter.decide(start, slack, meter)? {
            Decision::Done(pushes) => {
                return findings.offer_pushes(pushes.into_iter().map(|it| it.as_push(maze)));
            }
            Decision::Wastes(nogood) => slack = nogood.waste.max(slack + 1),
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
