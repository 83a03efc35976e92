//! Which push to try first, so that the goals fill in an order that can be finished.
//!
//! Advice only orders the search. If it is bad, time is lost and nothing else.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::solver::bounds::{Matching, Prices};
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::problem::Problem;
use crate::solver::space::{Cell, CellSet, MacroMove, Maze, MoveGenerator, Shift, State, Way};

/// An arbitrary rank for each cell, so that no two dives go the same way. By default all are equal.
#[derive(Clone, Copy, Default)]
pub struct TieBreaks(pub u64);

impl TieBreaks {
    pub fn rank(self, cell: Cell) -> u16 {
        let mix = |word: u64| FxBuildHasher.hash_one(word);
        if self.0 == 0 { 0 } else { mix(mix(mix(self.0) ^ u64::from(cell.0))) as u16 }
    }
}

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
    backward: MoveGenerator<'a>,
    /// The answers of [`Self::can_finish`].
    finishable: FxHashMap<CellSet, bool>,
    lease: Lease,
}

impl<'a> MoveOrdering<'a> {
    pub fn new(
        problem: Problem<'a>,
        prices: &'a Prices<'a>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let Problem { maze, distances, .. } = problem;
        Ok(Self {
            problem,
            prices,
            matching: Matching::new(distances),
            generator: MoveGenerator::new(maze, Way::Push, meter)?,
            backward: MoveGenerator::new(maze, Way::Pull, meter)?,
            finishable: FxHashMap::default(),
            lease: meter.lease(),
        })
    }

    /// Whether a shift in this `way` wastes nothing.
    fn is_wasteless(&self, way: Way) -> impl Fn(Shift) -> bool + Copy + use<'a> {
        let (live, prices) = (self.problem.distances.live(), self.prices);
        move |shift| live.contains(shift.to) && prices.waste(way, shift) == 0
    }

    /// Gives `advice` a route, if there is one, that takes a box to its goal for good without waste.
    pub fn advise(
        &mut self,
        state: &State,
        region: &CellSet,
        ties: TieBreaks,
        advice: &mut Advice,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // A group that is studied has too few boxes for a matching.
        let distances = self.problem.distances;
        if state.boxes.len() < distances.targets().len() {
            return Ok(());
        }
        self.generator.arrange(state, meter)?;
        let at_hand = self.problem.maze.touching(&state.boxes, region);
        let routes = self.deliveries(state, &at_hand, ties, &mut advice.placed, meter)?;
        let Some(bound) = self.matching.bound(distances, state, meter)? else { return Ok(()) };
        for route in routes {
            let after = route.iter().fold(state.clone(), |state, &push| state.after(push));
            if self.matching.bound(distances, &after, meter)?
                == bound.checked_sub(route.len() as u32)
            {
                (advice.route, advice.played) = (Some(route.into()), 0);
                break;
            }
        }
        Ok(())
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

    /// Whether the other goals can be filled without waste once `placed` are. Read backward, each
    /// box leaves its goal by one macro move, for a cell where a box sets out. That only makes room,
    /// so any order will do and no search is needed.
    fn can_finish(&mut self, placed: &CellSet, meter: &mut Meter) -> Result<bool, Stop> {
        meter.work(100)?;
        if let Some(&known) = self.finishable.get(placed) {
            return Ok(known);
        }
        let (Problem { maze, start, .. }, wasteless) = (self.problem, self.is_wasteless(Way::Pull));
        let mut left = maze.goals() - placed;
        while !left.is_empty() {
            let boxes = (&(&left | placed), &left);
            let last = self.backward.able_to_reach(boxes, &start.boxes, wasteless, meter)?;
            if last.is_empty() {
                break;
            }
            left -= &last;
        }
        let can = left.is_subset(&start.boxes);
        self.lease.grow(3 * size_of::<CellSet>() + size_of_val(placed.words()))?;
        self.finishable.insert(placed.clone(), can);
        Ok(can)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Square, drawn};
    use crate::solver::tests::with_problem;

    #[test]
    fn a_box_in_a_blind_alley_closes_off_the_goals_behind_it() {
        let position = drawn(
            "#############
             #####       #
             #...  $ $ $ #
             #####       #
             #####   @   #
             #############",
        );
        with_problem(&position, |problem, _, meter| {
            let Problem { maze, distances, start, .. } = problem;
            let prices = &Prices::new(distances, start, meter).unwrap().unwrap();
            let mut ordering = MoveOrdering::new(problem, prices, meter).unwrap();
            for (columns, can) in [(&[][..], true), (&[1], true), (&[2], false), (&[1, 3], false)] {
                let placed = maze.set_of(columns.iter().map(|&it| maze.cell(Square::new(2, it))));
                assert_eq!(ordering.can_finish(&placed, meter), Ok(can), "{columns:?}");
            }
        })
        .unwrap();
    }
}
