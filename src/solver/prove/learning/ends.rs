//! The waste of getting the boxes out of the start, plus the waste of packing them on the goals.
//!
//! Draw a zone round the goals. Forward, count the pushes that land outside it, and let each box
//! vanish as it enters. Backward, count the pushes that land inside, and let each box vanish as it
//! is pulled out. No push is counted twice, so the two bounds add up. Neither search has to fill a
//! room, which is what makes both small.
//!
//! The waste of staying on a goal is counted backward, as a toll; forward only if there is no zone.

use super::nogoods::{Nogood, Nogoods};
use super::refute::{Decision, Refuter};
use super::subproblem::Subproblem;
use super::waste::prove_waste;
use crate::solver::bounds::{Distances, Prices, Targets};
use crate::solver::deadlocks::DeadGroups;
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::prove::frontier::Destination;
use crate::solver::space::{CellSet, State};

/// The zone stops growing after this effort.
const PACKING_EFFORT: u64 = 30_000_000;

/// A state to search from, and the waste that is due even before its first shift.
struct Root {
    state: State,
    toll: u32,
}

/// Cells round the goals, and the least that pushes into them waste.
struct Zone {
    cells: CellSet,
    waste: u32,
}

/// Raises the lower bound. The `nogoods` learnt on the way hold for the whole level.
pub fn bound_waste(
    problem: Problem,
    prices: &Prices,
    nogoods: &mut Nogoods,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut zones = vec![Zone { cells: problem.maze.empty_set(), waste: 0 }];
    meter.attempt(PACKING_EFFORT, |meter| {
        list_zones(problem, prices, &mut zones, findings, meter)
    })?;
    let start = [Root { state: problem.start.clone(), toll: 0 }];
    // A narrower zone leaves more pushes to count, so what was learnt for a wider one still holds.
    let mut outside = 0;
    for zone in zones.iter().rev() {
        let subproblem = Subproblem::up_to(problem, prices, &zone.cells);
        nogoods.unsettle();
        while let Some(more) = more_waste(&subproblem, &start, outside, nogoods, meter)? {
            outside = more;
            prove_waste(prices, outside + zone.waste, findings);
        }
        prove_waste(prices, outside + zone.waste, findings);
    }
    Ok(())
}

/// Widens the zone step by step, and lists it each time that it wastes more.
fn list_zones(
    problem: Problem,
    prices: &Prices,
    zones: &mut Vec<Zone>,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Problem { maze, start, .. } = problem;
    let distances = &Distances::new(maze, maze.floor(), Targets::start(start), meter)?;
    let homeward = Destination { distances, dead_groups: &DeadGroups::default() };
    let root =
        |state: State| Root { toll: prices.waste_of_staying(&state.boxes, state.player), state };
    let solved: Vec<Root> = State::in_every_region(maze, maze.goals()).map(root).collect();
    let mut nogoods = Nogoods::new(maze, meter.lease());
    let (mut cells, mut inside) = (maze.goals().clone(), 0);
    loop {
        let subproblem = Subproblem::out_of(problem, homeward, prices, &cells);
        nogoods.unsettle();
        while let Some(more) = more_waste(&subproblem, &solved, inside, &mut nogoods, meter)? {
            inside = more;
            prove_waste(prices, inside, findings);
            zones.pop_if(|zone| zone.cells == cells);
            zones.push(Zone { cells: cells.clone(), waste: inside });
        }
        let rim = maze.touching(&(maze.floor() - &cells), &cells);
        if rim.is_empty() {
            return Ok(());
        }
        cells |= &rim;
    }
}

/// A bound above `least` on what `subproblem` wastes from any of `roots`; `None` if there is none.
fn more_waste(
    subproblem: &Subproblem,
    roots: &[Root],
    least: u32,
    nogoods: &mut Nogoods,
    meter: &mut Meter,
) -> Result<Option<u32>, Stop> {
    let mut bound = Nogood::DEAD;
    for Root { state, toll } in roots {
        let mut waste = *toll;
        if let Some(slack) = least.checked_sub(*toll) {
            match Refuter::new(subproblem, nogoods, None, meter).decide(state, slack, meter)? {
                Decision::Done(_) => return Ok(None),
                Decision::Wastes(more) => waste += more,
            }
        }
        bound = bound.min(waste);
    }
    Ok(Some(bound))
}
