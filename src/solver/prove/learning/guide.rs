//! Which push to try first, so that the goals fill in an order that can be finished.
//!
//! Advice only orders the search. If it is bad, time is lost and nothing else.

use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::lessons::Lesson;
use super::outing::Outing;
use crate::solver::bounds::{Matching, Prices};
use crate::solver::problem::Problem;
use crate::solver::race::{Budget, Lease, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

/// What the guide has achieved along one line of search, and what it means to do next.
pub struct Intent {
    /// Boxes that need not move again.
    placed: CellSet,
    route: Option<Rc<[Shift]>>,
    played: usize,
}

impl Intent {
    pub fn none(maze: &Maze) -> Self {
        Self { placed: maze.empty_set(), route: None, played: 0 }
    }

    pub fn next(&self) -> Option<Shift> {
        self.route.as_ref()?.get(self.played).copied()
    }

    pub fn is_placed(&self, cell: Cell) -> bool {
        self.placed.contains(cell)
    }

    pub fn after(&self, shift: Shift) -> Self {
        let route = self.route.clone().filter(|_| self.next() == Some(shift));
        Self { placed: self.placed.without(shift.from), route, played: self.played + 1 }
    }
}

pub struct Guide<'a> {
    problem: Problem<'a>,
    prices: &'a Prices<'a>,
    matching: Matching,
    /// The answers of [`Self::can_finish`].
    finishable: FxHashMap<CellSet, bool>,
    /// An arbitrary rank for each cell, which decides among equals. At first all are the same.
    whims: Vec<u16>,
    random: ChaCha8Rng,
    lease: Lease,
}

impl<'a> Guide<'a> {
    pub fn new(problem: Problem<'a>, prices: &'a Prices<'a>, lease: Lease) -> Self {
        let (matching, finishable) = (Matching::new(problem.distances), FxHashMap::default());
        let (whims, random) = (vec![0; problem.maze.size()], ChaCha8Rng::seed_from_u64(0));
        Self { problem, prices, matching, finishable, whims, random, lease }
    }

    pub fn change_whim(&mut self) {
        self.whims.fill_with(|| self.random.random());
    }

    pub fn whim_for(&self, cell: Cell) -> u16 {
        self.whims[cell.index()]
    }

    /// What `state` must waste because its boxes cannot all have the goal that suits them best.
    pub fn matching_waste(&mut self, state: &State, budget: &mut Budget) -> Result<u32, Stop> {
        let bound = self.matching.bound(self.problem.distances, state, budget)?;
        Ok(bound.map_or(Lesson::DEAD, |bound| self.prices.waste_within(bound, state)))
    }

    /// Gives `intent` a route that takes a box to its goal for good without waste, if one exists.
    pub fn advise(
        &mut self,
        state: &State,
        region: &CellSet,
        intent: &mut Intent,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        for goal in (&(&state.boxes & self.problem.maze.goals()) - &intent.placed).iter() {
            if self.can_finish(&intent.placed.with(goal), budget)? {
                intent.placed.insert(goal);
            }
        }
        let waste = self.matching_waste(state, budget)?;
        for route in self.deliveries(state, region, &intent.placed, budget)? {
            let after = route.iter().fold(state.clone(), |state, &push| state.after(push));
            if self.matching_waste(&after, budget)? <= waste {
                (intent.route, intent.played) = (Some(route.into()), 0);
                break;
            }
        }
        Ok(())
    }

    /// The routes to goals that may be filled next. Those that cut up the floor least come first,
    /// and then the deepest.
    fn deliveries(
        &mut self,
        state: &State,
        region: &CellSet,
        placed: &CellSet,
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = Vec<Shift>> + use<>, Stop> {
        let (problem, prices, maze) = (self.problem, self.prices, self.problem.maze);
        let (wanted, mut deliveries) = (maze.goals() - placed, Vec::new());
        let merit =
            |guide: &Self, cell, player| (guide.whim_for(cell), prices.height(cell, player));
        for from in maze.touching(&(&state.boxes - placed), region).iter() {
            let mut outing = Outing::new(problem, prices, Way::Push, &state.boxes, from, region);
            while let Some(last) = outing.reach(&wanted, budget)? {
                let placed = placed.with(last.to);
                if self.can_finish(&placed, budget)? {
                    budget.work(maze.flood_effort() * 3)?;
                    let regions = maze.regions(&placed).count();
                    let rank = (
                        regions,
                        merit(self, last.to, last.player),
                        merit(self, from, state.player),
                    );
                    deliveries.push((rank, outing.route()));
                }
            }
        }
        deliveries.sort_by_key(|&(rank, _)| rank);
        Ok(deliveries.into_iter().map(|(_, route)| route))
    }

    /// Whether the other goals can be filled without waste once `placed` are. Read backward, their
    /// boxes can be pulled away one by one. Taking one away only makes room, so any order will do.
    fn can_finish(&mut self, placed: &CellSet, budget: &mut Budget) -> Result<bool, Stop> {
        budget.work(100)?;
        if let Some(&known) = self.finishable.get(placed) {
            return Ok(known);
        }
        let (problem, origins) = (self.problem, &self.problem.start.boxes);
        let (mut filled, mut before) = (problem.maze.goals().clone(), 0);
        while filled.len() != before {
            before = filled.len();
            for goal in (&filled - placed).iter() {
                let free = problem.maze.floor() - &filled;
                let mut outing = Outing::new(problem, self.prices, Way::Pull, &filled, goal, &free);
                if outing.reach(origins, budget)?.is_some() {
                    filled.remove(goal);
                }
            }
        }
        let can = (&filled - placed).is_subset(origins);
        self.lease.grow(3 * size_of::<CellSet>() + size_of_val(placed.words()))?;
        self.finishable.insert(placed.clone(), can);
        Ok(can)
    }
}
