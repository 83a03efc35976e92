//! Which push to try first, so that the goals fill in an order that can be finished.
//!
//! Advice only orders the search. If it is bad, time is lost and nothing else.

use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::macro_moves::WastelessMoves;
use super::nogoods::Nogood;
use crate::solver::bounds::{Matching, Prices};
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

/// What the move ordering has achieved along one line of search, and what it means to do next.
pub struct Advice {
    /// Boxes that need not move again.
    placed: CellSet,
    route: Option<Rc<[Shift]>>,
    played: usize,
}

impl Advice {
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

pub struct MoveOrdering<'a> {
    problem: Problem<'a>,
    prices: &'a Prices<'a>,
    matching: Matching,
    /// The answers of [`Self::can_finish`].
    finishable: FxHashMap<CellSet, bool>,
    /// An arbitrary rank for each cell, which decides among equals. At first all are the same.
    tie_breaks: Vec<u16>,
    random: ChaCha8Rng,
    lease: Lease,
}

impl<'a> MoveOrdering<'a> {
    pub fn new(problem: Problem<'a>, prices: &'a Prices<'a>, lease: Lease) -> Self {
        let (matching, finishable) = (Matching::new(problem.distances), FxHashMap::default());
        let (tie_breaks, random) = (vec![0; problem.maze.size()], ChaCha8Rng::seed_from_u64(0));
        Self { problem, prices, matching, finishable, tie_breaks, random, lease }
    }

    pub fn change_tie_breaks(&mut self) {
        self.tie_breaks.fill_with(|| self.random.random());
    }

    pub fn tie_break(&self, cell: Cell) -> u16 {
        self.tie_breaks[cell.index()]
    }

    /// What `state` must waste because its boxes cannot all have the goal that suits them best.
    pub fn matching_waste(&mut self, state: &State, meter: &mut Meter) -> Result<u32, Stop> {
        let bound = self.matching.bound(self.problem.distances, state, meter)?;
        Ok(bound.map_or(Nogood::DEAD, |bound| self.prices.waste_within(bound, state)))
    }

    /// Gives `advice` a route that takes a box to its goal for good without waste, if one exists.
    pub fn advise(
        &mut self,
        state: &State,
        region: &CellSet,
        advice: &mut Advice,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for goal in (&(&state.boxes & self.problem.maze.goals()) - &advice.placed).iter() {
            if self.can_finish(&advice.placed.with(goal), meter)? {
                advice.placed.insert(goal);
            }
        }
        let waste = self.matching_waste(state, meter)?;
        for route in self.deliveries(state, region, &advice.placed, meter)? {
            let after = route.iter().fold(state.clone(), |state, &push| state.after(push));
            if self.matching_waste(&after, meter)? <= waste {
                (advice.route, advice.played) = (Some(route.into()), 0);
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
        meter: &mut Meter,
    ) -> Result<impl Iterator<Item = Vec<Shift>> + use<>, Stop> {
        let (problem, prices, maze) = (self.problem, self.prices, self.problem.maze);
        let (wanted, mut deliveries) = (maze.goals() - placed, Vec::new());
        let merit =
            |ordering: &Self, cell, player| (ordering.tie_break(cell), prices.height(cell, player));
        for from in maze.touching(&(&state.boxes - placed), region).iter() {
            let mut moves =
                WastelessMoves::new(problem, prices, Way::Push, &state.boxes, from, region);
            while let Some(last) = moves.reach(&wanted, meter)? {
                let placed = placed.with(last.to);
                if self.can_finish(&placed, meter)? {
                    meter.work(maze.flood_effort() * 3)?;
                    let regions = maze.regions(&placed).count();
                    let rank = (
                        regions,
                        merit(self, last.to, last.player),
                        merit(self, from, state.player),
                    );
                    deliveries.push((rank, moves.route()));
                }
            }
        }
        deliveries.sort_by_key(|&(rank, _)| rank);
        Ok(deliveries.into_iter().map(|(_, route)| route))
    }

    /// Whether the other goals can be filled without waste once `placed` are. Read backward, their
    /// boxes can be pulled away one by one. Taking one away only makes room, so any order will do.
    fn can_finish(&mut self, placed: &CellSet, meter: &mut Meter) -> Result<bool, Stop> {
        meter.work(100)?;
        if let Some(&known) = self.finishable.get(placed) {
            return Ok(known);
        }
        let (problem, origins) = (self.problem, &self.problem.start.boxes);
        let (mut filled, mut before) = (problem.maze.goals().clone(), 0);
        while filled.len() != before {
            before = filled.len();
            for goal in (&filled - placed).iter() {
                let free = problem.maze.floor() - &filled;
                let mut moves =
                    WastelessMoves::new(problem, self.prices, Way::Pull, &filled, goal, &free);
                if moves.reach(origins, meter)?.is_some() {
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
