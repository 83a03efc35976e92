//! A lower bound that counts walking: whoever pushes a box towards a square must come back.
//!
//! Fix a square, the anchor. Each step takes the player one nearer to it or one farther, so
//!
//! ```text
//! moves = 2 × steps nearer − distance at the start + distance at the end
//! ```
//!
//! Among the steps nearer are the pushes that go that way. Each belongs to one box, so no walk is
//! counted twice, and a matching bounds their number. With the anchor in a goal room, nearly every
//! push counts double.

use std::collections::VecDeque;

use crate::rules::Direction;
use crate::solver::bounds::{Distances, Matching};
use crate::solver::findings::Findings;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{Cell, Place, Sides, Walker, Way};

/// So many goals are tried as the anchor.
const MOST_ANCHORS: usize = 32;

pub fn bound_by_round_trips(
    problem: Problem,
    findings: &Findings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let goals = problem.distances.targets();
    if problem.distances.has_rows() {
        for &anchor in goals.iter().step_by(goals.len().div_ceil(MOST_ANCHORS)) {
            findings.prove_moves_at_least(bound(problem, anchor, meter)?);
        }
    }
    Ok(())
}

fn bound(problem: Problem, anchor: Cell, meter: &mut Meter) -> Result<u32, Stop> {
    let Problem { maze, start, .. } = problem;
    let mut walker = Walker::new(maze);
    let distance = walker.steps_everywhere(anchor, &maze.empty_set(), meter)?;
    let (sides, goals) = (Sides::new(maze, maze.floor()), problem.distances.targets());
    let mut lease = meter.lease();
    lease.grow(sides.size() * goals.len() * size_of::<u32>())?;
    let mut table = vec![0; sides.size() * goals.len()];
    for (column, &goal) in goals.iter().enumerate() {
        meter.work(sides.size() * 40)?;
        let entries = table[column..].iter_mut().step_by(goals.len());
        entries.zip(pushes_nearer(problem, goal, distance)).for_each(|(entry, far)| *entry = far);
    }
    let nearer = Distances::from_table(maze, sides, goals.to_vec(), table, lease);
    let pushes = Matching::new(&nearer).bound(&nearer, start, meter)?.unwrap_or(0);
    // The last push leaves the player on a cell without a box, and so without a goal.
    let at_end = (maze.floor() - maze.goals()).iter().map(|cell| distance[cell.index()]).min();
    Ok((2 * pushes + at_end.unwrap_or(0)).saturating_sub(distance[start.player.index()]))
}

/// For a lone box at each place, the fewest pushes on its way to `goal` that lower the player's
/// `distance`. The others are free, so this is a breadth-first search with two ends to its queue.
fn pushes_nearer(problem: Problem, goal: Cell, distance: &[u32]) -> Vec<u32> {
    let (maze, sides) = (problem.maze, problem.distances.sides());
    let mut pushes = vec![Distances::FAR; sides.size()];
    let mut queue: VecDeque<Place> = sides.places_of(goal).collect();
    queue.iter().for_each(|place| pushes[place.index()] = 0);
    while let Some(place) = queue.pop_front() {
        for pull in Direction::ALL {
            let Some(source) = sides.step(maze, Way::Pull, place, pull) else { continue };
            // The push that undoes this pull takes the player from beyond the box to its cell.
            let cell = sides.cell(source);
            let is_nearer = distance[cell.index()] < distance[maze.next(cell, pull).index()];
            let by_place = pushes[place.index()] + u32::from(is_nearer);
            if by_place < pushes[source.index()] {
                pushes[source.index()] = by_place;
                if is_nearer { queue.push_back(source) } else { queue.push_front(source) }
            }
        }
    }
    pushes
}
