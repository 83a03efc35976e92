//! Saves walking by solving a window of a solution again, for the fewest steps.
//!
//! The boxes that move in the window may take any routes, in any order, to the same set of cells
//! in no more pushes. The others stand still. The search is breadth first by pushes, and keeps
//! the least walk to each state.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::plan::{Plan, fingerprint, stance};
use super::walker::Walker;
use crate::solver::bounds::{Distances, Matching, Targets};
use crate::solver::deadlocks::frozen_around;
use crate::solver::race::{Budget, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Way};

struct Node {
    /// The player and the boxes that move.
    state: State,
    print: u64,
    walked: u32,
    /// The node before, and the push from there.
    arrival: Option<(usize, Shift)>,
}

struct Search<'a> {
    maze: &'a Maze,
    fixed: CellSet,
    targets: CellSet,
    distances: Distances,
    matching: Matching,
    /// The steps of the best solution so far.
    to_beat: u32,
    nodes: Vec<Node>,
    seen: FxHashMap<(u64, Cell), usize>,
    shifts: Vec<Shift>,
}

/// Whether it found a way through `window` with less walking, which is then in `plan`.
pub fn rewalk(
    maze: &Maze,
    plan: &mut Plan,
    window: Range<usize>,
    walker: &mut Walker,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    budget.work(1000 + window.start * 2)?;
    let (start, pushes) = (plan.state_at(window.start), &plan.pushes[window.clone()]);
    let exit = plan.exit(maze, window.end);
    let mut end = start.clone();
    let to_beat = walker.follow(&mut end, pushes, exit, u32::MAX, budget)?.unwrap_or(0);
    let fixed = &start.boxes - &maze.set_of(pushes.iter().map(|push| push.from));
    let targets = &end.boxes - &fixed;
    let ends = Targets { way: Way::Push, cells: &targets, player: exit };
    let distances = Distances::new(maze, &(maze.floor() - &fixed), ends, budget)?;
    let state = State { boxes: &start.boxes - &fixed, ..start };
    let mut search = Search {
        maze,
        fixed,
        targets,
        matching: Matching::new(&distances),
        distances,
        to_beat,
        nodes: vec![Node { state, print: 0, walked: 0, arrival: None }],
        seen: FxHashMap::default(),
        shifts: Vec::new(),
    };
    let found = search.run(pushes.len() as u32, exit, walker, budget)?;
    Ok(found.map(|pushes| plan.replace(window, pushes)).is_some())
}

impl Search<'_> {
    fn run(
        &mut self,
        most_pushes: u32,
        exit: Option<Cell>,
        walker: &mut Walker,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Shift>>, Stop> {
        let (mut layer, mut best) = (0..1, None);
        for pushes_left in (0..=most_pushes).rev() {
            for index in layer.clone() {
                let Node { ref state, walked, .. } = self.nodes[index];
                let Some(most) = self.to_beat.checked_sub(walked + 1) else { continue };
                let mut whole = State { boxes: &state.boxes | &self.fixed, ..*state };
                if state.boxes == self.targets
                    && let Some(steps) = walker.follow(&mut whole, &[], exit, most, budget)?
                {
                    (best, self.to_beat) = (Some(index), walked + steps);
                } else {
                    walker.set_out_from(whole.player);
                    for push in self.promising_pushes(index, &whole, pushes_left, budget)? {
                        let stance = stance(self.maze, push);
                        if let Some(steps) = walker.steps_to(stance, most, &whole.boxes, budget)? {
                            self.add(index, push, walked + steps, layer.end);
                        }
                    }
                }
            }
            layer = layer.end..self.nodes.len();
        }
        Ok(best.map(|index| self.pushes_to(index)))
    }

    /// The legal pushes from a node after which the targets may still be reached in time.
    fn promising_pushes(
        &mut self,
        index: usize,
        whole: &State,
        pushes_left: u32,
        budget: &mut Budget,
    ) -> Result<SmallVec<[Shift; 16]>, Stop> {
        let (maze, distances, state) = (self.maze, &self.distances, &self.nodes[index].state);
        if self.matching.bound(distances, state, budget)?.is_none() {
            return Ok(SmallVec::new());
        }
        let region = whole.region(maze);
        Way::Push.list_shifts(maze, &state.boxes, &region, distances.live(), &mut self.shifts);
        budget.work(200 + maze.flood_effort() + self.shifts.len() * 100)?;
        let promising = |&push: &Shift| {
            let frozen =
                || frozen_around(maze, distances.live(), &whole.after(push).boxes, push.to);
            self.matching.bound_after_shift(distances, push).is_some_and(|left| left < pushes_left)
                && frozen().is_none_or(|frozen| (&frozen - &self.fixed).is_subset(&self.targets))
        };
        Ok(self.shifts.iter().copied().filter(promising).collect())
    }

    /// Adds a node to the layer that begins at `layer`, unless it is known with fewer pushes or
    /// no more steps.
    fn add(&mut self, parent: usize, push: Shift, walked: u32, layer: usize) {
        let before = &self.nodes[parent];
        let print = before.print ^ fingerprint(push.from) ^ fingerprint(push.to);
        let arrival = Some((parent, push));
        match self.seen.entry((print, push.player)) {
            Entry::Vacant(entry) => {
                entry.insert(self.nodes.len());
                self.nodes.push(Node { state: before.state.after(push), print, walked, arrival });
            }
            Entry::Occupied(entry) => {
                let known = &mut self.nodes[*entry.get()];
                if *entry.get() >= layer && walked < known.walked {
                    (known.walked, known.arrival) = (walked, arrival);
                }
            }
        }
    }

    fn pushes_to(&self, index: usize) -> Vec<Shift> {
        let arrival = |index: usize| self.nodes[index].arrival;
        let path = std::iter::successors(arrival(index), |&(parent, _)| arrival(parent));
        let mut pushes: Vec<Shift> = path.map(|(_, push)| push).collect();
        pushes.reverse();
        pushes
    }
}
