//! Where one box can go without waste while the others stand still.

use crate::rules::Direction;
use crate::solver::bounds::Prices;
use crate::solver::meter::{Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{Cell, CellSet, Shift, Way};

/// A depth-first search that can be resumed after each find.
pub struct WastelessMoves<'a> {
    problem: Problem<'a>,
    prices: &'a Prices<'a>,
    way: Way,
    others: CellSet,
    route: Vec<Shift>,
    /// Shifts still to try, each with the length of the route that it continues.
    pending: Vec<(Shift, usize)>,
    /// The landings so far, for each direction.
    seen: [CellSet; 4],
}

impl<'a> WastelessMoves<'a> {
    /// The macro moves of the box on `from`, one of `boxes`. The player starts anywhere in
    /// `region`.
    pub fn new(
        problem: Problem<'a>,
        prices: &'a Prices<'a>,
        way: Way,
        boxes: &CellSet,
        from: Cell,
        region: &CellSet,
    ) -> Self {
        let (others, route, pending) = (boxes.without(from), Vec::new(), Vec::new());
        let seen = std::array::from_fn(|_| problem.maze.empty_set());
        let mut moves = Self { problem, prices, way, others, route, pending, seen };
        moves.branch(from, region);
        moves
    }

    fn branch(&mut self, from: Cell, region: &CellSet) {
        let (maze, live) = (self.problem.maze, self.problem.distances.live());
        for direction in Direction::ALL {
            let shift = self.way.shift(maze, from, direction);
            if live.contains(shift.to)
                && !self.others.contains(shift.to)
                && region.contains(maze.next(from, self.way.side(direction)))
                && (self.way == Way::Push || region.contains(shift.player))
                && self.prices.waste(self.way, shift) == 0
            {
                self.pending.push((shift, self.route.len()));
            }
        }
    }

    /// The next shift that lands on one of `wanted`.
    pub fn reach(&mut self, wanted: &CellSet, meter: &mut Meter) -> Result<Option<Shift>, Stop> {
        let maze = self.problem.maze;
        meter.work(maze.flood_effort())?;
        while let Some((shift, length)) = self.pending.pop() {
            let seen = &mut self.seen[shift.direction as usize];
            if !seen.contains(shift.to) {
                seen.insert(shift.to);
                meter.work(maze.flood_effort() * 2)?;
                self.route.truncate(length);
                self.route.push(shift);
                self.branch(shift.to, &maze.region(&self.others.with(shift.to), shift.player));
                if wanted.contains(shift.to) {
                    return Ok(Some(shift));
                }
            }
        }
        Ok(None)
    }

    /// The shifts that lead to the latest find.
    pub fn route(&self) -> Vec<Shift> {
        self.route.clone()
    }
}
