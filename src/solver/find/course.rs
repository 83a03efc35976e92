//! The level as seen from one end: forward from the start, or backward from the goals.

use crate::solver::bounds::Targets;
use crate::solver::problem::Problem;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Place, Sides, State, Way};
use crate::rules::Direction;

#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub problem: Problem<'a>,
    pub maze: &'a Maze,
    pub way: Way,
    /// Where the boxes set out from.
    pub origins: &'a CellSet,
    pub targets: Targets<'a>,
    /// The cells that a box can pass on its way from a start to a goal.
    pub live: &'a CellSet,
}

impl<'a> Course<'a> {
    pub fn new(problem: Problem<'a>, way: Way, live: &'a CellSet) -> Self {
        let Problem { maze, start, .. } = problem;
        let (origins, targets) = match way {
            Way::Push => (&start.boxes, Targets::goals(maze)),
            Way::Pull => (maze.goals(), Targets { way, cells: &start.boxes, player: Some(start.player) }),
        };
        Self { problem, maze, way, origins, targets, live }
    }

    /// The states in which the course is run.
    pub fn ends(&self) -> Vec<State> {
        match self.targets.player {
            None => State::in_every_region(self.maze, self.targets.cells).collect(),
            Some(player) => vec![State { boxes: self.targets.cells.clone(), player }.normalised(self.maze)],
        }
    }
}

/// The cells that a lone box can be shifted to from one of `origins`, if `walls` stay put and
/// the player begins on `player` or, failing that, on any side.
pub fn range(
    maze: &Maze,
    way: Way,
    walls: &CellSet,
    origins: &CellSet,
    player: Option<Cell>,
    budget: &mut Budget,
) -> Result<CellSet, Stop> {
    budget.work(maze.size() * 40)?;
    let sides = Sides::new(maze, &(maze.floor() - walls));
    let faces_player = |&place: &Place| player.is_none_or(|player| sides.place(sides.cell(place), player) == place);
    let mut pending: Vec<Place> = origins.iter().flat_map(|cell| sides.places_of(cell)).filter(faces_player).collect();
    let (mut seen, mut range) = (vec![false; sides.size()], maze.empty_set());
    while let Some(place) = pending.pop() {
        if !std::mem::replace(&mut seen[place.index()], true) {
            range.insert(sides.cell(place));
            pending.extend(Direction::ALL.into_iter().filter_map(|direction| sides.step(maze, way, place, direction)));
        }
    }
    Ok(range)
}
