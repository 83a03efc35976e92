//! Which push to try first, so that the goals fill in an order that can be finished.
//!
//! Advice only orders the search. If it is bad, time is lost and nothing else.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::nogood::Nogood;
use super::packing_plan::Run;
use super::tie_breaks::TieBreaks;
use crate::solver::bounds::{Matching, Prices};
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{
    Cell, CellSet, MacroMove, Maze, MoveGenerator, Packing, Shift, State, Way,
};

/// What the move ordering has achieved along one line of search, and what it means to do next.
pub struct Advice {
    /// How many runs of the plan are made.
    runs: usize,
    /// Boxes that need not move again, or only when the plan says so.
    placed: CellSet,
    route: Option<Rc<[Shift]>>,
    played: usize,
}

impl Advice {
    pub fn none(maze: &Maze) -> Self {
        Self { runs: 0, placed: maze.empty_set(), route: None, played: 0 }
    }

    pub fn next(&self) -> Option<Shift> {
        self.route.as_ref()?.get(self.played).copied()
    }

    pub fn is_placed(&self, cell: Cell) -> bool {
        self.placed.contains(cell)
    }

    pub fn after(&self, shift: Shift) -> Self {
        let route = self.route.clone().filter(|_| self.next() == Some(shift));
        Self { placed: self.placed.without(shift.from), route, played: self.played + 1, ..*self }
    }
}

pub struct MoveOrdering<'a> {
    problem: Problem<'a>,
    prices: &'a Prices<'a>,
    /// With none, each box goes straight to a goal.
    plan: &'a [Run],
    matching: Matching,
    rivalry: Matching,
    generator: MoveGenerator<'a>,
    packing: Packing<'a>,
    /// The answers of [`Self::can_finish`].
    finishable: FxHashMap<CellSet, bool>,
    lease: Lease,
}

impl<'a> MoveOrdering<'a> {
    pub fn new(
        problem: Problem<'a>,
        prices: &'a Prices<'a>,
        plan: &'a [Run],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let Problem { maze, start, distances, .. } = problem;
        Ok(Self {
            problem,
            prices,
            plan,
            matching: Matching::new(distances),
            rivalry: Matching::new(distances),
            generator: MoveGenerator::new(maze, Way::Push, meter)?,
            packing: Packing::new(maze, Way::Push, &start.boxes, maze.goals(), meter)?,
            finishable: FxHashMap::default(),
            lease: meter.lease(),
        })
    }

