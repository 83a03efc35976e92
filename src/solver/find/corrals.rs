//! Corrals that can never be opened, found by small searches whose results are kept.
//!
//! Only the boxes round the corral stay on the board, and each is taken off once it no longer
//! helps to close it. Taking boxes away never makes a position harder, so if even then no pushes
//! open the corral or bring its boxes to rest, the position is dead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::knob;
use crate::solver::deadlocks::corral_pushes;
use crate::solver::problem::Problem;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{CellSet, NodeId, Packing, Shift, State, Store, Way};

const DEAD: u32 = u32::MAX;
const OPENS: u32 = u32::MAX - 1;

pub struct Corrals<'a> {
    problem: Problem<'a>,
    course: super::course::Course<'a>,
    packing: Packing,
    key: Vec<u32>,
    /// The notes: [`DEAD`], [`OPENS`] or how often it was asked about; the last search to see it.
    known: Store<2>,
    searches: u32,
    pushes: Vec<Shift>,
}

impl<'a> Corrals<'a> {
    pub fn new(course: super::course::Course<'a>, budget: &Budget) -> Self {
let problem = course.problem;
        let packing = Packing::for_any_count(problem.maze, problem.distances.live());
        let known = Store::new(packing.words(), budget.lease());
        Self { course, problem, key: packing.blank_key(), packing, known, searches: 0, pushes: Vec::new() }
    }

    /// Whether some corral of `state`, in which the player has `region`, is dead.
    pub fn any_dead(&mut self, state: &State, region: &CellSet, budget: &mut Budget) -> Result<bool, Stop> {
        let maze = self.problem.maze;
        let mut closed = &(maze.floor() - region) - &state.boxes;
        let all = closed.clone();
        let mut count = 0;
        while let Some(seed) = closed.first() {
            let area = maze.region(&state.boxes, seed);
            closed -= &area;
            count += 1;
            if self.is_dead(state, &area, budget)? {
                return Ok(true);
            }
        }
        Ok(count > 1 && knob!("ALLC", 1) == 1 && self.is_dead(state, &all, budget)?)
    }

    fn is_dead(&mut self, state: &State, area: &CellSet, budget: &mut Budget) -> Result<bool, Stop> {
        let Some((root, _)) = self.enter(state, area, budget)? else { return Ok(false) };
        let [asked, search] = self.known.notes(root);
        if asked >= OPENS {
            return Ok(asked == DEAD);
        }
        self.known.set_notes(root, [asked + 1, search]);
        // A corral that keeps coming up is worth a longer look.
        if !(asked + 1).is_power_of_two() || (asked + 1).ilog2() % 2 == 1 {
            return Ok(false);
        }
        self.search(root, area, (asked as usize + 1) * knob!("CN", 20) as usize, budget)
    }

    /// Best first, by the size of what is still closed.
    fn search(&mut self, root: NodeId, area: &CellSet, most: usize, budget: &mut Budget) -> Result<bool, Stop> {
        let (maze, live) = (self.problem.maze, self.course.live);
        let zone = area | &maze.touching(maze.floor(), area);
        self.searches += 1;
        self.known.set_notes(root, [self.known.notes(root)[0], self.searches]);
        let mut seen = vec![(root, 0)];
        let mut open = BinaryHeap::from([(Reverse(0), 0)]);
        while let Some((_, index)) = open.pop() {
            if seen.len() > most {
                return Ok(false);
            }
            budget.work(6 * maze.flood_effort())?;
            let state = self.packing.unpack(self.known.key(seen[index].0));
            let region = state.region(maze);
            self.course.way.list_shifts(maze, &state.boxes, &region, live, &mut self.pushes);
            if self.course.way == Way::Push { corral_pushes(maze, live, &state, &region, &mut self.pushes); }
            while let Some(push) = self.pushes.pop() {
                let after = state.after(push);
                if self.course.way == Way::Push && self.problem.is_fatal(push, &after) {
                    continue;
                }
                let closed = &(&zone - &after.region(maze)) - &after.boxes;
                let entered = self.enter(&after, &closed, budget)?;
                let Some((node, size)) = entered.filter(|it| self.known.notes(it.0)[0] != OPENS) else {
                    let way_here = std::iter::successors(Some(index), |&at| (at > 0).then(|| seen[at].1));
                    way_here.for_each(|at| self.known.set_notes(seen[at].0, [OPENS, 0]));
                    return Ok(false);
                };
                let [asked, search] = self.known.notes(node);
                if asked != DEAD && search != self.searches {
                    self.known.set_notes(node, [asked, self.searches]);
                    open.push((Reverse(size), seen.len()));
                    seen.push((node, index));
                }
            }
        }
        seen.iter().for_each(|&(node, _)| self.known.set_notes(node, [DEAD, 0]));
        Ok(true)
    }

    /// Stores what is left of `state` round `area`, and tells its size; `None` if all is well.
    fn enter(&mut self, state: &State, area: &CellSet, budget: &mut Budget) -> Result<Option<(NodeId, usize)>, Stop> {
        let maze = self.problem.maze;
        budget.work(4 * maze.flood_effort())?;
        let mut boxes = maze.touching(&state.boxes, area);
        for _ in 0..knob!("CR", 1) { boxes |= &maze.touching(&state.boxes, &boxes); }
        if boxes.is_subset(self.course.targets.cells) && (knob!("EG", 0) == 1 || !area.intersects(self.course.targets.cells)) {
            return Ok(None);
        }
        let size = boxes.len() * 4 + area.len();
        self.packing.pack(&State { boxes, player: state.player }.normalised(maze), &mut self.key);
        let node = match self.known.find(&self.key) {
            Some(node) => node,
            None => self.known.add(&self.key, [0, 0], budget)?,
        };
        Ok(Some((node, size)))
    }
}
