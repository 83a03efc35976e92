//! A box that has the floor to itself, knowing which side of it the player is on.

use crate::rules::Direction;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Place, Sides, Way};

/// Every shift that a lone box can make on one floor.
pub struct LoneBox {
    pub sides: Sides,
    /// For each place, the places from which one shift leads to it.
    sources: Vec<[Place; 4]>,
}

impl LoneBox {
    /// The distance to what cannot be reached. Sums of a few of it do not overflow.
    pub const FAR: u32 = 1 << 28;

    pub fn new(maze: &Maze, floor: &CellSet, way: Way) -> Self {
        let sides = Sides::new(maze, floor);
        let mut sources: Vec<_> = (0..sides.size() as u32).map(|it| [Place(it); 4]).collect();
        for direction in Direction::ALL {
            let side = way.side(direction);
            for cell in (0..maze.size() as u32).map(Cell) {
                let (from, to) =
                    (sides.beside(cell, side), sides.beside(maze.next(cell, direction), side));
                if from != Place::NONE && to != Place::NONE {
                    sources[to.index()][direction as usize] = from;
                }
            }
        }
        Self { sides, sources }
    }

    /// Each place's distance to the nearest of `ends`, breadth first. The player must end on the
    /// side of `player` or, failing that, on any.
    pub fn distances_to(
        &self,
        ends: impl IntoIterator<Item = Cell>,
        player: Option<Cell>,
    ) -> Vec<u32> {
        let sides = &self.sides;
        let faces_player = |&place: &Place| {
            player.is_none_or(|player| sides.place(sides.cell(place), player) == place)
        };
        let (mut queue, mut next) = (Vec::with_capacity(sides.size()), 0);
        queue.extend(ends.into_iter().flat_map(|cell| sides.places_of(cell)).filter(faces_player));
        let mut distance = vec![Self::FAR; sides.size()];
        queue.iter().for_each(|place| distance[place.index()] = 0);
        while let Some(&place) = queue.get(next) {
            next += 1;
            for source in self.sources[place.index()] {
                if distance[source.index()] == Self::FAR {
                    distance[source.index()] = distance[place.index()] + 1;
                    queue.push(source);
                }
            }
        }
        distance
    }

    /// The cells that have a place, of these `sides`, whose distance is not [`Self::FAR`].
    pub fn cells_in_range(maze: &Maze, sides: &Sides, distances: &[u32]) -> CellSet {
        let reached = (0..).map(Place).zip(distances).filter(|&(_, &far)| far < Self::FAR);
        maze.set_of(reached.map(|(place, _)| sides.cell(place)))
    }
}

/// The cells that a lone box can be shifted to from one of `origins`, if `walls` stay put and
/// the player begins on `player` or, failing that, on any side.
pub fn range(
    maze: &Maze,
    way: Way,
    origins: &CellSet,
    walls: &CellSet,
    player: Option<Cell>,
    meter: &mut Meter,
) -> Result<CellSet, Stop> {
    meter.work(maze.size() * 60)?;
    let back = LoneBox::new(maze, &(maze.floor() - walls), way.reversed());
    Ok(LoneBox::cells_in_range(maze, &back.sides, &back.distances_to(origins.iter(), player)))
}
