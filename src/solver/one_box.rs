//! One box needs no search: with nothing else in the way, its side-aware distance is exact.

use super::bounds::Distances;
use super::space::{Maze, Place, Way};
use crate::rules::{Direction, Push};

/// The fewest pushes that take a lone box from `start` to the goal, which it must be able to reach.
pub fn route(maze: &Maze, distances: &Distances, start: Place) -> Vec<Push> {
    let (sides, mut place, mut heading) = (distances.sides(), start, None);
    let step = || {
        let nearer = |direction| {
            let next = sides.step(maze, Way::Push, place, direction)?;
            (distances.nearest(next) < distances.nearest(place)).then_some((direction, next))
        };
        // Pushing straight on saves a walk round the box.
        let (direction, next) = heading.into_iter().chain(Direction::ALL).find_map(nearer)?;
        let push = Push { from: maze.square(sides.cell(place)), direction };
        (place, heading) = (next, Some(direction));
        Some(push)
    };
    std::iter::from_fn(step).collect()
}
