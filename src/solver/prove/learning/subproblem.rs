//! What a learning search is asked to do: the whole level, or one end of it.

use super::nogood::Nogood;
use crate::solver::bounds::Prices;
use crate::solver::deadlocks::Destination;
use crate::solver::problem::Problem;
use crate::solver::space::{Cell, CellSet, Maze, Shift, Way};

/// Bring every box to a target or an exit, wasting little.
///
/// A box that reaches an exit alive is thought away from then on. That only makes the subproblem
/// easier, so what it must waste is a bound for the level.
pub struct Subproblem<'a> {
    pub maze: &'a Maze,
    pub prices: &'a Prices<'a>,
    /// Where a box may stay.
    pub targets: &'a CellSet,
    pub exits: CellSet,
    pub destination: Destination<'a>,
    /// Pushes that land here are left for the other end of the level to count.
    uncounted: CellSet,
}

/// The kind of subproblem for which nogoods were learnt.
#[derive(Clone, PartialEq, Eq)]
pub struct Scope {
    pub way: Way,
    pub exits: CellSet,
    pub uncounted: CellSet,
}

impl Scope {
    /// Whether `other` counts all the waste that this does, so that its nogoods hold there too.
    pub fn carries_over_to(&self, other: &Self) -> bool {
        self.way == other.way
            && other.exits.is_subset(&self.exits)
            && other.uncounted.is_subset(&self.uncounted)
    }
}

impl<'a> Subproblem<'a> {
    /// Solve the level.
    pub fn whole(problem: Problem<'a>, prices: &'a Prices<'a>) -> Self {
        let maze = problem.maze;
        let (exits, uncounted) = (maze.empty_set(), maze.empty_set());
        Self { maze, prices, targets: maze.goals(), exits, destination: problem.into(), uncounted }
    }

    /// Push each box as far as a goal or `zone`, where waste is not counted.
    pub fn up_to(problem: Problem<'a>, prices: &'a Prices<'a>, zone: &CellSet) -> Self {
        let exits = zone | problem.maze.goals();
        Self { exits, uncounted: zone.clone(), ..Self::whole(problem, prices) }
    }

    /// Pull each box out of `zone`, or as far as a cell where one starts.
    pub fn out_of(
        problem: Problem<'a>,
        homeward: Destination<'a>,
        prices: &'a Prices<'a>,
        zone: &CellSet,
    ) -> Self {
        let targets = &problem.start.boxes;
        let exits = &(problem.maze.floor() - zone) | targets;
        Self { targets, exits, destination: homeward, ..Self::whole(problem, prices) }
    }

    pub fn way(&self) -> Way {
        self.destination.distances.way()
    }

    pub fn scope(&self) -> Scope {
        Scope { way: self.way(), exits: self.exits.clone(), uncounted: self.uncounted.clone() }
    }

    pub fn live(&self) -> &CellSet {
        self.destination.distances.live()
    }

    #[inline]
    pub fn waste(&self, shift: Shift) -> u32 {
        if self.uncounted.contains(shift.to) { 0 } else { self.prices.waste(self.way(), shift) }
    }

    /// What it wastes if `boxes` never move again.
    pub fn waste_of_staying(&self, boxes: &CellSet, player: Cell) -> u32 {
        if !boxes.is_subset(self.targets) {
            Nogood::DEAD
        } else if self.way() == Way::Push && self.uncounted.is_empty() {
            self.prices.waste_of_staying(boxes, player)
        } else {
            0
        }
    }

    /// The dead group, if any, that `shift` has formed among `boxes`.
    pub fn doomed_by(&self, shift: Shift, boxes: &CellSet) -> Option<Nogood> {
        self.destination.dead_group(self.maze, shift, boxes).map(Nogood::dead)
    }
}
