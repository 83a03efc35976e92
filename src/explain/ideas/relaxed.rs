//! Easier games, in which boxes pass through each other. They tell a surprising fact from a dull
//! one, and give the searches their bounds.

use smallvec::SmallVec;

use super::fact::Fact;
use crate::rules::Direction;
use crate::solver::bounds::{Distances, Matching};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Maze, Place, Sides, State, Way};

/// Past this many goals a matching takes longer than anyone waits for an idea.
const MOST_GOALS: usize = 400;

/// How the player gets from one push to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Walks,
    /// On any free square at once, so no box ever needs turning.
    Everywhere,
}

/// How far a lone box is from each goal, by pushes that do not meet the `banned` fact.
pub fn distances(
    maze: &Maze,
    banned: Option<&Fact>,
    player: Player,
    meter: &mut Meter,
) -> Result<Distances, Stop> {
    let goals = Vec::from_iter(maze.goals().iter());
    if goals.len() > MOST_GOALS {
        return Err(Stop::Memory);
    }
    let sides = Sides::new(maze, maze.floor());
    let mut lease = meter.lease();
    lease.grow(sides.size() * (goals.len() + 16) * size_of::<u32>())?;
    meter.work(maze.size() * 80)?;
    let sources = sources(maze, &sides, banned, player);
    let mut table = vec![Distances::FAR; sides.size() * goals.len()];
    for (column, &goal) in goals.iter().enumerate() {
        meter.work(sides.size() * 10)?;
        let entry = |place: Place| place.index() * goals.len() + column;
        let mut queue = Vec::from_iter(sides.places_of(goal));
        queue.iter().for_each(|&place| table[entry(place)] = 0);
        let mut next = 0;
        while let Some(&place) = queue.get(next) {
            next += 1;
            for &source in &sources[place.index()] {
                if table[entry(source)] == Distances::FAR {
                    table[entry(source)] = table[entry(place)] + 1;
                    queue.push(source);
                }
            }
        }
    }
    Ok(Distances::from_table(maze, Way::Push, sides, goals, table, lease))
}

/// For each place, the places from which one push leads to it.
fn sources(
    maze: &Maze,
    sides: &Sides,
    banned: Option<&Fact>,
    player: Player,
) -> Vec<SmallVec<[Place; 4]>> {
    let mut sources = vec![SmallVec::new(); sides.size()];
    for from in maze.floor().iter() {
        for direction in Direction::ALL {
            let push = Way::Push.shift(maze, from, direction);
            let before = sides.beside(from, direction.opposite());
            let after = sides.beside(push.to, direction.opposite());
            let is_banned = banned.is_some_and(|fact| fact.is_met_by(push));
            if before == Place::NONE || after == Place::NONE || is_banned {
                continue;
            }
            match player {
                Player::Walks => sources[after.index()].push(before),
                Player::Everywhere => sides
                    .places_of(push.to)
                    .for_each(|after| sources[after.index()].extend(sides.places_of(from))),
            }
        }
    }
    sources
}

/// The fewest pushes that take each box to a goal of its own; `None` if none do.
pub fn cost(distances: &Distances, state: &State, meter: &mut Meter) -> Result<Option<u32>, Stop> {
    Matching::new(distances).bound(distances, state, meter)
}
