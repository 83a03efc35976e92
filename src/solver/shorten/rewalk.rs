//! Saves walking by solving a window of a solution again, for the fewest steps.
//!
//! The boxes that move in the window may take any routes, in any order, to the same set of cells
//! in no more pushes. The others stand still. The search is a beam: it is breadth first by pushes,
//! keeps the least walk to each state, and goes on from the most promising few of each layer.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::push_list::{PushList, fingerprint};
use crate::solver::bounds::{Distances, Matching, Targets};
use crate::solver::deadlocks::frozen_around;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, Shift, State, Walker, Way};

/// A guess at the walking that a box will cause until it is on a target.
const STEPS_PER_BOX: u32 = 5;

/// What came of a search.
pub struct Rewalked {
    /// The list has changed, for fewer steps.
    pub saved: bool,
    /// The beam was wide enough for every state.
    pub exhaustive: bool,
}

struct Node {
    /// The player and the boxes that move.
    state: State,
    print: u64,
    walked: u32,
    /// The node before, and the push from there.
    arrival: Option<(usize, Shift)>,
}

struct Search<'a, 'w> {
    maze: &'a Maze,
    walker: &'w mut Walker<'a>,
    fixed: CellSet,
    targets: CellSet,
    /// Where the player must get to for the push after the window.
    exit: Option<Cell>,
    distances: Distances,
    matching: Matching,
    /// The steps walked in the best way so far, and its last node unless it is the list's.
    to_beat: u32,
    best: Option<usize>,
    nodes: Vec<Node>,
    /// The first node of the layer that is being filled.
    next_layer: usize,
    seen: FxHashMap<(u64, Cell), usize>,
    shifts: Vec<Shift>,
    lease: Lease,
}

/// Looks for a way through `window` with less walking, with a beam of this `width`.
pub fn rewalk<'a>(
    maze: &'a Maze,
    list: &mut PushList,
    window: Range<usize>,
    width: usize,
    walker: &mut Walker<'a>,
    meter: &mut Meter,
) -> Result<Rewalked, Stop> {
    let mut search = Search::new(maze, list, window.clone(), walker, meter)?;
    let (mut beam, mut exhaustive) = (Vec::new(), true);
    for pushes_left in (0..=window.len() as u32).rev() {
        beam.clear();
        beam.extend(search.next_layer..search.nodes.len());
        search.next_layer = search.nodes.len();
        if beam.len() > width {
            beam.select_nth_unstable_by_key(width, |&index| (search.prospect(index), index));
            beam.truncate(width);
            exhaustive = false;
        }
        for &index in &beam {
            search.expand(index, pushes_left, meter)?;
        }
    }
    if let Some(best) = search.best {
        list.replace(window, search.pushes_to(best));
    }
    Ok(Rewalked { saved: search.best.is_some(), exhaustive })
}

impl<'a, 'w> Search<'a, 'w> {
    fn new(
        maze: &'a Maze,
        list: &PushList,
        window: Range<usize>,
        walker: &'w mut Walker<'a>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        meter.work(2000 + list.pushes.len() * 4)?;
        let (start, exit) = (list.state_at(window.start), list.exit(maze, window.end));
        let (pushes, mut end) = (&list.pushes[window], start.clone());
        let to_beat = walker.follow(&mut end, pushes, exit, u32::MAX, meter)?.unwrap_or(0);
        let fixed = &start.boxes - &maze.set_of(pushes.iter().map(|push| push.from));
        let targets = &end.boxes - &fixed;
        let ends = Targets { way: Way::Push, cells: &targets, player: exit };
        let distances = Distances::new(maze, &(maze.floor() - &fixed), ends, meter)?;
        let state = State { boxes: &start.boxes - &fixed, ..start };
        Ok(Self {
            maze,
            walker,
            fixed,
            targets,
            exit,
            matching: Matching::new(&distances),
            distances,
            to_beat,
            best: None,
            nodes: vec![Node { state, print: 0, walked: 0, arrival: None }],
            next_layer: 0,
            seen: FxHashMap::default(),
            shifts: Vec::new(),
            lease: meter.lease(),
        })
    }

    /// A guess at the steps of a whole way through this node.
    fn prospect(&self, index: usize) -> u32 {
        let Node { state, walked, .. } = &self.nodes[index];
        let astray = self.targets.len() - state.boxes.count_shared(&self.targets);
        walked + STEPS_PER_BOX * astray as u32
    }

    fn expand(&mut self, index: usize, pushes_left: u32, meter: &mut Meter) -> Result<(), Stop> {
        let Node { ref state, walked, .. } = self.nodes[index];
        let Some(most) = self.to_beat.checked_sub(walked + 1) else { return Ok(()) };
        let mut whole = State { boxes: &state.boxes | &self.fixed, ..*state };
        if state.boxes == self.targets
            && let Some(steps) = self.walker.follow(&mut whole, &[], self.exit, most, meter)?
        {
            (self.best, self.to_beat) = (Some(index), walked + steps);
            return Ok(());
        }
        let pushes = self.promising_pushes(index, &whole, pushes_left, meter)?;
        self.lease.grow(pushes.len() * (3 * size_of::<Node>() + self.maze.size() / 8))?;
        self.walker.set_out_from(whole.player);
        for push in pushes {
            let stance = push.stance(self.maze);
            if let Some(steps) = self.walker.steps_to(stance, most, &whole.boxes, meter)? {
                self.add(index, push, walked + steps);
            }
        }
        Ok(())
    }

    /// The legal pushes from a node after which the targets may still be reached in time.
    fn promising_pushes(
        &mut self,
        index: usize,
        whole: &State,
        pushes_left: u32,
        meter: &mut Meter,
    ) -> Result<SmallVec<[Shift; 16]>, Stop> {
        let (maze, distances, state) = (self.maze, &self.distances, &self.nodes[index].state);
        let mut promising = SmallVec::new();
        if self.matching.bound(distances, state, meter)?.is_none() {
            return Ok(promising);
        }
        let (region, live) = (whole.region(maze), distances.live());
        Way::Push.list_shifts(maze, &state.boxes, &region, live, &mut self.shifts);
        meter.work(300 + maze.flood_effort())?;
        for &push in &self.shifts {
            meter.work(120 + 8 * distances.targets().len() + maze.size() / 16)?;
            let frozen = || frozen_around(maze, live, &whole.after(push).boxes, push.to);
            if self
                .matching
                .bound_after_shift(distances, push)
                .is_some_and(|left| left < pushes_left)
                && frozen().is_none_or(|frozen| (&frozen - &self.fixed).is_subset(&self.targets))
            {
                promising.push(push);
            }
        }
        Ok(promising)
    }

    /// Adds a node to the next layer, unless it is known with fewer pushes or no more steps.
    fn add(&mut self, parent: usize, push: Shift, walked: u32) {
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
                if *entry.get() >= self.next_layer && walked < known.walked {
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