    /// Whether a shift in this `way` wastes nothing.
    fn is_wasteless(&self, way: Way) -> impl Fn(Shift) -> bool + Copy + use<'a> {
        let (live, prices) = (self.problem.distances.live(), self.prices);
        move |shift| live.contains(shift.to) && prices.waste(way, shift) == 0
    }

    /// Whether `state` has all the boxes, unlike a group that is studied.
    fn is_position(&self, state: &State) -> bool {
        state.boxes.len() == self.problem.distances.targets().len()
    }

    /// What `state` must waste because its boxes cannot all have the goal that suits them best.
    fn matching_waste(&mut self, state: &State, meter: &mut Meter) -> Result<u32, Stop> {
        let bound = self.matching.bound(self.problem.distances, state, meter)?;
        Ok(bound.map_or(Nogood::DEAD, |bound| self.prices.waste_within(bound, state)))
    }

    /// Boxes of `state` whose rivalry for goals wastes more than `slack`.
    pub fn rivals(
        &mut self,
        state: &State,
        slack: u32,
        meter: &mut Meter,
    ) -> Result<Option<Nogood>, Stop> {
        if self.is_position(state) && self.matching_waste(state, meter)? <= slack {
            return Ok(None);
        }
        meter.work(state.boxes.len() * self.problem.distances.targets().len() * 4)?;
        let rivals = self.prices.rivals(state, slack, &mut self.rivalry);
        Ok(rivals.map(|(boxes, waste)| {
            Nogood::new(self.problem.maze.set_of(boxes), waste.min(Nogood::DEAD))
        }))
    }

    /// Gives `advice` a route, if one exists: the plan's next run, or one that takes a box to its
    /// goal for good without waste.
    pub fn advise(
        &mut self,
        state: &State,
        region: &CellSet,
        ties: TieBreaks,
        advice: &mut Advice,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if !self.is_position(state) {
            return Ok(());
        }
        let ahead = self.plan[advice.runs..].iter();
        for run in ahead.take_while(|run| run.after.is_subset(&state.boxes)) {
            (advice.runs, advice.placed) = (advice.runs + 1, run.after.clone());
        }
        self.generator.arrange(state, meter)?;
        let at_hand = self.problem.maze.touching(&state.boxes, region);
        let routes = match self.plan.get(advice.runs) {
            Some(run) => {
                let own = run.from.map(|from| &at_hand & &self.problem.maze.set_of([from]));
                let movers = own.unwrap_or_else(|| &at_hand - &advice.placed);
                self.routes_like(run, &movers, ties, meter)?
            }
            None => self.deliveries(state, &at_hand, ties, &mut advice.placed, meter)?,
        };
        let waste = self.matching_waste(state, meter)?;
        for route in routes {
            let after = route.iter().fold(state.clone(), |state, &push| state.after(push));
            if self.matching_waste(&after, meter)? <= waste {
                (advice.route, advice.played) = (Some(route.into()), 0);
                break;
            }
        }
        Ok(())
    }

    /// The routes that do what `run` does, with one of `movers`.
    fn routes_like(
        &mut self,
        run: &Run,
        movers: &CellSet,
        ties: TieBreaks,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<Shift>>, Stop> {
        let (wasteless, mut routes) = (self.is_wasteless(Way::Push), Vec::new());
        let allowed = |push| wasteless(push) || run.pushes.contains(&push);
        for from in movers.iter() {
            let landings = self.generator.moves_of(from, allowed, meter)?.0;
            let landing = landings.iter().find(|it| it.macro_move.to == run.to).copied();
            routes.extend(landing.map(|landing| self.generator.shifts_to(landing)));
        }
        routes.sort_by_key(|route| (ties.rank(route[0].from), route.len()));
        Ok(routes)
    }

    /// Adds to `placed` the boxes that may stay, and lists the routes to goals that may be filled
    /// next. Those that cut up the floor least come first, and then the deepest.
    fn deliveries(
        &mut self,
        state: &State,
        at_hand: &CellSet,
        ties: TieBreaks,
        placed: &mut CellSet,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<Shift>>, Stop> {
        let (prices, maze, wasteless) =
            (self.prices, self.problem.maze, self.is_wasteless(Way::Push));
        for goal in (&(&state.boxes & maze.goals()) - placed).iter() {
            if self.can_finish(&placed.with(goal), meter)? {
                placed.insert(goal);
            }
        }
        let (wanted, mut deliveries) = (maze.goals() - placed, Vec::new());
        let merit = |cell, player| (ties.rank(cell), prices.height(cell, player));
        for from in (at_hand - placed).iter() {
            let mut landings = self.generator.moves_of(from, wasteless, meter)?.0.to_vec();
            landings.retain(|landing| wanted.contains(landing.macro_move.to));
            for landing in landings {
                let MacroMove { to, player, .. } = landing.macro_move;
                let placed = placed.with(to);
                if self.can_finish(&placed, meter)? {
                    meter.work(maze.flood_effort() * 3)?;
                    let regions = maze.regions(&placed).count();
                    let rank = (regions, merit(to, player), merit(from, state.player));
                    deliveries.push((rank, self.generator.shifts_to(landing)));
                }
            }
        }
        deliveries.sort_by_key(|&(rank, _)| rank);
        Ok(deliveries.into_iter().map(|(_, route)| route).collect())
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
