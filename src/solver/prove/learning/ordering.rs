//! Which push to try first, so that the goals fill in an order that can be finished.
//!
//! Advice only orders the search. If it is bad, time is lost and nothing else.

use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::nogoods::Nogood;
use crate::solver::bounds::{Matching, Prices};
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{
    Cell, CellSet, MacroMove, Maze, MoveGenerator, Packing, Shift, State, Way,
};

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
    generator: MoveGenerator<'a>,
    packing: Packing<'a>,
    /// The answers of [`Self::can_finish`].
    finishable: FxHashMap<CellSet, bool>,
    /// An arbitrary rank for each cell, which decides among equals. At first all are the same.
    tie_breaks: Vec<u16>,
    random: ChaCha8Rng,
    lease: Lease,
}

impl<'a> MoveOrdering<'a> {
    pub fn new(
        problem: Problem<'a>,
        prices: &'a Prices<'a>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let Problem { maze, start, distances, .. } = problem;
        Ok(Self {
            problem,
            prices,
            matching: Matching::new(distances),
            generator: MoveGenerator::new(maze, Way::Push, meter)?,
            packing: Packing::new(maze, Way::Push, &start.boxes, maze.goals(), meter)?,
            finishable: FxHashMap::default(),
            tie_breaks: vec![0; maze.size()],
            random: ChaCha8Rng::seed_from_u64(0),
            lease: meter.lease(),
        })
    }

    /// Whether a shift in this `way` wastes nothing.
    fn is_wasteless(&self, way: Way) -> impl Fn(Shift) -> bool + Copy + use<'a> {
        let (live, prices) = (self.problem.distances.live(), self.prices);
        move |shift| live.contains(shift.to) && prices.waste(way, shift) == 0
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
        let (prices, maze, wasteless) =
            (self.prices, self.problem.maze, self.is_wasteless(Way::Push));
        let (wanted, mut deliveries) = (maze.goals() - placed, Vec::new());
        let merit =
            |ordering: &Self, cell, player| (ordering.tie_break(cell), prices.height(cell, player));
        self.generator.arrange(state, meter)?;
        for from in maze.touching(&(&state.boxes - placed), region).iter() {
            let mut landings = self.generator.moves_of(from, wasteless, meter)?.0.to_vec();
            landings.retain(|landing| wanted.contains(landing.macro_move.to));
            for landing in landings {
                let MacroMove { to, player, .. } = landing.macro_move;
                let placed = placed.with(to);
                if self.can_finish(&placed, meter)? {
                    meter.work(maze.flood_effort() * 3)?;
                    let regions = maze.regions(&placed).count();
                    let rank = (regions, merit(self, to, player), merit(self, from, state.player));
                    deliveries.push((rank, self.generator.shifts_to(landing)));
                }
            }
        }
        deliveries.sort_by_key(|&(rank, _)| rank);
        Ok(deliveries.into_iter().map(|(_, route)| route))
    }

    /// Whether the other goals can be filled without waste once `placed` are.
    fn can_finish(&mut self, placed: &CellSet, meter: &mut Meter) -> Result<bool, Stop> {
        meter.work(100)?;
        if let Some(&known) = self.finishable.get(placed) {
            return Ok(known);
        }
        let left = self.packing.unfillable(placed, self.is_wasteless(Way::Pull), meter)?;
        let can = left.is_subset(&self.problem.start.boxes);
        self.lease.grow(3 * size_of::<CellSet>() + size_of_val(placed.words()))?;
        self.finishable.insert(placed.clone(), can);
        Ok(can)
    }
}
