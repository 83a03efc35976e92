//! The waste of getting the boxes out of the start, plus the waste of packing them on the goals.
//!
//! Draw a zone round the goals. Forward, count the pushes that land outside it, and let each box
//! vanish as it enters. Backward, count the pushes that land inside, and let each box vanish as it
//! is pulled out. No push is counted twice, so the two bounds add up. Neither search has to fill a
//! room, which is what makes both small.
//!
//! The waste of staying on a goal is counted backward, as a toll; forward only if there is no zone.

use super::nogood::Nogood;
use super::nogoods::Nogoods;
use super::refute::{Decision, Refuter};
use super::subproblem::Subproblem;
use super::traps::Traps;
use super::waste::{Waste, Zone};
use crate::solver::bounds::{Distances, Targets};
use crate::solver::deadlocks::{DeadGroups, Destination};
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{CellSet, State};

/// The zone stops growing after this effort.
const PACKING_EFFORT: u64 = 30_000_000;

/// Raises the lower bound. The `nogoods` learnt on the way hold for the whole level.
pub fn bound_waste(
    problem: Problem,
    waste: &mut Waste,
    nogoods: &mut Nogoods,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Problem { maze, start, .. } = problem;
    let (prices, findings, mut zones) = (waste.prices, waste.findings, vec![Zone::none(maze)]);
    meter.attempt(PACKING_EFFORT, |meter| {
        let nogoods = Nogoods::new(maze, nogoods.log(), meter.lease());
        list_zones(problem, waste, &mut zones, nogoods, meter)
    })?;
    // A narrower zone leaves more pushes to count, so what was learnt for a wider one still holds.
    let (mut outside, mut traps) = (Nogood::none(maze), Traps::new(problem, findings));
    for zone in zones.iter().rev() {
        let subproblem = &Subproblem::up_to(problem, prices, &zone.cells);
        while outside.waste < Nogood::DEAD
            && let Decision::Wastes(more) =
                Refuter::new(subproblem, nogoods, meter).decide(start, outside.waste, meter)?
        {
            outside = traps.examine(more, nogoods, meter)?;
            waste.prove(&outside, zone);
        }
        waste.prove(&outside, zone);
    }
    Ok(())
}

/// Widens the zone step by step, and lists it each time that it wastes more.
fn list_zones(
    problem: Problem,
    waste: &mut Waste,
    zones: &mut Vec<Zone>,
    mut nogoods: Nogoods,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Problem { maze, start, .. } = problem;
    let distances = &Distances::new(maze, maze.floor(), Targets::start(start), meter)?;
    let homeward = Destination { distances, dead_groups: &DeadGroups::default() };
    let solved: Vec<State> = State::in_every_region(maze, maze.goals()).collect();
    let (mut cells, mut inside) = (maze.goals().clone(), 0);
    loop {
        let subproblem = Subproblem::out_of(problem, homeward, waste.prices, &cells);
        while let Some(zone) =
            more_waste(&subproblem, &cells, &solved, inside, &mut nogoods, meter)?
        {
            inside = zone.waste;
            waste.prove(&Nogood::none(maze), &zone);
            zones.pop_if(|last| last.cells == cells);
            zones.push(zone);
            if inside >= Nogood::DEAD {
                return Ok(());
            }
        }
        let rim = maze.touching(&(maze.floor() - &cells), &cells);
        if rim.is_empty() {
            return Ok(());
        }
        cells |= &rim;
    }
}

/// The zone of `cells`, if pulling out of it wastes more than `least` from each of `solved`.
fn more_waste(
    subproblem: &Subproblem,
    cells: &CellSet,
    solved: &[State],
    least: u32,
    nogoods: &mut Nogoods,
    meter: &mut Meter,
) -> Result<Option<Zone>, Stop> {
    let mut zone = Zone { cells: cells.clone(), waste: Nogood::DEAD, grounds: Vec::new() };
    for state in solved {
        let toll = subproblem.prices.waste_of_staying(&state.boxes, state.player);
        let mut blamed = Nogood::none(subproblem.maze);
        if let Some(slack) = least.checked_sub(toll) {
            match Refuter::new(subproblem, nogoods, meter).decide(state, slack, meter)? {
                Decision::Done(_) => return Ok(None),
                Decision::Wastes(nogood) => blamed = nogood,
            }
        }
        zone.waste = zone.waste.min(toll + blamed.waste);
        zone.grounds.push((state.player, blamed.grounds));
    }
    Ok(Some(zone))
}
