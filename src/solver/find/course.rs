//! The level as seen from one end: forward from the start, or backward from the goals.

use crate::solver::bounds::Targets;
use crate::solver::deadlocks::Destination;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way, range};

/// Boxes to be shifted, in one way, from their origins to their targets.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub problem: Problem<'a>,
    pub maze: &'a Maze,
    pub way: Way,
    pub origins: &'a CellSet,
    pub targets: Targets<'a>,
    /// The cells that a box can pass on its way from a start to a goal.
    pub live: &'a CellSet,
    pub destination: Destination<'a>,
}

impl<'a> Course<'a> {
    pub fn new(problem: Problem<'a>, destination: Destination<'a>, live: &'a CellSet) -> Self {
        let (Problem { maze, start, .. }, way) = (problem, destination.distances.way());
        let (origins, targets) = match way {
            Way::Push => (&start.boxes, Targets::goals(maze)),
            Way::Pull => (maze.goals(), Targets::start(start)),
        };
        Self { problem, maze, way, origins, targets, live, destination }
    }

    /// The part of the course that leads `from` one state `to` another.
    pub fn leg(self, from: &'a State, to: &'a State) -> Self {
        let targets = Targets { way: self.way, cells: &to.boxes, player: Some(to.player) };
        Self { origins: &from.boxes, targets, ..self }
    }

    /// The states that end the course, normalised.
    pub fn ends(self) -> impl Iterator<Item = State> {
        let Targets { cells, player, .. } = self.targets;
        let wanted = player.and_then(|player| self.maze.region(cells, player).first());
        State::in_every_region(self.maze, cells)
            .filter(move |end| wanted.is_none_or(|player| end.player == player))
    }

    /// Whether the prover's quick tests show `after`, the result of `shift`, to be dead.
    #[inline]
    pub fn is_fatal(&self, shift: Shift, after: &State) -> bool {
        self.destination.is_fatal(self.maze, shift, &after.boxes)
    }

    /// Lists the legal shifts of `boxes` from `region`.
    pub fn list_shifts(&self, boxes: &CellSet, region: &CellSet, shifts: &mut Vec<Shift>) {
        self.way.list_shifts(self.maze, boxes, region, self.live, shifts);
    }

    /// The cells from which a lone box can get to one of `ends`, if `walls` stay put.
    pub fn feeders(
        &self,
        ends: &CellSet,
        walls: &CellSet,
        player: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<CellSet, Stop> {
        range(self.maze, self.way.reversed(), ends, walls, player, meter)
    }
}
