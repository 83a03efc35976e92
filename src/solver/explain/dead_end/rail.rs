//! Stretches of wall from which a box can never be pushed away.

use crate::rules::Direction;
use crate::solver::space::{Cell, CellSet, Maze};

/// A straight run of floor from wall to wall, with a wall beside each of its cells. To push a box
/// off it the player would have to stand in that wall, or push the box into it.
pub struct Rail {
    pub cells: CellSet,
    /// What a player would call it.
    pub name: &'static str,
}

impl Rail {
    /// The rail that holds all of `boxes`, if there is one.
    pub fn under(maze: &Maze, boxes: &CellSet) -> Option<Self> {
        let cell = boxes.first()?;
        let along = |(along, across)| Self::along(maze, cell, along, across);
        let axes = [(Direction::Left, Direction::Up), (Direction::Up, Direction::Left)];
        axes.into_iter()
            .filter_map(along)
            .find(|it| it.cells.len() > 1 && boxes.is_subset(&it.cells))
    }

    fn along(maze: &Maze, cell: Cell, along: Direction, across: Direction) -> Option<Self> {
        let ray = |direction| {
            let cells =
                std::iter::successors(Some(cell), move |&it| Some(maze.next(it, direction)));
            cells.take_while(|&it| it != Cell::WALL)
        };
        let cells = maze.set_of(ray(along).chain(ray(along.opposite())));
        let sides = [across, across.opposite()];
        let is_walled = |cell, side| maze.next(cell, side) == Cell::WALL;
        let name = match sides.map(|side| cells.iter().all(|cell| is_walled(cell, side))) {
            [true, true] => "this corridor",
            [true, false] if across == Direction::Up => "the top wall",
            [false, true] if across == Direction::Up => "the bottom wall",
            [true, false] => "the left wall",
            [false, true] => "the right wall",
            [false, false] => "these walls",
        };
        let holds = cells.iter().all(|cell| sides.iter().any(|&side| is_walled(cell, side)));
        holds.then_some(Self { cells, name })
    }
}
