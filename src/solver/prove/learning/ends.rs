//! The waste of getting the boxes out of the start, plus the waste of packing them on the goals.
//!
//! Draw a zone round the goals. Forward, count the pushes that land outside it, and let each box
//! vanish as it enters. Backward, count the pushes that land inside, and let each box vanish as it
//! is pulled out. No push is counted twice, so the two bounds add up. Neither search has to fill a
//! room, which is what makes both small.
//!
//! The waste of staying on a goal is counted backward, as a toll; forward only if there is no zone.

use super::lessons::{Lesson, Lessons};
use super::prove_waste;
use super::refute::{Refuter, Verdict};
use super::task::Task;
use crate::solver::bounds::{Distances, Prices, Targets};
use crate::solver::deadlocks::DeadGroups;
use crate::solver::problem::Problem;
use crate::solver::prove::frontier::Destination;
use crate::solver::race::{Budget, Stop};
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

/// Raises the race's bound. The `lessons` learnt on the way hold for the whole level.
pub fn bound_waste(
    problem: Problem,
    prices: &Prices,
    lessons: &mut Lessons,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let mut zones = vec![Zone { cells: problem.maze.empty_set(), waste: 0 }];
    budget.attempt(PACKING_EFFORT, |budget| list_zones(problem, prices, &mut zones, budget))?;
    let start = [Root { state: problem.start.clone(), toll: 0 }];
    // A narrower zone leaves more pushes to count, so what was learnt for a wider one still holds.
    let mut outside = 0;
    for zone in zones.iter().rev() {
        let task = Task::up_to(problem, prices, &zone.cells);
        lessons.unsettle();
        while let Some(more) = more_waste(&task, &start, outside, lessons, budget)? {
            outside = more;
            prove_waste(prices, outside + zone.waste, budget);
        }
        prove_waste(prices, outside + zone.waste, budget);
    }
    Ok(())
}

/// Widens the zone step by step, and lists it each time that it wastes more.
fn list_zones(
    problem: Problem,
    prices: &Prices,
    zones: &mut Vec<Zone>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let Problem { maze, start, .. } = problem;
    let distances = &Distances::new(maze, maze.floor(), Targets::start(start), budget)?;
    let homeward = Destination { distances, dead_groups: &DeadGroups::default() };
    let root =
        |state: State| Root { toll: prices.waste_of_staying(&state.boxes, state.player), state };
    let solved: Vec<Root> = State::in_every_region(maze, maze.goals()).map(root).collect();
    let mut lessons = Lessons::new(maze, budget.lease());
    let (mut cells, mut inside) = (maze.goals().clone(), 0);
    loop {
        let task = Task::out_of(problem, homeward, prices, &cells);
        lessons.unsettle();
        while let Some(more) = more_waste(&task, &solved, inside, &mut lessons, budget)? {
            inside = more;
            prove_waste(prices, inside, budget);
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

/// A bound above `least` on what `task` wastes from any of `roots`; `None` if there is none.
fn more_waste(
    task: &Task,
    roots: &[Root],
    least: u32,
    lessons: &mut Lessons,
    budget: &mut Budget,
) -> Result<Option<u32>, Stop> {
    let mut bound = Lesson::DEAD;
    for Root { state, toll } in roots {
        let mut waste = *toll;
        if let Some(slack) = least.checked_sub(*toll) {
            match Refuter::new(task, lessons, None, budget).judge(state, slack, budget)? {
                Verdict::Done(_) => return Ok(None),
                Verdict::Wastes(more) => waste += more,
            }
        }
        bound = bound.min(waste);
    }
    Ok(Some(bound))
}
